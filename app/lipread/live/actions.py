"""Lets commands press keys and type text, without letting ordinary talk do the same."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from lipread.live.keyboard import Keyboard
from lipread.recognition.reading import Reading

SURE = 0.7
"""The least confidence that an action takes, whatever the sensitivity."""
REST = 0.7
"""Seconds of still lips that must come before it: a word in mid-sentence has less."""
AWAKE = 5.0
"""Seconds for which a wake command lets one other command through."""


@dataclass(frozen=True)
class Binding:
    kind: Literal["key", "text"]
    value: str


SLIDES = {
    "next": Binding("key", "right"),
    "previous": Binding("key", "left"),
    "start": Binding("key", "f5"),
    "stop": Binding("key", "esc"),
}


class Guard:
    """Decides which readings were meant as commands. Show it every reading, in order."""

    def __init__(self, wake_command: str = "") -> None:
        self._wake_command = wake_command
        self._last_end = self._woken = float("-inf")

    def objection(self, reading: Reading) -> str | None:
        """Why this reading must not act, or None if it may."""
        if not reading.final:
            return "not finished"
        start, end = reading.utterance.start, reading.utterance.end
        rested, self._last_end = start - self._last_end >= REST, end
        awake, self._woken = start - self._woken <= AWAKE, float("-inf")
        if not reading.accepted:
            return "not sure"
        if reading.label == self._wake_command:
            self._woken = end
            return "awake, and waiting for a command"
        if self._wake_command:
            return None if awake else f"say “{self._wake_command}” first"
        if not reading.taught:
            # To the built-in model alone, a passing "top" is as good as "stop".
            return f"teach “{reading.label}” first"
        if not rested:
            return "rest your lips for a moment first"
        return None if reading.confidence >= SURE else "not sure enough to act"


class Actions:
    """Exists only while actions are on."""

    def __init__(self, bindings: Mapping[str, Binding], wake_command: str = "") -> None:
        self._keyboard = Keyboard()
        self._bindings, self._wake_command = bindings, wake_command
        self.reset()

    def reset(self) -> None:
        """Call for a new source, which has a clock of its own."""
        self._guard = Guard(self._wake_command)

    def consider(self, reading: Reading) -> str:
        """Act on a live camera's reading if it is meant. Returns what to tell the user."""
        objection = self._guard.objection(reading)
        binding = self._bindings.get(reading.label)
        if not reading.accepted or not (binding or reading.label == self._wake_command):
            return ""
        if objection or not binding:
            return f"Nothing sent: {objection}."
        if binding.kind == "key":
            self._keyboard.press(binding.value)
            return f"Pressed {binding.value}."
        self._keyboard.type(binding.value)
        return f"Typed “{binding.value}”."
