"""The profile in use: its lessons, and the corrections that can be undone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lipread.recognition.lesson import Lesson
from lipread.recognition.profile import Profile, Profiles
from lipread.session.history import Entry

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
    replaced_lesson: Lesson | None


class LessonBook:
    """Every change is written to the profile at once, and raises `LipreadError` if it cannot be."""

    def __init__(self, changed: Callable[[Sequence[Lesson]], None]) -> None:
        """`changed` is called after each change, with the lessons that it added."""
        self.profile: Profile | None = None
        self._changed = changed
        self._by_key: dict[str, Lesson] = {}
        self._corrections: list[_Correction] = []

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return tuple(self._by_key.values())

    @property
    def can_undo(self) -> bool:
        return bool(self._corrections)

    def switch_to(self, contents: ProfileContents) -> None:
        self.profile = contents.profile
        self._by_key = {lesson.key: lesson for lesson in contents.lessons}
        self._corrections.clear()
        self._changed(())

    def learn(self, lessons: Sequence[Lesson]) -> None:
        # With no profile, always a new one: these may be a guest's lips.
        self.profile = self.profile or Profiles().create_like(FIRST_PROFILE)
        added = []
        try:
            for lesson in lessons:
                self.profile.add(lesson)
                self._by_key[lesson.key] = lesson
                added.append(lesson)
        finally:
            self._changed(added)

    def forget(self, label: str) -> None:
        """Remove every lesson of a command."""
        self._corrections.clear()
        self._remove([lesson for lesson in self.lessons if lesson.label == label])

    def correct(self, entry: Entry, label: str) -> None:
        """Learn that a history entry was really this label, or `NOT_A_COMMAND`."""
        lesson = Lesson(label, entry.reading.utterance)
        replaced = self._by_key.get(lesson.key)
        self.learn([lesson])
        self._corrections.append(_Correction(entry, entry.correction, lesson, replaced))
        entry.correction = label

    def undo(self) -> None:
        """Take back the last correction."""
        last = self._corrections[-1]
        if last.replaced_lesson:
            self.learn([last.replaced_lesson])
        else:
            self._remove([last.lesson])
        last.entry.correction = last.earlier_correction
        self._corrections.pop()

    def _remove(self, lessons: Sequence[Lesson]) -> None:
        try:
            for lesson in lessons:
                assert self.profile is not None
                self.profile.remove(lesson)
                del self._by_key[lesson.key]
        finally:
            self._changed(())
