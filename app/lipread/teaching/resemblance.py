"""Which commands look alike on the lips: by a person's takes, or else by their spelling."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain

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
    names, compared = list(groups), [takes[-_COMPARED_TAKES:] for takes in groups.values()]
    wanted = [at for at, name in enumerate(names) if name in labels and len(groups[name]) > 1]
    if not wanted or len(names) < 2:
        return
    templates = Templates(model, list(chain(*compared)))
    firsts = np.cumsum([0, *map(len, compared)])
    # For most of the labels, it is quicker to match every pair once.
    mutual = templates.mutual_distances() if 2 * len(wanted) > len(names) else None
    for at in wanted:
        own = np.arange(firsts[at], firsts[at + 1])
        if mutual is None:
            distances = np.array([templates.distances(take.utterance) for take in compared[at]])
        else:
            distances = mutual[own]
        distances[np.arange(len(own)), own] = np.inf
        nearest = np.median(np.minimum.reduceat(distances, firsts[:-1], axis=1), axis=0)
        limit, nearest[at] = _LOOK_ALIKE_RATIO * nearest[at], np.inf
        if nearest.min() < limit:
            yield names[at], names[nearest.argmin()]
