"""A person's own lessons, matched by time warping over the sounds network's frame embeddings."""

from collections.abc import Sequence

import numpy as np

from lipread.arrays import Array
from lipread.features.warp import open_ended_costs
from lipread.recognition.embedding import embed
from lipread.recognition.lesson import NOT_A_COMMAND, Lesson
from lipread.recognition.model import Model
from lipread.recognition.revision import Match
from lipread.tracking.utterance import Utterance

_SKIP_COST = 0.7  # of an idle frame: about the distance between unrelated ones
_NEAR_FOCUS = 10  # how much more a label's nearer lessons count, in log weight per unit of distance
_BETWEEN_SITTINGS, _FEWEST_LABELS = 3600, 4  # seconds; and commands in one, for a fair median
_COMPARED = 4  # lessons of a label that measure its spread
_SPREAD_BOUNDS = 0.55, 1.3  # times the usual: a stray lesson must not make a label accept anything


class Templates:
    def __init__(self, model: Model, lessons: Sequence[Lesson], typed: Sequence[str] = ()) -> None:
        self._network = model.backbone.sounds.network
        self.matching = model.backbone.sounds.matching
        self.lessons = tuple(lessons)
        self.taught = sorted({lesson.label for lesson in lessons} - {NOT_A_COMMAND})
        self.labels = self.labels_of(model, lessons, typed)
        # "Not a command" is matched like any label, and stands last.
        places = {label: index for index, label in enumerate((*self.labels, NOT_A_COMMAND))}
        self._owners = np.array([places[lesson.label] for lesson in lessons], int)
        self._lessons = _Stack([embed(self._network, lesson.utterance) for lesson in lessons])
        self._sittings = _sittings(lessons)
        self._is_new = np.arange(len(places)) >= len(model.labels)
        self._spreads = np.array([self._spread(label) for label in places])

    @staticmethod
    def labels_of(
        model: Model, lessons: Sequence[Lesson], typed: Sequence[str] = ()
    ) -> tuple[str, ...]:
        """The model's labels, then the new ones that were typed, then those that were taught."""
        taught = sorted({lesson.label for lesson in lessons} - {NOT_A_COMMAND})
        return tuple(dict.fromkeys((*model.labels, *typed, *taught)))

    def __len__(self) -> int:
        return len(self.lessons)

    def distances(self, utterance: Utterance) -> Array:
        """From an utterance to each lesson: 0 for the same, and at most 0.7 for the unrelated."""
        return self._lessons.distances(embed(self._network, utterance))

    def mutual_distances(self) -> Array:
        """Likewise, from each lesson to each."""
        return self._lessons.mutual_distances()

    def match(self, utterance: Utterance, prior: Array) -> Match:
        """`prior` has a probability for each of `labels`."""
        distances = self.label_distances(utterance)
        return Match(distances, self._spreads, np.r_[prior, 0], self._is_new, utterance.length)

    def label_distances(self, utterance: Utterance) -> Array:
        """To each label, and last to "not a command"; infinite where there is no lesson."""
        distances = self._levelled(self.distances(utterance))
        nearest = np.full(len(self.labels) + 1, np.inf)
        np.minimum.at(nearest, self._owners, distances)
        # Near lessons count most: one lucky match proves little, and a far one disproves nothing.
        weights = np.exp(_NEAR_FOCUS * (nearest[self._owners] - distances))
        total, weighted = (
            np.bincount(self._owners, w, len(nearest)) for w in (weights, weights * distances)
        )
        return np.divide(weighted, total, out=nearest, where=total > 0)

    def _levelled(self, distances: Array) -> Array:
        """Takes away the head start of lessons that were taught in today's light and pose.

        Most lessons of a sitting are other commands, so their median distance shows only how
        unlike today that sitting was. Without this, a few fresh lessons would win every match.
        """
        medians = [np.median(distances[sitting]) for sitting in self._sittings]
        levelled = distances.copy()
        for sitting, median in zip(self._sittings, medians):
            levelled[sitting] += np.mean(medians) - median
        return levelled

    def _spread(self, label: str) -> float:
        """The mean distance between a label's own lessons."""
        usual = self.matching.usual_spread
        own = [lesson.utterance for lesson in self.lessons if lesson.label == label][:_COMPARED]
        if len(own) < 2 or label == NOT_A_COMMAND:
            return usual
        distances = _Stack([embed(self._network, each) for each in own]).mutual_distances()
        mean = distances.sum() / (len(own) * (len(own) - 1))
        return float(np.clip(mean, *np.multiply(_SPREAD_BOUNDS, usual)))


def _sittings(lessons: Sequence[Lesson]) -> list[Array]:
    """The indices of lessons that were taught together, if they are of enough commands."""
    times = np.array([lesson.taught_at or 0.0 for lesson in lessons])
    order = np.argsort(times)
    groups = np.split(order, np.flatnonzero(np.diff(times[order]) > _BETWEEN_SITTINGS) + 1)
    labels = np.array([lesson.label for lesson in lessons], object)
    return [group for group in groups if len(set(labels[group])) >= _FEWEST_LABELS]


class _Stack:
    """Embedded utterances, laid out so that one product compares a query with all their frames."""

    def __init__(self, embedded: Sequence[Array]) -> None:
        self._counts = np.array([len(frames) for frames in embedded], int)
        if embedded:
            self._frames = np.concatenate(embedded)
            steps = np.minimum(np.arange(self._counts.max()), self._counts[:, None] - 1)
            self._rows = (np.cumsum(self._counts) - self._counts)[:, None] + steps

    def distances(self, query: Array, count: int | None = None) -> Array:
        """To each of the first `count` utterances; by default, to all."""
        counts = self._counts[:count]
        if not len(counts):
            return np.empty(0)
        rows = self._rows[:count, : counts.max()]
        costs = 1 - self._frames[: counts.sum()] @ query.T
        costs = costs.T.take(rows.T, axis=1).transpose(2, 0, 1)
        return np.clip(open_ended_costs(costs, counts, _SKIP_COST), 0, _SKIP_COST)

    def mutual_distances(self) -> Array:
        """From each to each. The warping treats both sides alike, so each pair is matched once."""
        ends, distances = np.cumsum(self._counts), np.zeros((len(self._counts),) * 2)
        for at in range(1, len(ends)):
            distances[at, :at] = self.distances(self._frames[ends[at - 1] : ends[at]], at)
        return distances + distances.T
