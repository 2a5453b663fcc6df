"""Frames as rows of numbers, so that one call can blend, slow down or splice all that they hold."""

import numpy as np

from lipread.arrays import Array
from lipread.tracking.patch import HEIGHT, WIDTH
from lipread.tracking.utterance import Resampled

DETAIL = HEIGHT // 2, WIDTH // 2
"""Rows and columns: a lip patch holds no more detail than this."""


def halved(patches: Array) -> Array:
    """(n, 30, 48) patches at their true detail."""
    return patches.reshape(-1, DETAIL[0], 2, DETAIL[1], 2).mean(axis=(2, 4), dtype=np.float32)


def as_rows(pixels: Array, aspects: Array, widths: Array) -> Array:
    """A row for each frame: its pixels, the log of its aspect, and the log of its width."""
    parts = pixels.reshape(len(pixels), -1), np.log(aspects), np.log(widths)
    return np.column_stack(parts).astype(np.float32)


def resampled_rows(frames: Resampled) -> Array:
    return as_rows(halved(frames.patches), frames.aspects, frames.widths)
