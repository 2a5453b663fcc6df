"""Scores each label by how well the sounds network finds its visemes in the utterance."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from lipread.arrays import Array
from lipread.recognition.backbone import Backbone
from lipread.recognition.classifiers.base import Classifier, Parameters
from lipread.recognition.pronunciation import pronunciations
from lipread.recognition.sounds import VisemeScorer
from lipread.recognition.visemes import Visemes
from lipread.tracking.utterance import Utterance


@dataclass(frozen=True, eq=False)
class SoundsClassifier(Classifier):
    """Its scores are log likelihood ratios against any other speech."""

    name, title = "sounds", "Sounds"
    uses_networks = is_open_set = True

    sounds: VisemeScorer
    sequences: Sequence[Visemes]
    """One for each label."""

    @classmethod
    def for_labels(cls, backbone: Backbone, labels: Sequence[str]) -> Self:
        return cls(backbone.sounds, [pronunciations(label)[0] for label in labels])

    def scores(self, utterance: Utterance) -> Array:
        return self.sounds.evidence(utterance, self.sequences)

    def parameters(self) -> Parameters:
        lengths = [len(sequence) for sequence in self.sequences]
        return {"visemes": np.concatenate(self.sequences), "lengths": np.array(lengths)}

    @classmethod
    def restore(cls, backbone: Backbone, parameters: Parameters) -> Self:
        parts = np.split(parameters["visemes"], np.cumsum(parameters["lengths"])[:-1])
        return cls(backbone.sounds, [tuple(part.tolist()) for part in parts])
