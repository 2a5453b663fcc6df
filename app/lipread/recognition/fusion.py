"""Two ways to combine classifiers by Bayes' rule. Labels lie along the last axis."""

from collections.abc import Mapping

import numpy as np

from lipread.arrays import Array

type Scores = Mapping[str, Array]
"""Each member's score for each label, the likeliest highest."""


def bayes_product(scores: Scores, weights: Mapping[str, float]) -> Array:
    """Equation 6 over calibrated probabilities, each raised to its fitted weight.

    The weights undo each member's overconfidence, and discount what members have in common.
    """
    return normalised(np.sum([weight * scores[name] for name, weight in weights.items()], axis=0))


def confusion_rule(scores: Scores, confusions: Mapping[str, Array]) -> Array:
    """Equation 7, with Kuncheva's correction so that one empty cell cannot veto a label.

    Each member only votes. `confusions[member][truth, vote]` is its matrix of equation 4.
    """
    counts = next(iter(confusions.values())).sum(axis=1)
    support = np.log(counts + 1e-9)
    for name, matrix in confusions.items():
        votes = scores[name].argmax(axis=-1)
        support = support + np.log((matrix.T[votes] + 1 / len(counts)) / (counts + 1))
    return normalised(support)


def normalised(log_support: Array) -> Array:
    """Probabilities from log supports: the division in equation 6."""
    support = np.exp(log_support - log_support.max(axis=-1, keepdims=True))
    return support / support.sum(axis=-1, keepdims=True)


def probability(log_odds: Array | float) -> Array:
    return 0.5 + 0.5 * np.tanh(np.divide(log_odds, 2))


def log_odds(chance: Array | float) -> Array:
    chance = np.clip(chance, 1e-6, 1 - 1e-6)
    return np.log(chance / (1 - chance))
