"""One example that a person taught."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from lipread.tracking.utterance import Utterance

NOT_A_COMMAND = ""
"""The label of an example that should be ignored."""
LONGEST_LESSON = 6.0
"""Seconds: a phrase of five, and the breath before it."""


@dataclass(frozen=True, eq=False)
class Lesson:
    label: str
    utterance: Utterance
    taught_at: float | None = None
    """Seconds since 1970. A lesson without it counts as older than any that has it."""
    is_talk: bool = False
    """Whether it is a piece of the person's ordinary talk, labelled `NOT_A_COMMAND`."""

    @cached_property
    def key(self) -> str:
        """Names the lips alone: teaching the same take again replaces it."""
        return hashlib.sha256(self.utterance.patches.tobytes()).hexdigest()[:32]


def oldest_first(lessons: Iterable[Lesson]) -> list[Lesson]:
    return sorted(lessons, key=lambda lesson: lesson.taught_at or 0)


def by_label(lessons: Iterable[Lesson]) -> dict[str, list[Lesson]]:
    """Each label's lessons, oldest first."""
    groups: dict[str, list[Lesson]] = {}
    for lesson in oldest_first(lessons):
        groups.setdefault(lesson.label, []).append(lesson)
    return groups
