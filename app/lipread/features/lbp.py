"""LBP-TOP: local binary patterns in three orthogonal planes (Zhao, Barnard and Pietikainen)."""

from functools import cache

import cv2
import numpy as np

from lipread.arrays import Array
from lipread.features.blocks import Grid, block_histograms

# XY, XT and YT: the two axes of (time, rows, columns) that span each, and then the one across it.
_PLANES = ((1, 2, 0), (0, 2, 1), (0, 1, 2))
_TIE_TOLERANCE = 1e-3  # interpolation must not turn "equal" into "less"


def lbp_top(volume: Array, points: int, radius: int, grid: Grid) -> Array:
    """Histograms of uniform patterns, (3 planes, blocks, bins), of a (time, rows, columns) volume.

    Voxels within `radius` of a side have no full circle and are left out.
    """
    bins = uniform_bins(points)
    volume = volume.astype(np.float32, copy=False)
    codes = (_codes(volume, points, radius, plane) for plane in _PLANES)
    # The last code, all ones, has the last bin of its own. The shared bin follows it.
    return np.stack([block_histograms(bins.take(each), bins[-1] + 2, grid) for each in codes])


@cache
def uniform_bins(points: int) -> Array:
    """Each code's bin: its own if its bits change at most twice in a circle, else the last."""
    codes = np.arange(1 << points)
    changes = codes ^ (codes >> 1 | (codes & 1) << (points - 1))
    uniform = sum(changes >> bit & 1 for bit in range(points)) <= np.int64(2)
    return np.where(uniform, np.cumsum(uniform) - 1, np.sum(uniform)).astype(np.uint8)


def _codes(volume: Array, points: int, radius: int, plane: tuple[int, int, int]) -> Array:
    """Each inner voxel's pattern: a bit for each point on its circle that is no darker than it."""
    # With the parallel planes interleaved in one picture, a neighbour of every voxel is one view
    # of long rows. That is several times quicker than a 3D view.
    planes = np.ascontiguousarray(volume.transpose(plane)[..., radius:-radius])
    picture, depth = planes.reshape(len(planes), -1), planes.shape[2]
    rows, columns = (side - 2 * radius for side in planes.shape[:2])

    def shifted(y: int, x: int) -> Array:
        top, left = radius + y, (radius + x) * depth
        return picture[top : top + rows, left : left + columns * depth]

    centre = shifted(0, 0) - _TIE_TOLERANCE
    codes = np.zeros(centre.shape, np.uint16)
    for corners in reversed(_circle(points, radius)):
        excess: Array = centre
        for y, x, weight in corners:
            excess = cv2.scaleAdd(shifted(y, x), -weight, excess)
        codes += codes  # makes room for the next bit
        codes += excess <= 0
    return codes.reshape(rows, columns, depth).transpose(np.argsort(plane).tolist())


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
