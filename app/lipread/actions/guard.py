"""Keeps ordinary talk from triggering actions."""

from lipread.recognition.reader import LESSONS
from lipread.recognition.reading import Reading

LEAST_CONFIDENCE = 0.6
"""The least confidence that an action takes, whatever the sensitivity."""
LEAST_FROM_LESSONS = 0.15
"""The least that the lessons alone must give it. The model would take anyone's "top" for "stop"."""
REST = 0.7
"""Seconds of still lips that must come before it: a word in mid-sentence has less."""
WAKE_DURATION = 5.0
"""Seconds for which a wake command lets one other command through."""
OLDEST_COMMAND = 2.0
"""Seconds after which a command is too old to act, as when the window was blocked meanwhile."""


class Guard:
    """Decides which readings were meant as commands. Show it every reading, in order."""

    def __init__(self, wake_command: str = "") -> None:
        self._wake_command = wake_command
        self._woken = float("-inf")

    def objection(self, reading: Reading, age: float = 0.0) -> str | None:
        """Why this reading, which ended `age` seconds ago, must not act; or None if it may."""
        if not reading.final:
            return "not finished"
        awake, self._woken = reading.utterance.start - self._woken <= WAKE_DURATION, float("-inf")
        if age > OLDEST_COMMAND:
            return "that was too long ago"
        if (
            not reading.accepted
            or reading.confidence < LEAST_CONFIDENCE
            or _is_unlike_its_lessons(reading)
        ):
            return "not sure enough to act"
        wakes = reading.label == self._wake_command
        if self._wake_command and not wakes:
            if not awake:
                return f"say “{self._wake_command}” first"
        elif reading.rested < REST:
            return "rest your lips for a moment first"
        if wakes:
            self._woken = reading.utterance.end
            return "awake, and waiting for a command"
        # To the built-in model or the spelling alone, a passing "top" is as good as "stop".
        return None if reading.taught else f"teach “{reading.label}” first"


def _is_unlike_its_lessons(reading: Reading) -> bool:
    vote = reading.votes.get(LESSONS) if reading.taught else None
    return vote is not None and (
        vote.label != reading.label or vote.confidence < LEAST_FROM_LESSONS
    )
