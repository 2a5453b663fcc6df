"""Motion interchange patterns (Kliper-Gross, Gurovich, Hassner and Wolf)."""

from collections.abc import Sequence

import cv2
import numpy as np

from lipread.arrays import Array
from lipread.features.blocks import Grid, block_histograms

OFFSETS = ((0, 4), (3, 3), (4, 0), (3, -3), (0, -4), (-3, -3), (-4, 0), (-3, 3))
"""(rows, columns) to the eight patches that each patch is compared with: a circle of radius 4."""
THRESHOLD = 1296
"""The least change in squared difference that counts as motion: 12 grey levels at each pixel
of a 3x3 patch. It suits frames at full contrast and their real spacing."""

_MAX_OFFSET = int(np.abs(OFFSETS).max())
_CODE_COUNT = 1 << len(OFFSETS)


def mip(volume: Array, channels: Sequence[int], grid: Grid) -> Array:
    """Histograms, (channels, 2 signs, blocks, 255 codes), of a (time, rows, columns) volume.

    The first and last frames, and a border of five pixels, only serve as neighbours.
    """
    volume = volume.astype(np.float32)
    before = _differences(volume[1:-1], volume[:-2])
    after = _differences(volume[1:-1], volume[2:])
    return np.array(
        [
            [
                block_histograms(codes, _CODE_COUNT, grid)[:, 1:]
                for codes in _codes(before, after, channel)
            ]
            for channel in channels
        ]
    )


def _differences(now: Array, other: Array) -> Array:
    """For each offset, the squared difference between 3x3 patches now and there in `other`."""
    rows, columns = now.shape[1] - 2 * _MAX_OFFSET, now.shape[2] - 2 * _MAX_OFFSET

    def shifted(frames: Array, y: int, x: int) -> Array:
        top, left = _MAX_OFFSET + y, _MAX_OFFSET + x
        return frames[:, top : top + rows, left : left + columns]

    squares = np.square(np.stack([shifted(other, y, x) for y, x in OFFSETS]) - shifted(now, 0, 0))
    # One tall picture takes one call; the rows where frames meet are dropped with the border.
    sums: Array = cv2.boxFilter(squares.reshape(-1, columns), -1, (3, 3), normalize=False)
    return np.ascontiguousarray(sums.reshape(squares.shape)[..., 1:-1, 1:-1])


def _codes(before: Array, after: Array, channel: int) -> tuple[Array, Array]:
    """The bytes of the +1 digits and of the -1 digits."""
    change = before - np.roll(after, -channel, axis=0)
    # A still edge gives the opposite sign when the two offsets swap places; motion does not.
    swapped = np.roll(before, -channel, axis=0) - after
    plus = (change > THRESHOLD) & (swapped >= -THRESHOLD)
    minus = (change < -THRESHOLD) & (swapped <= THRESHOLD)
    bits = (1 << np.arange(len(OFFSETS), dtype=np.uint8))[:, None, None, None]
    return (plus * bits).sum(axis=0, dtype=np.uint8), (minus * bits).sum(axis=0, dtype=np.uint8)
