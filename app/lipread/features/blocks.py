"""Histograms over the blocks of a volume, which MIP and LBP-TOP both end in."""

from functools import lru_cache
from math import prod

import numpy as np

from lipread.arrays import Array

type Grid = tuple[int, int, int]
"""How many blocks along time, rows and columns."""


def block_histograms(codes: Array, bins: int, grid: Grid) -> Array:
    """Counts, (blocks, bins), of the codes in a (time, rows, columns) volume."""
    bins = int(bins)
    slots = _first_slots(codes.shape, bins, grid) + codes
    return np.bincount(slots.ravel(), minlength=prod(grid) * bins).reshape(-1, bins)


@lru_cache(maxsize=32)
def _first_slots(shape: tuple[int, ...], bins: int, grid: Grid) -> Array:
    """For each voxel, where its block's histogram begins when all are laid end to end."""
    blocks = np.ix_(*(np.arange(size) * count // size for size, count in zip(shape, grid)))
    return np.ravel_multi_index(blocks, grid) * bins
