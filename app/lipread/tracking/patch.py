"""Cuts the mouth out of a frame."""

from dataclasses import dataclass

import cv2
import numpy as np

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.features.sif import OUTER
from lipread.tracking.face import Face

WIDTH, HEIGHT = 48, 30

# MediaPipe's corners lie a little inside dlib's, with which the training patches were cut.
_MARGIN = 0.02
# The training mouths were about this many pixels across. Sharper ones would look foreign.
_DETAIL = (24, 15)
_SAMPLES = (4 * _DETAIL[0], 4 * _DETAIL[1])
_ENOUGH_EYE_DISTANCE_PIXELS = 50  # more than the training speakers had


@dataclass(frozen=True, eq=False)
class Lips:
    """One frame's mouth. Nothing in it shows the rest of the face."""

    time: float
    patch: Array
    """(30, 48) grey bytes: the levelled box around the outer lip, stretched to fit."""
    aspect: float
    """The box's height over its width, before it was stretched."""
    shape: Array
    """(20, 2): see `Face.shape`."""


def cut_lips(frame: Frame, face: Face) -> Lips:
    corner, size = lip_box(face.lips @ face.axes.T)
    fine = cut_face_box(frame, face.eye_distance, face.axes, corner, size, _SAMPLES)
    coarse = cv2.resize(cv2.cvtColor(fine, cv2.COLOR_BGR2GRAY), _DETAIL, None, 0, 0, cv2.INTER_AREA)
    return Lips(frame.time, cv2.resize(coarse, (WIDTH, HEIGHT)), size[1] / size[0], face.shape)


def lip_box(levelled: Array) -> tuple[Array, Array]:
    """The corner and the size of the patch's box, in the unit of the (20, 2) points."""
    low, high = levelled[OUTER].min(axis=0), levelled[OUTER].max(axis=0)
    margin = _MARGIN * (high[0] - low[0])
    return low - margin, np.maximum(high - low + 2 * margin, 1e-3)


def cut_mouth(image: Array, face: Face) -> Array:
    """The fusion paper's crop: 100x80 around the mouth's centre, levelled and sized by the eyes."""
    size = np.array([1.0, 0.8]) * face.eye_distance
    corner = face.lips.mean(axis=0) @ face.axes.T - size / 2
    fine = cut_box(image, face.axes, corner, size, (200, 160))
    return cv2.resize(fine, (100, 80), interpolation=cv2.INTER_AREA)


def cut_face_box(
    frame: Frame, eye_distance: float, axes: Array, corner: Array, size: Array, out: tuple[int, int]
) -> Array:
    """`cut_box`, from as coarse a draft of the frame as a face of this size can afford."""
    picture, shrinkage = frame.draft(eye_distance / _ENOUGH_EYE_DISTANCE_PIXELS)
    if shrinkage > 1:
        first_centre = axes.sum(axis=1) * (shrinkage - 1) / 2  # of the draft's pixels, in the frame
        corner, size = (corner - first_centre) / shrinkage, size / shrinkage
    return cut_box(picture, axes, corner, size, out)


def cut_box(image: Array, axes: Array, corner: Array, size: Array, out: tuple[int, int]) -> Array:
    """Resample a box that lies along `axes` to `out` (width, height), reading no other pixels."""
    return cv2.warpAffine(
        image,
        box_to_image(axes, corner, size, out),
        out,
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )


def box_to_image(axes: Array, corner: Array, size: Array, out: tuple[int, int]) -> Array:
    """The (2, 3) affine map from the pixels of a cut box to those of its image."""
    step = size / out
    return np.column_stack([axes.T * step, (corner + step / 2) @ axes])
