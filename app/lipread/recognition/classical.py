"""The fusion paper's three descriptions of an utterance, each a vector for a linear classifier."""

import numpy as np

from lipread.arrays import Array
from lipread.features import sif
from lipread.features.lbp import lbp_top
from lipread.features.length import path_graph
from lipread.features.mip import mip
from lipread.tracking.shape_regression import ShapeRegressor, unstretched
from lipread.tracking.utterance import Utterance

CLASSICAL = ("sif", "mip", "lbp")
FRAMES = 30
"""The paper's normalised length."""

_LBP_CIRCLES, _LBP_GRID = ((8, 3), (16, 4)), (5, 2, 2)
_MIP_CHANNELS, _MIP_GRID = (0, 3), (4, 2, 2)
_MIP_CONTRAST = 48  # grey levels of deviation: what MIP's fixed threshold expects


def describe(member: str, utterance: Utterance, regressor: ShapeRegressor) -> Array:
    patches, aspects = utterance.evenly()
    if member == "sif":
        return describe_sif(unstretched(regressor(patches), aspects))
    return describe_mip(patches) if member == "mip" else describe_lbp(patches)


def describe_sif(shapes: Array) -> Array:
    """Equation 2 for every step, and the distances about their mean, which keep its sign."""
    matrices = path_graph(sif.distances(shapes), FRAMES)
    return _unit(np.r_[0.5 * _unit(sif.changes(matrices)), _unit(matrices - matrices.mean(axis=0))])


def describe_mip(patches: Array) -> Array:
    # Motion is compared between real frames, but each block of time needs at least one.
    volume = path_graph(patches, max(len(patches), _MIP_GRID[0] + 2))
    volume *= _MIP_CONTRAST / (volume.std() + 1)
    return _unit(np.sqrt(mip(volume, _MIP_CHANNELS, _MIP_GRID)))


def describe_lbp(patches: Array) -> Array:
    volume = np.clip(path_graph(patches, FRAMES), 0, 255)
    roots = (np.sqrt(lbp_top(volume, *circle, _LBP_GRID)) for circle in _LBP_CIRCLES)
    return _unit(np.concatenate([_unit(root) for root in roots]))


def _unit(values: Array) -> Array:
    flat = values.ravel().astype(np.float32)
    return flat / (np.linalg.norm(flat) + np.float32(1e-6))
