"""Reads with a person's own lessons: time warping over the encoder's frame embeddings."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from lipread.arrays import Array
from lipread.features.warp import warp_costs
from lipread.lips.utterance import Utterance
from lipread.recognition.fusion import normalised
from lipread.recognition.lesson import NOT_A_COMMAND, Lesson
from lipread.recognition.model import Model
from lipread.recognition.network import Encoder

_SLACK = 1  # frames that a match may miss at either end
_FAR = 1.0  # the distance between unrelated movements

# Fitted on MIRACL-VC1's speakers outside fold 0, with encoders that had not seen them.
EVEN = 0.4  # the distance at which a lesson speaks neither for nor against its label
_SHARPNESS = 25.0  # log likelihood per unit of distance
_OPEN_MIND = 0.02  # the least prior of a taught label, whatever the built-in model thinks

_embeddings: WeakKeyDictionary[Encoder, WeakKeyDictionary[Utterance, Array]] = WeakKeyDictionary()


class Revision(NamedTuple):
    chances: Array
    """Each label's probability, given the built-in model and the lessons."""
    opinion: Array
    """The same from the lessons alone."""


class Templates:
    def __init__(self, model: Model, lessons: Sequence[Lesson]) -> None:
        self._encoder = model.members.features.encoder
        self.lessons = tuple(lessons)
        self.taught = sorted({lesson.label for lesson in lessons} - {NOT_A_COMMAND})
        self.labels = self.labels_of(model, lessons)
        # "Not a command" is matched like any label, and stands last.
        places = {label: index for index, label in enumerate((*self.labels, NOT_A_COMMAND))}
        self._owners = np.array([places[lesson.label] for lesson in lessons], int)
        self.lengths = np.zeros(len(self.labels))
        """Each label's usual length in frames, or its longest lesson's if that is more."""
        self.lengths[: len(model.labels)] = model.calibration.lengths
        for lesson, owner in zip(lessons, self._owners):
            if lesson.label != NOT_A_COMMAND:
                self.lengths[owner] = max(self.lengths[owner], lesson.utterance.length)
        embedded = [_embed(self._encoder, lesson.utterance) for lesson in lessons]
        self._counts = np.array([len(frames) for frames in embedded], int)
        if embedded:
            self._frames = np.concatenate(embedded)
            steps = np.minimum(np.arange(self._counts.max()), self._counts[:, None] - 1)
            self._rows = (np.cumsum(self._counts) - self._counts)[:, None] + steps

    @staticmethod
    def labels_of(model: Model, lessons: Sequence[Lesson]) -> tuple[str, ...]:
        """The model's labels, then the new ones that were taught."""
        new = {lesson.label for lesson in lessons} - {NOT_A_COMMAND, *model.labels}
        return (*model.labels, *sorted(new))

    def __len__(self) -> int:
        return len(self.lessons)

    def distances(self, utterance: Utterance) -> Array:
        """From an utterance to each lesson: 0 for the same, about 1 for the unrelated."""
        costs = 1 - _embed(self._encoder, utterance) @ self._frames.T
        paths = warp_costs(costs[:, self._rows].swapaxes(0, 1), self._counts, _SLACK)
        return np.minimum(paths, _FAR)

    def revise(self, chances: Array, utterance: Utterance) -> Revision:
        """Bayes' rule, with the built-in model as the prior and the lessons as new evidence.

        An untaught label has no evidence either way, so teaching others does not pull at it.
        """
        nearest = np.full(len(self.labels) + 1, np.inf)
        np.minimum.at(nearest, self._owners, self.distances(utterance))
        taught = np.isfinite(nearest)
        evidence = np.where(taught, _SHARPNESS * (EVEN - nearest), 0)
        # A few examples of other talk do not make the rest of it any less likely.
        evidence[-1] = max(evidence[-1], 0)
        prior = np.zeros(len(nearest))
        prior[: len(chances)], prior[-1] = chances, 1 - chances.sum()
        prior += _OPEN_MIND * taught + 1e-9
        alone = normalised(np.where(taught, evidence, -np.inf))
        return Revision(normalised(np.log(prior) + evidence)[:-1], alone[:-1])


def _embed(encoder: Encoder, utterance: Utterance) -> Array:
    # Remembered, since every change of a setting makes a new reader from the same lessons.
    known = _embeddings.setdefault(encoder, WeakKeyDictionary())
    if utterance not in known:
        frames = encoder.embed(utterance)
        frames = frames - frames.mean(axis=0)
        known[utterance] = frames / (np.linalg.norm(frames, axis=1, keepdims=True) + 1e-6)
    return known[utterance]
