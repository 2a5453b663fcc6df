"""Whether takes show the same command. Takes that disagree must never be learned together:
their label would then match almost anything."""

from collections.abc import Sequence

import numpy as np

from lipread.arrays import Array
from lipread.recognition.lesson import Lesson
from lipread.recognition.model import Model
from lipread.recognition.reader import Reader
from lipread.recognition.templates import Templates

_SHARE_OF_FELLOWS = 0.75  # that must be so near; more than half, or two commands could mix


def agreeing(model: Model, takes: Sequence[Lesson]) -> list[Lesson]:
    """What is left, in order, when the oddest take is dropped until the rest look alike."""
    unlikeness = _unlikeness(model, takes)
    kept = list(range(len(takes)))
    while (count := len(kept)) > 1:
        to_fellows = unlikeness[np.ix_(kept, kept)][~np.eye(count, dtype=bool)].reshape(count, -1)
        if np.quantile(to_fellows, _SHARE_OF_FELLOWS, axis=1).max() < 1:
            break
        del kept[int(to_fellows.sum(axis=1).argmax())]
    return [takes[index] for index in kept]


def agreeing_majority(model: Model, takes: Sequence[Lesson]) -> list[Lesson]:
    """The takes that look alike, or none unless they are more than half."""
    alike = agreeing(model, takes)
    return alike if 2 * len(alike) > len(takes) else []


def _unlikeness(model: Model, takes: Sequence[Lesson]) -> Array:
    """For each pair of takes, their distance over the most that two of one command may have."""
    templates, reader = Templates(model, takes), Reader(model)
    readings = [reader.read(take.utterance) for take in takes]
    labels = np.array([reading.label for reading in readings])
    accepted = np.array([reading.accepted for reading in readings])
    # Short commands can lie close together. Where the model tells two apart, they must be closer.
    told_apart = np.outer(accepted, accepted) & (labels[:, None] != labels)
    limits = templates.matching.usual_spread, templates.matching.farthest_fellow
    return templates.mutual_distances() / np.where(told_apart, *limits)
