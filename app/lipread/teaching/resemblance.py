"""Which commands look alike on the lips: by a person's takes, or else by their spelling."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from lipread.recognition.lesson import NOT_A_COMMAND, Lesson, by_label
from lipread.recognition.look_alikes import look_alike_pairs
from lipread.recognition.model import Model
from lipread.recognition.templates import Templates

_COMPARED_TAKES = 3  # the newest of each command, which are mostly from one sitting
_LOOK_ALIKE_RATIO = 1.1  # of the distance between a command's own takes; a judgement


def find_look_alikes(
    model: Model, lessons: Sequence[Lesson], labels: Sequence[str]
) -> dict[str, list[str]]:
    """For each of the labels that has look-alikes, those. Slow; any thread may run it.

    Takes decide where both commands have several, and the spelling elsewhere.
    """
    measured = {label for label, takes in by_label(lessons).items() if len(takes) > 1}
    spelled = (pair for pair in look_alike_pairs(labels) if not measured.issuperset(pair))
    found: dict[str, list[str]] = {}
    for pair in (*look_alike_takes(model, lessons, measured), *spelled):
        for one, other in (pair, pair[::-1]):
            if other not in found.setdefault(one, []):
                found[one].append(other)
    return found


def look_alike_takes(
    model: Model, lessons: Sequence[Lesson], labels: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Each of the labels whose takes resemble another command as much as one another, with it.

    Only the nearest is named: takes that differ among themselves would seem like many.
    """
    groups = by_label(lesson for lesson in lessons if lesson.label != NOT_A_COMMAND)
    compared = [take for takes in groups.values() for take in takes[-_COMPARED_TAKES:]]
    templates, owners = Templates(model, compared), np.array([take.label for take in compared])
    for label in (label for label in groups if label in labels and len(groups[label]) > 1):
        own = np.flatnonzero(owners == label)
        distances = np.array([templates.distances(compared[index].utterance) for index in own])
        distances[np.arange(len(own)), own] = np.inf
        nearest = {name: np.median(distances[:, owners == name].min(axis=1)) for name in groups}
        limit = _LOOK_ALIKE_RATIO * nearest.pop(label)
        if nearest and min(nearest.values()) < limit:
            yield label, min(nearest, key=nearest.__getitem__)
