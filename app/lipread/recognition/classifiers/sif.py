"""The fusion paper's shape invariant features, of the points that shape regression finds."""

import numpy as np

from lipread.arrays import Array
from lipread.features import sif
from lipread.features.length import PAPER_FRAMES, path_graph
from lipread.recognition.backbone import Backbone
from lipread.recognition.classifiers.base import LinearClassifier, unit_vector
from lipread.tracking.shape_regression import unstretched
from lipread.tracking.utterance import Utterance

# Chosen on MIRACL-VC1's folds 1 and 2.
_STEPS = 16
_SMALLEST_DISTANCE = 0.05  # in mouth widths; keeps the logarithm of closed lips steady


class SifClassifier(LinearClassifier):
    name, title = "sif", "SIF"
    head_fit = "quadratic"

    @staticmethod
    def describe(utterance: Utterance, backbone: Backbone) -> Array:
        """The log distances about their mean, their changes, and those unsigned (equation 2)."""
        patches, aspects, widths = utterance.evenly()
        shapes = unstretched(backbone.regressor(patches), aspects)
        distances = sif.distances(shapes * (widths / widths.mean())[:, None, None])
        logs = path_graph(np.log(distances + _SMALLEST_DISTANCE), _STEPS)
        parts = logs - logs.mean(axis=0), np.diff(logs, axis=0), sif.changes(logs)
        return unit_vector(np.concatenate([unit_vector(part) for part in parts]))


class Format1SifClassifier(LinearClassifier):
    """SIF as models of format 1 were fitted on it: every mouth equally wide, and a linear head."""

    name, title = "sif", "SIF"

    @staticmethod
    def describe(utterance: Utterance, backbone: Backbone) -> Array:
        patches, aspects, _ = utterance.evenly()
        shapes = unstretched(backbone.regressor(patches), aspects)
        distances = path_graph(sif.distances(shapes), PAPER_FRAMES)
        changes, centred = sif.changes(distances), distances - distances.mean(axis=0)
        return unit_vector(np.r_[unit_vector(changes) / 2, unit_vector(centred)])
