"""Turns the members' raw scores into probabilities that mean what they say.

Everything here was fitted on predictions for speakers whom the members had not seen. Each method
takes one utterance's scores or a stack of them.
"""

from dataclasses import dataclass

import numpy as np

from lipread.arrays import Array
from lipread.recognition.classical import CLASSICAL
from lipread.recognition.fusion import Scores, bayes_product, confusion_rule, log_odds, probability

FUSION, PAPER_FUSION, PAPER_CNN = "fusion", "paper-fusion", "paper-cnn"
MEMBERS = ("cnn", *CLASSICAL)
"""The members of the default engine."""
ENGINES = (FUSION, *MEMBERS, PAPER_CNN, PAPER_FUSION)


@dataclass(frozen=True)
class Calibration:
    weights: dict[str, dict[str, float]]
    """For each engine, its members' weights in the Bayes product."""
    confusions: dict[str, list[list[int]]]
    """For each classical member, its confusion matrix."""
    lengths: list[float]
    """Each label's usual length in frames."""
    rejection: list[float]
    """A logistic regression's weights on `rejection_features`."""
    threshold: float
    """The confidence that is accepted at the default sensitivity."""

    @property
    def engines(self) -> list[str]:
        return [*self.weights, *([PAPER_FUSION] if self.confusions else [])]

    def posterior(self, engine: str, scores: Scores) -> Array:
        """Each label's probability, supposing that the utterance is one of them."""
        if engine == PAPER_FUSION:
            matrices = {name: np.array(matrix) for name, matrix in self.confusions.items()}
            return confusion_rule(scores, matrices)
        return bayes_product(scores, self.weights[engine])

    def is_command(self, scores: Scores, length: Array | float) -> Array:
        """The probability that it is one of them, whichever engine is to say which."""
        return probability(self.rejection_features(scores, length) @ self.rejection)

    def rejection_features(self, scores: Scores, length: Array | float) -> Array:
        """What tells a command from other talk, all about the fused answer."""
        posterior = self.posterior(FUSION, scores)
        best = posterior.argmax(axis=-1)

        def of_best(values: Array) -> Array:
            return np.take_along_axis(values, best[..., None], axis=-1)[..., 0]

        # The CNN scores each label against "something else"; the others can only agree with it.
        agreement = np.mean([of_best(self.posterior(name, scores)) for name in CLASSICAL], axis=0)
        stretch = np.log(length / np.array(self.lengths)[best])
        rejection_features = (
            of_best(scores["cnn"]),
            log_odds(of_best(posterior)),
            np.log(agreement + 0.01),
        )
        return np.stack(
            [*rejection_features, np.maximum(stretch - 0.5, 0), np.ones_like(stretch)], axis=-1
        )
