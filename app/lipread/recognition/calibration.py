"""Turns the classifiers' raw scores into probabilities that mean what they say.

Everything here was fitted on predictions for takes that the classifiers had not seen. Each method
takes one utterance's scores or a stack of them.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from lipread.arrays import Array
from lipread.recognition.fusion import Scores, bayes_product, confusion_rule, log_odds, probability

FUSION, PAPER_FUSION = "fusion", "paper-fusion"
"""The engines that combine classifiers. Each classifier alone is an engine too."""

COMMAND_PRIOR = 0.75
"""The share of commands among all that is mouthed at the program; a judgement."""

MARGIN, AGREEMENT, OVERLENGTH, BIAS = "margin", "agreement", "overlength", "bias"
"""The rejection features, beside the classifiers' own scores. Only format 1 uses the middle two."""

_USUAL_STRETCH = 0.5  # the log of how much longer than usual a command may be at no cost
_LEAST_AGREEMENT = 0.01


@dataclass(frozen=True)
class Calibration:
    weights: dict[str, dict[str, float]]
    """For each engine, its classifiers' weights in the Bayes product."""
    confusions: dict[str, list[list[int]]]
    """For each of the fusion paper's classifiers, its confusion matrix."""
    lengths: list[float]
    """Each label's usual length in frames."""
    rejection: dict[str, float]
    """A logistic regression's weights, by the names of `rejection_features`."""
    thresholds: dict[str, float]
    """For each engine, the confidence that is accepted at the default sensitivity."""

    @property
    def engines(self) -> list[str]:
        return [*self.weights, *([PAPER_FUSION] if self.confusions else [])]

    @property
    def threshold(self) -> float:
        """That of the default engine."""
        return self.thresholds[FUSION]

    def posterior(self, engine: str, scores: Scores) -> Array:
        """Each label's probability, supposing that the utterance is one of them."""
        if engine == PAPER_FUSION:
            matrices = {name: np.array(matrix) for name, matrix in self.confusions.items()}
            return confusion_rule(scores, matrices)
        return bayes_product(scores, self.weights[engine])

    def confidences(self, engine: str, scores: Scores, length: Array | float) -> Array:
        """Each label's probability. What is left of 1 is that of "no command"."""
        features = self.rejection_features(scores, length, self.rejection)
        is_command = probability(features @ list(self.rejection.values()))
        return self.posterior(engine, scores) * is_command[..., None]

    def rejection_features(
        self, scores: Scores, length: Array | float, names: Collection[str]
    ) -> Array:
        """What tells a command from other speech. All are about the fusion's best label."""
        posterior = self.posterior(FUSION, scores)
        best = posterior.argmax(axis=-1)

        def of_best(values: Array) -> Array:
            return np.take_along_axis(values, best[..., None], axis=-1)[..., 0]

        stretch = np.log(length / np.array(self.lengths)[best])
        features = {name: of_best(values) for name, values in scores.items()}
        features[MARGIN] = log_odds(of_best(posterior))
        features[OVERLENGTH] = np.maximum(stretch - _USUAL_STRETCH, 0)
        features[BIAS] = np.ones_like(stretch)
        if AGREEMENT in names:
            classical = [of_best(self.posterior(name, scores)) for name in self.confusions]
            features[AGREEMENT] = np.log(np.mean(classical, axis=0) + _LEAST_AGREEMENT)
        return np.stack([features[name] for name in names], axis=-1)
