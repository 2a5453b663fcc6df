"""The action that speaks, and the voice that the user chose for it."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from msgspec import Meta

from lipread.actions.speech.messages import VoiceChoice
from lipread.actions.speech.voice import Voice
from lipread.errors import LipreadError
from lipread.labels import checked
from lipread.storage import read_json, user_folder

_SETTINGS_FORMAT = 1


@dataclass(frozen=True)
class _VoiceSettings:
    """The part of the window's settings that speech needs. See docs/formats.md."""

    format: int = _SETTINGS_FORMAT
    speak_voice: str = ""
    speak_speed: Annotated[float, Meta(ge=-1, le=1)] = 0.0


def stored_voice_choice() -> VoiceChoice:
    """The voice and speed that were chosen in Speak, or else the system's default."""
    path = user_folder() / "settings.json"
    try:
        stored = read_json(path, _VoiceSettings, _SETTINGS_FORMAT, LipreadError)
    except LipreadError:
        return VoiceChoice()  # the window tells of settings that do not open
    return VoiceChoice(stored.speak_voice, stored.speak_speed)


class SpeakText:
    title: ClassVar[str] = "Speak"
    goes_to_focused_window: ClassVar[bool] = False

    def __init__(self) -> None:
        self._voice, self._choice = Voice(), stored_voice_choice()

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
