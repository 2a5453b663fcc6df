"""Fits the shape regressor: equation 1 of the fusion paper, one fern at a time."""

from collections.abc import Iterable

import cv2
import numpy as np
from scipy.sparse import csr_array

from lipread.arrays import Array
from lipread.tracking.patch import HEIGHT, WIDTH
from lipread.tracking.shape_regression import (
    STARTS,
    Cascade,
    ShapeRegressor,
    disagreement,
    fern_bins,
    in_patch,
    read_pixels,
    similarity,
    standardised,
)
from lipread.tracking.utterance import Utterance

# A face takes ten stages of 500 ferns. A lip patch, already boxed, takes far fewer.
_STAGES, _FERNS, _TESTS, _PIXELS = 6, 30, 5, 120
_IMAGES, _STARTS_PER_IMAGE = 6000, 4
_SHRINKAGE = 300
_REACH = 7  # pixels between a candidate and its point, at most
_THRESHOLD_REACH = 0.2  # of the largest difference, as in Cao et al.
_SLIP, _SLIPPED_SHARE = 0.25, 0.3  # of the patch's size; of the patches that train the restart
_RESTARTED_SHARE = 0.1  # of the patches whose box is right


def labelled_patches(utterances: Iterable[Utterance]) -> tuple[Array, Array]:
    """Every patch whose lip points are known, and those points as shapes."""
    known = [
        (patch, in_patch(shape))
        for utterance in utterances
        for patch, shape in zip(utterance.patches, utterance.shapes)
        if np.isfinite(shape).all()
    ]
    return np.array([patch for patch, _ in known]), np.array([shape for _, shape in known])


def slipped(patches: Array, shapes: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """As if the tracker had drawn each box too large, and beside the lips."""
    size = np.array([WIDTH, HEIGHT])
    scales = 1 - rng.uniform(0, _SLIP, (len(patches), 1))
    shifts = size * ((1 - scales) / 2 + rng.uniform(-_SLIP, _SLIP, (len(patches), 2)))
    moved = [
        cv2.warpAffine(
            patch, np.c_[scale * np.eye(2), shift], (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE
        )
        for patch, scale, shift in zip(patches, scales, shifts)
    ]
    return np.array(moved), (shapes * scales + (shifts @ (1, 1j))[:, None]).astype(np.complex64)


def fit_regressor(patches: Array, truths: Array, seed: int) -> ShapeRegressor:
    rng = np.random.default_rng(seed)
    chosen = rng.permutation(len(patches))[:_IMAGES]
    patches, truths = patches[chosen], truths[chosen]
    first = _fit_cascade(patches, truths, rng)
    limit = np.quantile(disagreement(first(standardised(patches))), 1 - _RESTARTED_SHARE)
    some = slice(int(_SLIPPED_SHARE * len(patches)))
    patches[some], truths[some] = slipped(patches[some], truths[some], rng)
    return ShapeRegressor(first, _fit_cascade(patches, truths, rng), float(limit))


def _fit_cascade(patches: Array, truths: Array, rng: np.random.Generator) -> Cascade:
    images = standardised(patches)
    mean = truths.mean(axis=0)
    shapes = truths[rng.integers(len(truths), size=(len(truths), _STARTS_PER_IMAGE))]
    stages = []
    for _ in range(_STAGES):
        pose = similarity(mean, shapes)
        anchors, offsets = _draw_candidates(mean, rng)
        pixels = read_pixels(images, shapes, pose, anchors, offsets).reshape(-1, _PIXELS)
        error = (truths[:, None] - shapes) / pose
        left = error.astype(np.complex64).reshape(-1, len(mean))
        ferns = _fit_ferns(pixels, left.view(np.float32), rng)
        shapes = shapes + pose * (error - left.reshape(error.shape))
        stages.append((anchors, offsets, *ferns))
    starts = truths[rng.integers(len(truths), size=STARTS)]
    return Cascade(mean, starts, *map(np.array, zip(*stages)))


def _draw_candidates(mean: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    scatter = rng.uniform(-_REACH, _REACH, (_PIXELS, 2)) @ (1, 1j)
    places = rng.choice(mean, _PIXELS) + scatter
    anchors = np.abs(places[:, None] - mean).argmin(axis=1)
    return anchors, (places - mean[anchors]).astype(np.complex64)


def _fit_ferns(pixels: Array, targets: Array, rng: np.random.Generator) -> tuple[Array, ...]:
    """One stage's pairs, thresholds and steps. Subtracts what they explain from `targets`."""
    centred = pixels - pixels.mean(axis=0)
    covariance = centred.T @ centred
    variance = np.diag(covariance)
    spread = np.sqrt(np.maximum(variance[:, None] + variance - 2 * covariance, 1e-3))
    ferns = []
    for _ in range(_FERNS):
        # Correlation-based selection: the pair whose difference best follows a random projection.
        directions = rng.standard_normal((targets.shape[1], _TESTS), np.float32)
        along = (targets @ directions).T @ centred
        correlation = (along[:, :, None] - along[:, None]) / spread
        pairs = np.stack(np.divmod(correlation.reshape(_TESTS, -1).argmax(axis=1), _PIXELS), -1)
        largest = np.abs(pixels[:, pairs[:, 0]] - pixels[:, pairs[:, 1]]).max(axis=0)
        thresholds = (rng.uniform(-_THRESHOLD_REACH, _THRESHOLD_REACH, _TESTS) * largest).astype(
            np.float32
        )

        bins = fern_bins(pixels, pairs, thresholds)
        ones = np.ones(len(bins), np.float32)
        members = csr_array((ones, (bins, np.arange(len(bins)))), (1 << _TESTS, len(bins)))
        steps = members @ targets / (members @ ones + _SHRINKAGE)[:, None]
        targets -= steps[bins]
        ferns.append((pairs, thresholds, steps.astype(np.float32).view(np.complex64)))
    return tuple(map(np.array, zip(*ferns)))
