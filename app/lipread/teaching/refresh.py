"""Notices that a profile has begun to miss, and plans the few takes that bring it up to date."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from statistics import median

from lipread.recognition.lesson import NOT_A_COMMAND, Lesson, by_label
from lipread.recognition.reading import Reading
from lipread.tracking.utterance import Utterance

REFRESH_TAKES = 5
LONGEST_REFRESH = 19.0
"""Seconds. Long phrases get fewer takes."""
SECONDS_BETWEEN_TAKES = 1.8
"""The closing pause, reading the next prompt, and a breath. A judgement."""

# These values are judgements too.
_MISSES, _OF_LATEST = 3, 5  # so many misses among the latest attempts call for a refresh
_REMEMBERED_ATTEMPTS = 50
_LEAST_REST = 0.5  # seconds; with less before it, an utterance is part of ordinary talk
_PACE_RATIO = 2.2  # nobody says a command this many times faster or slower than they taught it


@dataclass
class _Attempt:
    utterance: Utterance
    label: str
    is_miss: bool


class MissCounter:
    """Counts the attempts at taught commands. It learns nothing, and keeps nothing on disk."""

    def __init__(self) -> None:
        self._attempts: deque[_Attempt] = deque(maxlen=_REMEMBERED_ATTEMPTS)

    @property
    def is_missing_often(self) -> bool:
        latest = islice(reversed(self._attempts), _OF_LATEST)
        return sum(attempt.is_miss for attempt in latest) >= _MISSES

    @property
    def misses(self) -> Counter[str]:
        return Counter(attempt.label for attempt in self._attempts if attempt.is_miss)

    def note_reading(self, reading: Reading, takes: Sequence[Lesson]) -> None:
        """`takes` are the lessons of its best guess."""
        if not (reading.final and reading.taught and takes):
            return
        seems_meant = reading.rested >= _LEAST_REST and has_usual_pace(reading.utterance, takes)
        if reading.accepted or seems_meant:
            self._attempts.append(_Attempt(reading.utterance, reading.label, not reading.accepted))

    def note_correction(self, reading: Reading, label: str | None) -> None:
        """It was really this taught command; or with None, no attempt at one."""
        for attempt in [each for each in self._attempts if each.utterance is reading.utterance]:
            self._attempts.remove(attempt)
        if label is not None:
            is_miss = not (reading.accepted and reading.label == label)
            self._attempts.append(_Attempt(reading.utterance, label, is_miss))

    def clear(self) -> None:
        self._attempts.clear()


def has_usual_pace(utterance: Utterance, takes: Sequence[Lesson]) -> bool:
    """Whether it lasts about as long as these takes of a command do."""
    ratio = utterance.length / median(take.utterance.length for take in takes)
    return 1 / _PACE_RATIO < ratio < _PACE_RATIO


def plan_refresh(lessons: Sequence[Lesson], misses: Mapping[str, int]) -> list[str]:
    """The commands to mouth once each: those that miss most, and then the longest untouched."""
    takes = by_label(lesson for lesson in lessons if lesson.label != NOT_A_COMMAND)
    labels = sorted(takes, key=lambda name: (-misses.get(name, 0), takes[name][-1].taught_at or 0))
    plan, seconds = [], 0.0
    for label in islice(cycle(labels), min(REFRESH_TAKES, 2 * len(labels))):
        seconds += takes[label][-1].utterance.duration + SECONDS_BETWEEN_TAKES
        if seconds > LONGEST_REFRESH:
            break
        plan.append(label)
    return plan
