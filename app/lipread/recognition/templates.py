"""A person's own lessons, matched by time warping over the encoder's frame embeddings."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from lipread.arrays import Array
from lipread.features.warp import warp_costs
from lipread.recognition.lesson import NOT_A_COMMAND, Lesson
from lipread.recognition.model import Model
from lipread.recognition.networks import Encoder
from lipread.tracking.utterance import Utterance

USUAL_SPREAD = 0.29
"""The distance between one speaker's takes of one command."""

_SLACK = 1  # frames that a match may miss at either end
_FAR = 0.8  # no nearer than unrelated movements
_COMPARED, _SPREADS = 5, (0.22, 0.42)  # lessons that measure a spread, and its bounds
_SHARES = (0.47, 0.2, 0.33)  # of a distance: the moment, its context, and the bare pixels

_embeddings: WeakKeyDictionary[Encoder, WeakKeyDictionary[Utterance, Array]] = WeakKeyDictionary()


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
        self.spreads = np.array([self._spread(owner) for owner in places.values()])
        """For each label, the mean distance between its own lessons."""

    @staticmethod
    def labels_of(model: Model, lessons: Sequence[Lesson]) -> tuple[str, ...]:
        """The model's labels, then the new ones that were taught."""
        new = {lesson.label for lesson in lessons} - {NOT_A_COMMAND, *model.labels}
        return (*model.labels, *sorted(new))

    def __len__(self) -> int:
        return len(self.lessons)

    def distances(self, utterance: Utterance) -> Array:
        """From an utterance to each lesson: 0 for the same, and half or more for the unrelated."""
        return _warped(_embed(self._encoder, utterance), self._frames, self._rows, self._counts)

    def label_distances(self, utterance: Utterance) -> Array:
        """To each label, and last to "not a command"; infinite where there is no lesson."""
        distances, nearest = self.distances(utterance), np.full(len(self.labels) + 1, np.inf)
        np.minimum.at(nearest, self._owners, distances)
        # Near lessons count most: one lucky match proves little, and a far one disproves nothing.
        weights = np.exp(10 * (nearest[self._owners] - distances))
        total, weighted = (
            np.bincount(self._owners, w, len(nearest)) for w in (weights, weights * distances)
        )
        return np.divide(weighted, total, out=nearest, where=total > 0)

    def _spread(self, owner: int) -> float:
        own = np.flatnonzero(self._owners == owner)[:_COMPARED]
        if len(own) < 2 or owner == len(self.labels):
            return USUAL_SPREAD
        rows, counts = self._rows[own], self._counts[own]
        frames, local = self._frames[rows.ravel()], np.arange(rows.size).reshape(rows.shape)
        total = sum(
            _warped(frames[r[:n]], frames, local, counts).sum() for r, n in zip(local, counts)
        )
        # A stray lesson must not make a label that accepts anything.
        return float(np.clip(total / (len(own) * (len(own) - 1)), *_SPREADS))


def _warped(query: Array, frames: Array, rows: Array, counts: Array) -> Array:
    """Each template is `counts` many of the `frames`, listed in one of `rows`."""
    costs = 1 - query @ frames.T
    return np.minimum(warp_costs(costs[:, rows].swapaxes(0, 1), counts, _SLACK), _FAR)


def _embed(encoder: Encoder, utterance: Utterance) -> Array:
    """Rows of unit length, so that a product of two is their likeness."""
    # Remembered, since every change of a setting makes a new reader from the same lessons.
    known = _embeddings.setdefault(encoder, WeakKeyDictionary())
    if utterance not in known:
        patches, aspects = utterance.evenly()
        pixels = patches[:, ::2, ::2].reshape(len(patches), -1)
        pixels = _unit_rows(pixels - pixels.mean(axis=1, keepdims=True))
        parts = *encoder.embed(patches, aspects), pixels - pixels.mean(axis=0)
        known[utterance] = np.hstack(
            [_unit_rows(p) * share**0.5 for p, share in zip(parts, _SHARES)]
        )
    return known[utterance]


def _unit_rows(rows: Array) -> Array:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)
