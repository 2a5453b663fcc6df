"""Lets commands press keys and type text, without letting ordinary talk do the same."""

import sys
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import ClassVar, Protocol

from lipread.actions.keyboard import PressKey, TypeText
from lipread.recognition.reading import Reading

SURE = 0.6
"""The least confidence that an action takes, whatever the sensitivity."""
REST = 0.7
"""Seconds of still lips that must come before it: a word in mid-sentence has less."""
AWAKE = 5.0
"""Seconds for which a wake command lets one other command through."""
STALE = 2.0
"""Seconds after which a command is too old to act, as when the window was blocked meanwhile."""


class Action(Protocol):
    """One kind of thing that a command can do. To add one, list it in `ACTION_KINDS`.

    It is made when actions are switched on, and raises `LipreadError` if the system forbids it.
    """

    title: ClassVar[str]
    """The verb that the user picks it by."""
    goes_to_focused_window: ClassVar[bool]

    @staticmethod
    def check(value: str) -> None:
        """Raise `ChoiceError` if a command must not be bound to this value."""

    def perform(self, value: str) -> str:
        """Return what to tell the user, or raise `LipreadError`."""

    def close(self) -> None:
        """Called when actions are switched off."""


ACTION_KINDS: dict[str, type[Action]] = {"key": PressKey, "text": TypeText}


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


class Guard:
    """Decides which readings were meant as commands. Show it every reading, in order."""

    def __init__(self, wake_command: str = "") -> None:
        self._wake_command = wake_command
        self._woken = float("-inf")

    def objection(self, reading: Reading, age: float = 0.0) -> str | None:
        """Why this reading, which ended `age` seconds ago, must not act; or None if it may."""
        if not reading.final:
            return "not finished"
        awake, self._woken = reading.utterance.start - self._woken <= AWAKE, float("-inf")
        if age > STALE:
            return "that was too long ago"
        if not reading.accepted or reading.confidence < SURE:
            return "not sure enough to act"
        wakes = reading.label == self._wake_command
        if self._wake_command and not wakes:
            return None if awake else f"say “{self._wake_command}” first"
        if reading.rested < REST:
            return "rest your lips for a moment first"
        if wakes:
            self._woken = reading.utterance.end
            return "awake, and waiting for a command"
        # To the built-in model alone, a passing "top" is as good as "stop".
        return None if reading.taught else f"teach “{reading.label}” first"


class Actions:
    """Exists only while actions are on. Close it to switch them off."""

    def __init__(self, bindings: Mapping[str, Binding], wake_command: str = "") -> None:
        self._bindings, self._wake_command = bindings, wake_command
        with ExitStack() as opened:
            self._actions = {
                kind: opened.enter_context(closing(ACTION_KINDS[kind]()))
                for kind in {binding.kind for binding in bindings.values()}
            }
            self._opened = opened.pop_all()
        self.reset()

    def reset(self) -> None:
        """Call for a new source, which has a clock of its own."""
        self._guard = Guard(self._wake_command)

    def consider(self, reading: Reading, now: float, lipread_has_focus: bool = False) -> str:
        """Act on a live camera's reading if it is meant. Returns what to tell the user.

        `now` is the present moment on the camera's clock. The latest frame's time will not do:
        when the window is blocked, frames wait as long as readings.
        """
        objection = self._guard.objection(reading, age=now - reading.utterance.end)
        binding = self._bindings.get(reading.label)
        if not reading.accepted or not (binding or reading.label == self._wake_command):
            return ""
        if objection or not binding:
            return f"Nothing sent: {objection}."
        action = self._actions[binding.kind]
        if action.goes_to_focused_window and lipread_has_focus:
            return "Nothing sent: click the program that should get the keys."
        return action.perform(binding.value)

    def close(self) -> None:
        self._opened.close()
