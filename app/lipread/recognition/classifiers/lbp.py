"""The fusion paper's local binary patterns in three orthogonal planes."""

import numpy as np

from lipread.arrays import Array
from lipread.features.lbp import lbp_top
from lipread.features.length import PAPER_FRAMES, path_graph
from lipread.recognition.backbone import Backbone
from lipread.recognition.classifiers.base import LinearClassifier, unit_vector
from lipread.tracking.utterance import Utterance

_CIRCLES = ((8, 3), (16, 4))  # the paper's points and radii
_GRID = (5, 2, 2)  # blocks along time, rows and columns


class LbpClassifier(LinearClassifier):
    name, title = "lbp", "LBP-TOP"
    uses_backbone = False

    @staticmethod
    def describe(utterance: Utterance, backbone: Backbone) -> Array:
        return describe_volume(utterance.evenly().patches)


def describe_volume(patches: Array) -> Array:
    """The square roots of both circles' histograms, with equal weight."""
    volume = np.clip(path_graph(patches, PAPER_FRAMES), 0, 255)
    roots = (np.sqrt(lbp_top(volume, *circle, _GRID)) for circle in _CIRCLES)
    return unit_vector(np.concatenate([unit_vector(root) for root in roots]))
