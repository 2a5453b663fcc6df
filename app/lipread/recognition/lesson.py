"""One example that a person taught, and the ways to order and relabel them."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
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


@dataclass(frozen=True)
class Renaming:
    """A change of a command's name that has begun. From then on its lessons have the new name."""

    format: int
    old: str
    new: str
    keys: frozenset[str]
    """Those of its lessons, so that a command taught later under the old name is left alone."""

    def applied_to(self, lesson: Lesson) -> Lesson:
        is_meant = lesson.label == self.old and lesson.key in self.keys
        return replace(lesson, label=self.new) if is_meant else lesson


def oldest_first(lessons: Iterable[Lesson]) -> list[Lesson]:
    return sorted(lessons, key=lambda lesson: lesson.taught_at or 0)


def by_label(lessons: Iterable[Lesson]) -> dict[str, list[Lesson]]:
    """Each label's lessons, oldest first."""
    groups: dict[str, list[Lesson]] = {}
    for lesson in oldest_first(lessons):
        groups.setdefault(lesson.label, []).append(lesson)
    return groups
