"""Fits MediaPipe's mesh to a face whose place is roughly known."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.tracking.face import Face, axes_along
from lipread.tracking.face_networks import (
    LEFT_EYE_POINTS,
    LIP_POINTS,
    RIGHT_EYE_POINTS,
    SIDE,
    brightened_rgb,
    mesh_points,
)
from lipread.tracking.patch import cut_face_box

# Which of the mesh's points are read. The lips' are in the order of `features.sif`.
_LIPS = (0, 13, 14, 15, 16, 17, 10, 7, 6, 5, 4, 3, 20, 34, 35, 36, 30, 26, 25, 24)
_EYES, _NOSE = (LEFT_EYE_POINTS[0], RIGHT_EYE_POINTS[0]), 1
_OUTLINE = (10, 152, 234, 454)  # forehead, chin, cheeks
_USED_POINTS = (*(LIP_POINTS[place] for place in _LIPS), *_EYES, _NOSE, *_OUTLINE)
_EYES_AT = len(_LIPS)  # places in `_USED_POINTS`
_NOSE_AT = _EYES_AT + len(_EYES)

_REGION_OVER_FACE = 1.5  # the mesh was trained on squares this much larger than the face
_REGION_OVER_EYE_DISTANCE = 2.8  # as it then comes out

# Both are judgements, not fits.
_CENTRED_TOLERANCE = 0.04  # see `Region.matches`
_MAX_CENTRING_PASSES = 3


@dataclass(frozen=True, eq=False)
class Region:
    """A square around a face, turned with it."""

    centre: Array
    side: float
    axes: Array

    @classmethod
    def around(cls, centre: Array, size: float, eyes: Array) -> Region:
        return cls(centre, _REGION_OVER_FACE * size, axes_along(*eyes))

    @property
    def face_size(self) -> float:
        return self.side / _REGION_OVER_FACE

    def matches(self, other: Region, within: float) -> bool:
        """Whether place and size differ by less than this fraction of the side."""
        moved = math.dist(self.centre, other.centre)
        return max(moved, abs(self.side - other.side) / 2) < within * self.side


class Fit(NamedTuple):
    face: Face
    region: Region
    """Centred on the face."""


def fit_mesh(frame: Frame, region: Region) -> Fit | None:
    """The face in a region, if there is one."""
    # The mesh is only exact on a well-centred face, and its error would look like speech.
    for _ in range(_MAX_CENTRING_PASSES):
        if (points := _points_in(frame, region)) is None:
            return None
        face = Face(points[:_EYES_AT], points[_EYES_AT:_NOSE_AT], points[_NOSE_AT])
        used, region = region, _region_of(face, outline=points[_NOSE_AT + 1 :])
        if region.matches(used, _CENTRED_TOLERANCE):
            break
    return Fit(face, region)


def _points_in(frame: Frame, region: Region) -> Array | None:
    corner, size = region.centre @ region.axes.T - region.side / 2, np.full(2, region.side)
    eye_distance = region.side / _REGION_OVER_EYE_DISTANCE
    picture = cut_face_box(frame, eye_distance, region.axes, corner, size, (SIDE, SIDE))
    points = mesh_points(brightened_rgb(picture), _USED_POINTS)
    return None if points is None else (corner + points * region.side / SIDE) @ region.axes


def _region_of(face: Face, outline: Array) -> Region:
    levelled = outline @ face.axes.T
    low, high = levelled.min(axis=0), levelled.max(axis=0)
    return Region.around((low + high) / 2 @ face.axes, max(high - low), face.eyes)
