"""The nearest class mean, among the sounds network's embeddings.

A model of a few prompts has seen no other words, so its other classifiers always pick a prompt.
This one says how near the utterance is to it.
"""

import numpy as np

from lipread.arrays import Array
from lipread.features.length import interpolate
from lipread.recognition.backbone import Backbone
from lipread.recognition.classifiers.base import LinearClassifier, unit_vector
from lipread.tracking.utterance import Utterance

_STRETCHES, _SAMPLES = (
    6,
    4,
)  # an utterance is described in six stretches, each a mean of four frames


class CentroidClassifier(LinearClassifier):
    """Its scores are cosines."""

    name, title = "centroid", "Nearest mean"
    head_fit, uses_networks, is_open_set = "centroid", True, True

    @staticmethod
    def describe(utterance: Utterance, backbone: Backbone) -> Array:
        frames = backbone.sounds.network(utterance).contexts.mean(axis=0)
        places = np.linspace(0, len(frames) - 1, _STRETCHES * _SAMPLES)
        return unit_vector(interpolate(frames, places.reshape(_STRETCHES, -1)).mean(axis=1))
