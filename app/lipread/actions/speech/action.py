"""The action that speaks."""

from typing import ClassVar

from lipread.actions.speech.messages import VoiceChoice
from lipread.actions.speech.voice import Voice
from lipread.errors import LipreadError
from lipread.labels import checked


class SpeakText:
    title: ClassVar[str] = "Speak"
    goes_to_focused_window: ClassVar[bool] = False

    def __init__(self, voice: VoiceChoice) -> None:
        self._voice, self._choice = Voice(), voice

    @staticmethod
    def check(value: str) -> None:
        checked(value, "The text to speak")

    def perform(self, value: str) -> str:
        self._voice.say(value, self._choice)  # even after a fault, which may have been mended
        if fault := self._voice.report.fault:
            raise LipreadError(f"“{value}”. {fault}")
        return f"Said “{value}”."

    def close(self) -> None:
        self._voice.close()
