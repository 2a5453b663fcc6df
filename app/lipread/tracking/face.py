"""A face's landmarks, and the protocol of the trackers that find them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from lipread.arrays import Array
from lipread.capture.frame import Frame


@dataclass(frozen=True, eq=False)
class Face:
    """Points are (x, y) in the frame's pixels, with (0, 0) at the first pixel's centre."""

    lips: Array
    """(20, 2), in the order given in `features.sif`."""
    eyes: Array
    """(2, 2): the eyes' outer corners, the picture's left first."""
    nose: Array
    """(2,): its tip."""

    @cached_property
    def eye_distance(self) -> float:
        """The face's scale in pixels; a face is about 1.55 times as wide."""
        return max(math.dist(*self.eyes.tolist()), 1.0)

    @cached_property
    def axes(self) -> Array:
        """Rows: unit vectors along the eyes and down the face. `points @ axes.T` levels a head."""
        return axes_along(*self.eyes)

    @cached_property
    def shape(self) -> Array:
        """The lips levelled and centred, in eye distances: the same near or far, tilted or not."""
        return (self.lips - self.lips.mean(axis=0)) @ self.axes.T / self.eye_distance

    @property
    def turn(self) -> float:
        """How far the nose is off the face's middle, in eye distances: 0.3 is about 35 degrees."""
        return float((self.nose - self.eyes.mean(axis=0)) @ self.axes[0]) / self.eye_distance

    def covers(self, point: Array) -> bool:
        """Whether a point lies on this face, so that no other face can have its middle there."""
        return float(np.linalg.norm(point - self.nose)) < self.eye_distance


def axes_along(left: Array, right: Array) -> Array:
    """Rows: the unit vector from one point to the other, and that turned a quarter clockwise."""
    angle = math.atan2(right[1] - left[1], right[0] - left[0])
    x, y = math.cos(angle), math.sin(angle)
    return np.array([[x, y], [-y, x]])


type FaceFollower = Callable[[Frame], Face | None]
"""Finds one and the same face in frame after frame."""


class Tracker(Protocol):
    def track(self, frame: Frame) -> Face | None:
        """Find the speaker: the nearest face at first, and then the same one."""

    def find_others(self, frame: Frame, known: Sequence[Face]) -> list[FaceFollower]:
        """A follower for each face in the frame besides the known ones."""

    def reset(self) -> None:
        """Forget the speaker, so that nothing carries over into another clip."""
