"""Old lessons give way to new ones, so that a profile stays quick and follows its owner."""

from collections.abc import Sequence

from lipread.recognition.lesson import NOT_A_COMMAND, Lesson, oldest_first

# The limits are judgements.
MOST_TAKES = 9
"""Of one command: three sittings of three takes."""
MOST_TALK = 24
"""Pieces of ordinary talk."""
MOST_CORRECTIONS = 24
"""Readings that the user has marked "not a command"."""


def displaced(known: Sequence[Lesson], new: Sequence[Lesson]) -> list[Lesson]:
    """The oldest of the `known` lessons, which must go to make room for the `new`.

    A lesson displaces one of its own kind at most. So a command that is over its limit, as in an
    old or imported profile, stops growing, but never loses many takes to a single new one.
    """
    new_keys = {lesson.key for lesson in new}
    leaving: list[Lesson] = []
    for kind in dict.fromkeys(map(_kind, new)):
        before = [lesson for lesson in known if _kind(lesson) == kind]
        older = oldest_first(lesson for lesson in before if lesson.key not in new_keys)
        arriving = len({lesson.key for lesson in new if _kind(lesson) == kind})
        excess = len(older) + arriving - max(_limit(*kind), len(before))
        leaving += older[: max(excess, 0)]
    return leaving


def _kind(lesson: Lesson) -> tuple[str, bool]:
    return lesson.label, lesson.is_talk


def _limit(label: str, is_talk: bool) -> int:
    if label != NOT_A_COMMAND:
        return MOST_TAKES
    return MOST_TALK if is_talk else MOST_CORRECTIONS
