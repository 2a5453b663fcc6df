"""The fusion paper's motion interchange patterns."""

import numpy as np

from lipread.arrays import Array
from lipread.features.length import path_graph
from lipread.features.mip import mip
from lipread.recognition.backbone import Backbone
from lipread.recognition.classifiers.base import LinearClassifier, unit_vector
from lipread.tracking.utterance import Utterance

_CHANNELS = (0, 3)  # the paper's alpha
_GRID = (4, 2, 2)  # blocks along time, rows and columns
_CONTRAST = 48  # grey levels of deviation: what MIP's fixed threshold expects


class MipClassifier(LinearClassifier):
    name, title = "mip", "MIP"
    uses_backbone = False

    @staticmethod
    def describe(utterance: Utterance, backbone: Backbone) -> Array:
        patches = utterance.evenly().patches
        # Motion is compared between real frames, but each block of time needs at least one.
        volume = path_graph(patches, max(len(patches), _GRID[0] + 2))
        volume *= _CONTRAST / (volume.std() + 1)
        return unit_vector(np.sqrt(mip(volume, _CHANNELS, _GRID)))
