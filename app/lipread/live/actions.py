"""Lets commands press keys and type text, without letting ordinary talk do the same."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from lipread.live.keyboard import Keyboard
from lipread.recognition.reading import Reading

SURE = 0.6
"""The least confidence that an action takes, whatever the sensitivity."""
REST = 0.7
"""Seconds of still lips that must come before it: a word in mid-sentence has less."""
AWAKE = 5.0
"""Seconds for which a wake command lets one other command through."""
STALE = 2.0
"""Seconds after which a command is too old to act, as when the camera was lost just after it."""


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
        self._woken = float("-inf")

    def objection(self, reading: Reading) -> str | None:
        """Why this reading must not act, or None if it may."""
        if not reading.final:
            return "not finished"
        awake, self._woken = reading.utterance.start - self._woken <= AWAKE, float("-inf")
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
    """Exists only while actions are on."""

    def __init__(self, bindings: Mapping[str, Binding], wake_command: str = "") -> None:
        self._keyboard = Keyboard()
        self._bindings, self._wake_command = bindings, wake_command
        self.reset()

    def reset(self) -> None:
        """Call for a new source, which has a clock of its own."""
        self._guard = Guard(self._wake_command)

    def consider(self, reading: Reading, now: float) -> str:
        """Act on a live camera's reading if it is meant. Returns what to tell the user."""
        is_stale = now - reading.utterance.end > STALE
        objection = "that was too long ago" if is_stale else self._guard.objection(reading)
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
