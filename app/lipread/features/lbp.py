"""LBP-TOP: local binary patterns in three orthogonal planes (Zhao, Barnard and Pietikainen)."""

from functools import cache

import numpy as np

from lipread.arrays import Array
from lipread.features.blocks import Grid, block_histograms

_PLANES = ((1, 2), (0, 2), (0, 1))  # XY, XT and YT, as axes of (time, rows, columns)
_TIE_TOLERANCE = 1e-3  # interpolation must not turn "equal" into "less"


def lbp_top(volume: Array, points: int, radius: int, grid: Grid) -> Array:
    """Histograms of uniform patterns, (3 planes, blocks, bins), of a (time, rows, columns) volume.

    Voxels within `radius` of a side have no full circle and are left out.
    """
    bins = uniform_bins(points)
    volume = np.ascontiguousarray(volume, np.float32)
    return np.stack(
        [
            block_histograms(bins[_codes(volume, points, radius, plane)], bins.max() + 1, grid)
            for plane in _PLANES
        ]
    )


@cache
def uniform_bins(points: int) -> Array:
    """Each code's bin: its own if its bits change at most twice in a circle, else the last."""
    codes = np.arange(1 << points)
    changes = codes ^ (codes >> 1 | (codes & 1) << (points - 1))
    uniform = sum(changes >> bit & 1 for bit in range(points)) <= np.int64(2)
    return np.where(uniform, np.cumsum(uniform) - 1, np.sum(uniform)).astype(np.uint8)


def _codes(volume: Array, points: int, radius: int, plane: tuple[int, int]) -> Array:
    # In the flattened volume every neighbour is one contiguous slice, which is several times
    # quicker than a 3D view. What wraps around lands in the border, which is dropped.
    strides = np.array(volume.strides) // volume.itemsize
    border = radius * int(strides.sum())
    flat, inside = volume.ravel(), volume.size - border
    centre = flat[border:inside] - _TIE_TOLERANCE
    codes = np.zeros(volume.size, np.uint16)
    for bit, corners in enumerate(_circle(points, radius)):
        shifts = [(a * strides[plane[0]] + b * strides[plane[1]], w) for a, b, w in corners]
        first, *rest = (flat[border + shift : inside + shift] * weight for shift, weight in shifts)
        for term in rest:
            first += term
        codes[border:inside] |= (first >= centre) * np.uint16(1 << bit)
    inner = slice(radius, -radius)
    return codes.reshape(volume.shape)[inner, inner, inner]


@cache
def _circle(points: int, radius: int) -> list[list[tuple[int, int, float]]]:
    """For each point on the circle, the whole offsets around it with their bilinear weights."""
    circle = []
    for angle in 2 * np.pi * np.arange(points) / points:
        y, x = round(-radius * np.sin(angle), 6), round(radius * np.cos(angle), 6)
        rows, columns = ({int(np.floor(value)), int(np.ceil(value))} for value in (y, x))
        circle.append(
            [(a, b, float((1 - abs(y - a)) * (1 - abs(x - b)))) for a in rows for b in columns]
        )
    return circle
