"""The profile in use: its lessons, how well they serve, and the corrections that can be undone."""

import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lipread.recognition.lesson import NOT_A_COMMAND, Lesson, oldest_first
from lipread.recognition.profile import Profile
from lipread.recognition.profiles import Profiles
from lipread.recognition.reading import Reading
from lipread.session.history import Entry
from lipread.teaching.refresh import MissCounter, plan_refresh
from lipread.teaching.retention import displaced

FIRST_PROFILE = "Me"


@dataclass(frozen=True)
class ProfileContents:
    """A profile as it was read from disk. The default stands for no profile."""

    profile: Profile | None = None
    lessons: Sequence[Lesson] = ()
    faults: list[str] = field(default_factory=list)
    """One line for each lesson file that did not open."""


def read_profile(name: str) -> ProfileContents:
    """By name; with none, no profile. Raises `LipreadError`. Safe on any thread."""
    if not name:
        return ProfileContents()
    profile = Profiles().open(name)
    return ProfileContents(profile, profile.lessons(), [str(fault) for fault in profile.faults()])


class _Correction(NamedTuple):
    entry: Entry
    earlier_correction: str | None
    lesson: Lesson
    replaced_lessons: list[Lesson]
    """The same lips under another label, and whatever gave way to it."""


class LessonBook:
    """Every change is written to the profile at once, and raises `LipreadError` if it cannot be."""

    def __init__(self, changed: Callable[[Sequence[Lesson]], None]) -> None:
        """`changed` is called after each change, with the lessons that it added."""
        self.profile: Profile | None = None
        self._changed = changed
        self._by_key: dict[str, Lesson] = {}
        self._corrections: list[_Correction] = []
        self._misses = MissCounter()

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return tuple(self._by_key.values())

    @property
    def taught(self) -> set[str]:
        """The commands that have lessons."""
        return {lesson.label for lesson in self.lessons} - {NOT_A_COMMAND}

    @property
    def can_undo(self) -> bool:
        return bool(self._corrections)

    def takes_of(self, label: str) -> list[Lesson]:
        """Oldest first."""
        return oldest_first(lesson for lesson in self.lessons if lesson.label == label)

    def switch_to(self, contents: ProfileContents) -> None:
        self.profile = contents.profile
        self._by_key = {lesson.key: lesson for lesson in contents.lessons}
        self._corrections.clear()
        self._misses.clear()
        self._changed(())

    # Keeping up

    @property
    def needs_refresh(self) -> bool:
        """Whether taught commands have begun to miss. Teaching any command resets it."""
        return self._misses.is_missing_often and bool(self.taught)

    def note_reading(self, reading: Reading) -> None:
        """Count a hit or a miss. Nothing is learned from it."""
        self._misses.note_reading(reading, self.takes_of(reading.label))

    def commands_to_refresh(self, ignored: Collection[str] = ()) -> list[str]:
        """To be mouthed once each. Those that are switched off serve only if no other is taught."""
        in_use = self.taught - set(ignored) or self.taught
        lessons = [lesson for lesson in self.lessons if lesson.label in in_use]
        return plan_refresh(lessons, self._misses.misses)

    # Changes

    def learn(self, lessons: Sequence[Lesson]) -> None:
        """Add lessons as of now. Where there are too many of a kind, the oldest give way."""
        self._corrections.clear()
        self._misses.clear()
        now = time.time()
        dated = [replace(lesson, taught_at=now) for lesson in lessons]
        self._store(dated, displaced(self.lessons, dated))

    def remove(self, lessons: Sequence[Lesson]) -> None:
        self._corrections.clear()
        self._store([], lessons)

    def forget(self, label: str) -> None:
        """Remove every lesson of a command."""
        self._misses.clear()
        self.remove(self.takes_of(label))

    def correct(self, entry: Entry, label: str) -> None:
        """Learn that a history entry was really this label, or `NOT_A_COMMAND`."""
        lesson, was_taught = Lesson(label, entry.reading.utterance, time.time()), self.taught
        leaving = displaced(self.lessons, [lesson])
        replaced = leaving + [each for each in self.lessons if each.key == lesson.key]
        self._misses.note_correction(entry.reading, label if label in was_taught else None)
        self._store([lesson], leaving)
        self._corrections.append(_Correction(entry, entry.correction, lesson, replaced))
        entry.correction = label

    def undo(self) -> None:
        """Take back the last correction, and bring back what gave way to it."""
        last = self._corrections[-1]
        is_overwritten = any(each.key == last.lesson.key for each in last.replaced_lessons)
        self._store(last.replaced_lessons, [] if is_overwritten else [last.lesson])
        last.entry.correction = last.earlier_correction
        self._corrections.pop()

    def _store(self, arriving: Sequence[Lesson], leaving: Sequence[Lesson]) -> None:
        """Nothing is deleted before all that takes its place is on disk."""
        if not (arriving or leaving):
            return
        # With no profile, always a new one: these may be a guest's lips.
        self.profile = self.profile or Profiles().create_like(FIRST_PROFILE)
        added = []
        try:
            for lesson in arriving:
                self.profile.add(lesson)
                self._by_key[lesson.key] = lesson
                added.append(lesson)
            for lesson in leaving:
                self.profile.remove(lesson)
                self._by_key.pop(lesson.key, None)
        finally:
            self._changed(added)
