"""The default tracker: finds the nearest face, then follows it with MediaPipe's mesh."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.lips.face import Face
from lipread.lips.graphs import SIDE, Detector, Mesh
from lipread.lips.patch import cut_box

# Which of the mesh's 478 points are read.
_LIPS = (61, 39, 37, 0, 267, 269, 291, 405, 314, 17, 84, 181, 78, 82, 13, 312, 308, 317, 14, 87)
_EYES, _NOSE = (33, 263), 1
_OUTLINE = (10, 152, 234, 454)  # forehead, chin, cheeks
_WANTED = (*_LIPS, *_EYES, _NOSE, *_OUTLINE)

_PADDING = 1.5  # the mesh was trained on squares this much larger than the face
_SEARCH_EVERY = 0.25  # seconds between searches while nobody is there
_TILES_EVERY = 2.0  # the same for the slow search for small faces
_TILES_ABOVE = 800  # in smaller frames, a face that only tiles would find is too small to read
_LOYALTY = 1.5  # seconds for which a lost speaker's place is kept
_RIVAL_EVERY = 3.0  # seconds between looks for somebody much nearer
_RIVAL_SIZE = 1.6


@dataclass(frozen=True, eq=False)
class _Region:
    """A square around a face, turned with it."""

    centre: Array
    side: float
    axes: Array

    @classmethod
    def around(cls, centre: Array, size: float, eyes: Array) -> "_Region":
        x, y = (eyes[1] - eyes[0]) / max(float(np.linalg.norm(eyes[1] - eyes[0])), 1e-6)
        return cls(centre, _PADDING * size, np.array([[x, y], [-y, x]]))

    def matches(self, other: "_Region", within: float) -> bool:
        """Whether place and size differ by less than this fraction of the side."""
        moved = float(np.linalg.norm(self.centre - other.centre))
        return max(moved, abs(self.side - other.side) / 2) < within * self.side


class MeshTracker:
    def __init__(self) -> None:
        self._detect, self._mesh = Detector(), Mesh()
        self.reset()

    def reset(self) -> None:
        self._region: _Region | None = None
        self._seen = self._searched = self._tiled = -np.inf

    def track(self, frame: Frame) -> Face | None:
        if frame.time - self._seen > _LOYALTY:
            self._region = None
        face = self._follow(frame, self._region) if self._region else None
        if frame.time - self._searched >= (_RIVAL_EVERY if face else _SEARCH_EVERY):
            self._searched = frame.time
            face = self._search(frame, has_speaker=face is not None) or face
        return face

    def _search(self, frame: Frame, has_speaker: bool) -> Face | None:
        speaker = self._region
        if speaker and has_speaker:
            # Only somebody much nearer takes over: the tracked face was a poster or an onlooker.
            if _RIVAL_SIZE * speaker.side > _PADDING * min(frame.image.shape[:2]) / 2:
                return None
            found = [r for r in self._find(frame.image) if r.side > _RIVAL_SIZE * speaker.side]
        else:
            found = self._find(frame.image) or self._find_small(frame)
            if speaker:
                found = [r for r in found if speaker.matches(r, 0.5) or r.side > speaker.side]
        for region in sorted(found, key=lambda region: -region.side):
            if face := self._follow(frame, region):
                return face
        return None

    def _follow(self, frame: Frame, region: _Region) -> Face | None:
        # The mesh is only exact on a well-centred face, and its error would look like speech.
        for _ in range(3):
            points = self._points(frame.image, region)
            if points is None:
                return None
            face = Face(points[:20], points[20:22], points[22])
            outline = points[23:] @ face.axes.T
            low, high = outline.min(axis=0), outline.max(axis=0)
            used = region
            region = _Region.around((low + high) / 2 @ face.axes, max(high - low), face.eyes)
            if region.matches(used, 0.04):
                break
        self._region, self._seen = region, frame.time
        return face

    def _points(self, image: Array, region: _Region) -> Array | None:
        corner = region.centre @ region.axes.T - region.side / 2
        crop = cut_box(image, region.axes, corner, np.full(2, region.side), (SIDE, SIDE))
        points = self._mesh(_brightened_rgb(crop), _WANTED)
        return None if points is None else (corner + points * region.side) @ region.axes

    def _find(self, image: Array, origin: tuple[int, int] = (0, 0)) -> list[_Region]:
        size = np.array(image.shape[1::-1])
        width, height = np.maximum(size * SIDE // size.max(), 1)
        # Shrinking in two steps is several times quicker than averaging every pixel.
        small = cv2.resize(image, (2 * width, 2 * height))
        small = cv2.resize(small, (width, height), interpolation=cv2.INTER_AREA)
        return [
            _Region.around((box[:2] + box[2:] / 2) * size + origin, box[2] * size[0], eyes * size)
            for box, eyes in self._detect(_brightened_rgb(small))
        ]

    def _find_small(self, frame: Frame) -> list[_Region]:
        """Search nine overlapping tiles of half the frame's size."""
        height, width = frame.image.shape[:2]
        if max(height, width) <= _TILES_ABOVE or frame.time - self._tiled < _TILES_EVERY:
            return []
        self._tiled = frame.time
        found = []
        for row, column in product(range(3), repeat=2):
            top, left = row * height // 4, column * width // 4
            tile = frame.image[top : top + height // 2 + 1, left : left + width // 2 + 1]
            found += self._find(tile, (left, top))
        return found


def _brightened_rgb(image: Array) -> Array:
    """Both networks lose their way in a dim picture, so lift one to ordinary brightness."""
    rgb = cv2.cvtColor(image, cv2.COLOR_BGR2RGB)
    gain = 100 / max(float(np.mean(cv2.mean(rgb)[:3])), 10)
    return cv2.convertScaleAbs(rgb, alpha=gain) if gain > 1 else rgb
