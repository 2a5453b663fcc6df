"""The kinds of action, and how a command is bound to one."""

import sys
from dataclasses import dataclass
from typing import ClassVar, Protocol

from lipread.actions.keyboard import PressKey, TypeText
from lipread.actions.speech.action import SpeakText
from lipread.actions.speech.messages import VoiceChoice


class Action(Protocol):
    """One kind of thing that a command can do. To add one, list it in `ACTION_KINDS`."""

    title: ClassVar[str]
    """The verb that the user picks it by."""
    goes_to_focused_window: ClassVar[bool]

    def __init__(self, voice: VoiceChoice) -> None:
        """Called when actions are switched on. Raise `LipreadError` if the system forbids it."""

    @staticmethod
    def check(value: str) -> None:
        """Raise `ChoiceError` if a command must not be bound to this value."""

    def perform(self, value: str) -> str:
        """Return what to tell the user, or raise `LipreadError`."""

    def close(self) -> None:
        """Called when actions are switched off."""


ACTION_KINDS: dict[str, type[Action]] = {"key": PressKey, "text": TypeText, "speak": SpeakText}


@dataclass(frozen=True)
class Binding:
    kind: str
    """One of `ACTION_KINDS`."""
    value: str

    def __post_init__(self) -> None:
        if self.kind not in ACTION_KINDS:
            raise ValueError(f"'{self.kind}' is no kind of action")


SLIDES = {
    "next": Binding("key", "right"),
    "previous": Binding("key", "left"),
    # PowerPoint's keys for starting a show. Its Mac version has no F5.
    "start": Binding("key", "cmd+shift+enter" if sys.platform == "darwin" else "f5"),
    "stop": Binding("key", "esc"),
}
