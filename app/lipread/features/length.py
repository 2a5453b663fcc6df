"""Ways to give an utterance a classifier's number of frames. Time is the first axis."""

from functools import lru_cache

import numpy as np

from lipread.arrays import Array

PAPER_FRAMES = 30
"""The length to which the fusion paper normalises every utterance."""


def interpolate(frames: Array, positions: Array) -> Array:
    """Blend neighbouring frames at fractional indices, holding the first and the last."""
    positions = np.clip(positions, 0, len(frames) - 1)
    before = positions.astype(int)
    after = np.minimum(before + 1, len(frames) - 1)
    weight = (positions - before).astype(np.float32)
    weight = weight.reshape(weight.shape + (1,) * (frames.ndim - 1))
    return frames[before] * (1 - weight) + frames[after] * weight


def path_graph(frames: Array, count: int) -> Array:
    """Path-graph normalisation (Zhou, Zhao and Pietikainen) of evenly spaced frames.

    The result can overshoot the input's range a little.
    """
    flat = frames.reshape(len(frames), -1).astype(np.float32, copy=False)
    return (_path_graph_matrix(len(frames), count) @ flat).reshape(count, *frames.shape[1:])


@lru_cache(maxsize=256)
def _path_graph_matrix(old: int, new: int) -> Array:
    # The path graph's Laplacian has the cosines of the DCT-II as its eigenvectors.
    def cosines(positions: Array) -> Array:
        return np.cos(np.pi * np.outer(positions + 0.5, np.arange(1, old)) / old)

    wanted, given = cosines(np.linspace(0, old - 1, new)), cosines(np.arange(old))
    return ((1 + 2 * wanted @ given.T) / old).astype(np.float32)


def pad_closed(frames: Array, closed: Array, count: int) -> Array:
    """The 3D CNN paper's way: centre a short take between copies of a closed mouth.

    A long take is resampled, where the paper cuts it.
    """
    if len(frames) >= count:
        return interpolate(frames, np.linspace(0, len(frames) - 1, count))
    padded = np.repeat(closed[None].astype(np.float32), count, axis=0)
    first = (count - len(frames)) // 2
    padded[first : first + len(frames)] = frames
    return padded
