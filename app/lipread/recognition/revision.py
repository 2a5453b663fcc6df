"""Bayes' rule once more: the model is the prior, and the lessons are new evidence.

It asks two questions: which of the taught commands is nearest, and was it any of them at all? The
untaught ones share what is left in their old proportions, so teaching some does not pull at others.
"""

from typing import NamedTuple

import numpy as np

from lipread.arrays import Array
from lipread.recognition.fusion import normalised, probability
from lipread.recognition.sounds import MatchingConstants

# Added to a prior, so that the model's doubt cannot overrule the lessons. For a label that the
# model lacks, its belief in some other label means less. Judgements.
_DOUBT, _NEW_LABEL_DOUBT = 0.03, 0.3
_LONGEST_COUNTED = 28  # frames; beyond these, a longer match is no surer


class Match(NamedTuple):
    """One utterance against a person's lessons. Each array ends with "not a command"."""

    distances: Array
    """To each label; infinite where there is no lesson."""
    spreads: Array
    """Between each label's own lessons."""
    prior: Array
    """Each label's probability before the lessons are heard."""
    is_new: Array
    """Whether the model lacks the label."""
    length: float
    """Of the utterance, in frames."""

    @property
    def taught(self) -> Array:
        return np.isfinite(self.distances)

    def choice_features(self) -> Array:
        """(taught labels, 2): what speaks for each of them against the others."""
        closeness = -self.distances * np.sqrt(min(self.length, _LONGEST_COUNTED))
        belief = np.log(self.prior + np.where(self.is_new, _NEW_LABEL_DOUBT, _DOUBT))
        return np.column_stack([closeness, belief])[self.taught]

    def presence_features(self, best: int, unrelated_distance: float) -> Array:
        """What tells a taught command from other speech.

        On another day all distances grow, but the right label keeps its lead over the others.
        """
        distance = self.distances[best]
        # Two unrelated ones stand in, for a profile of only one or two commands.
        rivals = np.delete(self.distances, best)
        rivals = np.r_[rivals[np.isfinite(rivals)], [unrelated_distance] * 2]
        doubt = _NEW_LABEL_DOUBT if self.is_new[best] else _DOUBT
        # Even when the model doubts that it was a command at all, it knows which it would be.
        share = self.prior[self.taught].sum() / max(self.prior.sum(), np.finfo(float).tiny)
        unlikeness = 0 if self.is_new[best] else np.log(share + _DOUBT)
        return np.array(
            [
                distance,
                self.spreads[best],
                max(rivals.min() - distance, 0),
                np.median(rivals) - distance,
                np.log1p(self.prior[self.taught].sum() / doubt),
                np.log1p(self.prior[~self.taught].sum() / doubt),
                unlikeness,
                1,
            ]
        )


class LessonPosterior(NamedTuple):
    chances: Array
    """Each label's probability, given the model and the lessons."""
    opinion: Array
    """The same from the lessons alone."""


def revise(match: Match, constants: MatchingConstants) -> LessonPosterior:
    alone = match._replace(prior=np.zeros_like(match.prior))
    return LessonPosterior(_posterior(match, constants)[:-1], _posterior(alone, constants)[:-1])


def _posterior(match: Match, constants: MatchingConstants) -> Array:
    among_taught = np.zeros(len(match.prior))
    among_taught[match.taught] = normalised(match.choice_features() @ constants.choice)
    features = match.presence_features(int(among_taught.argmax()), constants.unrelated_distance)
    is_taught = probability(features @ constants.presence)
    rest = max(1 - match.prior[match.taught].sum(), 1e-6)
    return np.where(match.taught, is_taught * among_taught, (1 - is_taught) * match.prior / rest)
