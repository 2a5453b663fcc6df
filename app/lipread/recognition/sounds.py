"""What a model knows of speech sounds, and how that tells whether given words were said."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lipread.arrays import Array
from lipread.features import ctc
from lipread.recognition.networks import SoundsNetwork
from lipread.recognition.visemes import Visemes
from lipread.tracking.utterance import Utterance

_HOPELESS = -60.0  # a floor, or words that are too long to fit would swamp every fit of weights


@dataclass(frozen=True)
class SoundsCalibration:
    log_priors: tuple[float, ...]
    """How common each viseme is in English speech; the blank's place holds 0."""
    scale: float
    bias: float
    """These turn evidence into a true log likelihood ratio, for words that were never trained."""


@dataclass(frozen=True)
class MatchingConstants:
    """How distances between this network's embeddings behave. See `revision.py`."""

    usual_spread: float
    """The distance between one speaker's takes of one command."""
    farthest_fellow: float
    """The distance that 19 in 20 such pairs stay within."""
    unrelated_distance: float
    """The distance between their takes of different commands."""
    choice: tuple[float, float]
    presence: tuple[float, float, float, float, float, float, float, float]
    """The weights of `Match.choice_features` and of `Match.presence_features`."""


@dataclass(frozen=True, eq=False)
class VisemeScorer:
    network: SoundsNetwork
    calibration: SoundsCalibration
    matching: MatchingConstants

    def evidence(self, utterance: Utterance, sequences: Sequence[Visemes]) -> Array:
        """For each sequence, how much likelier these lips are under it than under any speech.

        By Bayes' rule that is the network's probability for the sequence over its prior, here as
        a logarithm. Without the division, short words and common sounds would always win.
        """
        posteriors = ctc.log_likelihoods(self.network(utterance).visemes, sequences).mean(axis=0)
        log_priors = self.calibration.log_priors
        priors = [sum(log_priors[viseme] for viseme in sequence) for sequence in sequences]
        return np.maximum(posteriors - priors, _HOPELESS)
