"""Explicit shape regression (Cao et al.) with smart restarts (Burgos-Artizzu et al.).

It finds the twenty lip points inside a lip patch, so SIF has one source for corpora and
cameras alike. A shape here is twenty complex numbers, x + iy in the patch's pixels, which makes
"turn and scale" one multiplication. `training.shape_regression` fits the cascades.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from lipread.arrays import Array
from lipread.tracking.patch import HEIGHT, WIDTH, lip_box

STARTS = 5


@dataclass(frozen=True, eq=False)
class Cascade:
    """Stages of regression, each a sum of ferns that compare pairs of pixels."""

    mean: Array
    """(20,): the mean shape."""
    starts: Array
    """(STARTS or more, 20): shapes to start from."""
    anchors: Array
    """(stages, pixels): the point that each candidate pixel hangs on."""
    offsets: Array
    """(stages, pixels): its offset from that point, in the mean shape's frame."""
    pairs: Array
    """(stages, ferns, tests, 2): the candidate pixels that each test subtracts."""
    thresholds: Array
    """(stages, ferns, tests)"""
    steps: Array
    """(stages, ferns, 2 ** tests, 20): each bin's output, in the mean shape's frame."""

    def __call__(self, images: Array) -> Array:
        """Where each start ends, (n, STARTS, 20), in n `standardised` patches."""
        shapes = np.tile(self.starts[:STARTS], (len(images), 1, 1))
        for stage, steps in enumerate(self.steps):
            pose = similarity(self.mean, shapes)
            pixels = read_pixels(images, shapes, pose, self.anchors[stage], self.offsets[stage])
            bins = fern_bins(pixels, self.pairs[stage], self.thresholds[stage])
            shapes = shapes + pose * steps[np.arange(bins.shape[-1]), bins].sum(axis=-2)
        return shapes


@dataclass(frozen=True, eq=False)
class ShapeRegressor:
    """Starts that end far apart show a fit that is off, as when the box has slipped off the lips.

    Such a patch is restarted with a second cascade, which looks farther and is less exact.
    """

    first: Cascade
    restart: Cascade | None = None
    restart_above: float = np.inf
    """The `disagreement` that calls for it."""

    def __call__(self, patches: Array) -> Array:
        """The shapes, (n, 20), in (n, 30, 48) patches."""
        images = standardised(patches)
        shapes = self.first(images)
        is_off = disagreement(shapes) > self.restart_above
        if self.restart and is_off.any():
            shapes[is_off] = self.restart(images[is_off])
        return median_shape(shapes)

    def arrays(self) -> dict[str, Array]:
        second = vars(self.restart) if self.restart else {}
        renamed = {f"restart.{name}": values for name, values in second.items()}
        return vars(self.first) | renamed | {"restart_above": np.array(self.restart_above)}

    @classmethod
    def from_arrays(cls, stored: Mapping[str, Array]) -> Self:
        def cascade(prefix: str) -> Cascade:
            return Cascade(*(stored[prefix + field.name] for field in fields(Cascade)))

        if "restart.mean" not in stored:
            return cls(cascade(""))
        return cls(cascade(""), cascade("restart."), float(stored["restart_above"]))


def standardised(patches: Array) -> Array:
    """Each patch at zero mean and unit contrast, so that one threshold fits any light."""
    patches = patches.astype(np.float32)
    patches -= patches.mean(axis=(1, 2), keepdims=True)
    return patches / (patches.std(axis=(1, 2), keepdims=True) + 1)


def similarity(mean: Array, shapes: Array) -> Array:
    """The turn and scale, (..., 1), that best carry the mean shape onto each of (..., 20)."""
    centred = mean - mean.mean()
    return (shapes * centred.conj()).sum(axis=-1, keepdims=True) / np.vdot(centred, centred).real


def read_pixels(images: Array, shapes: Array, pose: Array, anchors: Array, offsets: Array) -> Array:
    """Shape-indexed pixels, (n, starts, pixels), for (n, starts, 20) shapes in n images."""
    places = shapes[..., anchors] + pose * offsets
    columns = np.clip(places.real, 0, WIDTH - 1).astype(np.intp)
    rows = np.clip(places.imag, 0, HEIGHT - 1).astype(np.intp)
    return images[np.arange(len(images))[:, None, None], rows, columns]


def fern_bins(pixels: Array, pairs: Array, thresholds: Array) -> Array:
    """Which bin of each fern the pixels fall into: one bit for each test."""
    passed = pixels[..., pairs[..., 0]] - pixels[..., pairs[..., 1]] > thresholds
    return passed @ (1 << np.arange(thresholds.shape[-1], dtype=np.uint8))


def in_patch(shape: Array) -> Array:
    """A tracker's levelled (20, 2) points as a shape in their own lip patch."""
    corner, size = lip_box(shape)
    x, y = ((shape - corner) / size * (WIDTH, HEIGHT)).T
    return (x + 1j * y).astype(np.complex64)


def unstretched(shapes: Array, aspects: Array) -> Array:
    """Shapes as (n, 20, 2) points in their true proportions, in mouth widths."""
    return np.stack([shapes.real / WIDTH, shapes.imag / HEIGHT * aspects[:, None]], axis=-1)


def median_shape(shapes: Array) -> Array:
    return np.median(shapes.real, axis=1) + 1j * np.median(shapes.imag, axis=1)


def disagreement(shapes: Array) -> Array:
    """How far the starts lie from their median, in units of the shape's size."""
    middle = median_shape(shapes)
    return np.abs(shapes - middle[:, None]).mean(axis=(1, 2)) / middle.std(axis=1)
