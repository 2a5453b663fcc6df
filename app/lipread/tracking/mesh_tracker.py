"""The default tracker: finds the nearest face, then follows it with MediaPipe's mesh."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, product

import cv2
import numpy as np

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.tracking.face import Face, FaceFollower
from lipread.tracking.mediapipe_graphs import SIDE, Detector, Mesh
from lipread.tracking.patch import cut_box

# Which of the mesh's 478 points are read.
_LIPS = (61, 39, 37, 0, 267, 269, 291, 405, 314, 17, 84, 181, 78, 82, 13, 312, 308, 317, 14, 87)
_EYES, _NOSE = (33, 263), 1
_OUTLINE = (10, 152, 234, 454)  # forehead, chin, cheeks
_USED_POINTS = (*_LIPS, *_EYES, _NOSE, *_OUTLINE)
_EYES_AT = len(_LIPS)  # places in `_USED_POINTS`
_NOSE_AT = _EYES_AT + len(_EYES)

_REGION_OVER_FACE = 1.5  # the mesh was trained on squares this much larger than the face

# The values from here on are judgements, not fits.
_SEARCH_INTERVAL_SECONDS = 0.25  # while nobody is there
_TILE_INTERVAL_SECONDS = 2.0  # the same for the slow search, in tiles, for small faces
_TILE_INTERVAL_AFTER_CUT_SECONDS = 0.5  # the least, however many cuts a video has
_MAX_UNTILED_PIXELS = 800  # in such frames, a face that only tiles would find is too small to read
_KEEP_PLACE_SECONDS = 1.5  # for which a lost speaker's place is kept
_NEARER_FACE_INTERVAL_SECONDS = 3.0  # between searches for somebody much nearer
_NEARER_FACE_SIZE_RATIO = 1.6  # how much larger their face must be to take over
# The detector misses faces that fill over half of its view, so it also sees the picture shrunk.
_FULL_ZOOM, _SHRUNK_ZOOM = 1.0, 0.35
_THUMBNAIL_SIZE = (16, 12)
_NEW_SHOT_GREY_LEVELS = 12  # a thumbnail's mean change from one shot to the next
_SAME_FACE_TOLERANCE, _CENTRED_TOLERANCE = 0.5, 0.04  # see `_Region.matches`
_MAX_CENTRING_PASSES = 3
_TARGET_GREY_LEVEL, _MAX_BRIGHTNESS_GAIN = 100, 10


@dataclass(frozen=True, eq=False)
class _Region:
    """A square around a face, turned with it."""

    centre: Array
    side: float
    axes: Array

    @classmethod
    def around(cls, centre: Array, size: float, eyes: Array) -> "_Region":
        x, y = (eyes[1] - eyes[0]) / max(float(np.linalg.norm(eyes[1] - eyes[0])), 1e-6)
        return cls(centre, _REGION_OVER_FACE * size, np.array([[x, y], [-y, x]]))

    def matches(self, other: "_Region", within: float) -> bool:
        """Whether place and size differ by less than this fraction of the side."""
        moved = float(np.linalg.norm(self.centre - other.centre))
        return max(moved, abs(self.side - other.side) / 2) < within * self.side


class MeshTracker:
    """A `Tracker`. The face detector runs only to find a face; the mesh alone then follows it."""

    def __init__(self) -> None:
        self._detect, self._mesh = Detector(), Mesh()
        self.reset()

    def reset(self) -> None:
        self._region: _Region | None = None
        self._last_seen: Frame | None = None
        self._thumbnail: Array | None = None  # of the last frame, if it showed no speaker
        self._searched_at = self._tiled_at = -np.inf
        self._tile_interval = _TILE_INTERVAL_SECONDS
        self._zooms = cycle([_FULL_ZOOM, _SHRUNK_ZOOM])

    def track(self, frame: Frame) -> Face | None:
        was_missing = self._thumbnail is not None  # a gap between frames is not a lost face
        if (
            was_missing
            and self._last_seen
            and frame.time - self._last_seen.time > _KEEP_PLACE_SECONDS
        ):
            self._region = self._last_seen = None
        found = self._follow_speaker(frame) or self._search(frame)
        if found is None:
            return None
        face, self._region = found
        self._last_seen, self._thumbnail = frame, None
        return face

    def find_others(self, frame: Frame, known: Sequence[Face]) -> list[FaceFollower]:
        regions = self._find(frame.image) + self._find_small(frame.image)
        return [
            self._follower(region)
            for region in sorted(regions, key=lambda region: -region.side)
            if not any(face.covers(region.centre) for face in known)
        ]

    def _follower(self, region: _Region) -> FaceFollower:
        def follow(frame: Frame) -> Face | None:
            nonlocal region
            face, region = self._fit(frame, region) or (None, region)
            return face

        return follow

    def _follow_speaker(self, frame: Frame) -> tuple[Face, _Region] | None:
        found = self._fit(frame, self._region) if self._region else None
        return found and (self._much_nearer_face(frame, found[1]) or found)

    def _much_nearer_face(self, frame: Frame, speaker: _Region) -> tuple[Face, _Region] | None:
        """Only somebody much nearer takes over: the tracked face was a poster or an onlooker."""
        least = _NEARER_FACE_SIZE_RATIO * speaker.side
        has_room = least <= _REGION_OVER_FACE * min(frame.image.shape[:2]) / 2
        if not has_room or frame.time - self._searched_at < _NEARER_FACE_INTERVAL_SECONDS:
            return None
        self._searched_at = frame.time
        regions = self._find(frame.image, next(self._zooms))
        return self._fit_nearest(frame, [region for region in regions if region.side > least])

    def _search(self, frame: Frame) -> tuple[Face, _Region] | None:
        """Look at once and at every size when the shot is new. Otherwise look now and then."""
        is_new_shot = self._is_new_shot(frame)
        if not is_new_shot and frame.time - self._searched_at < _SEARCH_INTERVAL_SECONDS:
            return None
        self._searched_at = frame.time
        zooms = (_FULL_ZOOM, _SHRUNK_ZOOM) if is_new_shot else (next(self._zooms),)
        regions = [region for zoom in zooms for region in self._find(frame.image, zoom)]
        if found := self._fit_nearest(frame, self._without_onlookers(regions)):
            return found
        if is_new_shot:
            self._tile_interval = _TILE_INTERVAL_AFTER_CUT_SECONDS
        if frame.time - self._tiled_at < self._tile_interval:
            return None
        self._tiled_at, self._tile_interval = frame.time, _TILE_INTERVAL_SECONDS
        return self._fit_nearest(frame, self._without_onlookers(self._find_small(frame.image)))

    def _is_new_shot(self, frame: Frame) -> bool:
        """Whether this is the first frame, the first without the speaker, or follows a cut."""
        before, self._thumbnail = self._thumbnail, cv2.resize(frame.image, _THUMBNAIL_SIZE)
        return (
            before is None
            or float(cv2.absdiff(before, self._thumbnail).mean()) > _NEW_SHOT_GREY_LEVELS
        )

    def _without_onlookers(self, regions: list[_Region]) -> list[_Region]:
        """Smaller faces that were in view beside a speaker who is now hidden must wait."""
        speaker = self._region
        if not (regions and speaker and self._last_seen):
            return regions
        onlookers = [
            region
            for region in self._find(self._last_seen.image)
            if region.side < speaker.side and not speaker.matches(region, _SAME_FACE_TOLERANCE)
        ]
        return [
            r
            for r in regions
            if not any(onlooker.matches(r, _SAME_FACE_TOLERANCE) for onlooker in onlookers)
        ]

    def _fit_nearest(self, frame: Frame, regions: list[_Region]) -> tuple[Face, _Region] | None:
        """The face in the speaker's place, or else the largest that the mesh confirms."""

        def rank(region: _Region) -> tuple[bool, float]:
            return self._region is not None and self._region.matches(
                region, _SAME_FACE_TOLERANCE
            ), region.side

        fits = (self._fit(frame, region) for region in sorted(regions, key=rank, reverse=True))
        return next(filter(None, fits), None)

    def _fit(self, frame: Frame, region: _Region) -> tuple[Face, _Region] | None:
        """The face in a region, and the region centred on it."""
        # The mesh is only exact on a well-centred face, and its error would look like speech.
        for _ in range(_MAX_CENTRING_PASSES):
            points = self._points(frame.image, region)
            if points is None:
                return None
            face = Face(points[:_EYES_AT], points[_EYES_AT:_NOSE_AT], points[_NOSE_AT])
            outline = points[_NOSE_AT + 1 :] @ face.axes.T
            low, high = outline.min(axis=0), outline.max(axis=0)
            used = region
            region = _Region.around((low + high) / 2 @ face.axes, max(high - low), face.eyes)
            if region.matches(used, _CENTRED_TOLERANCE):
                break
        return face, region

    def _points(self, image: Array, region: _Region) -> Array | None:
        corner = region.centre @ region.axes.T - region.side / 2
        crop = cut_box(image, region.axes, corner, np.full(2, region.side), (SIDE, SIDE))
        points = self._mesh(_brightened_rgb(crop), _USED_POINTS)
        return None if points is None else (corner + points * region.side) @ region.axes

    def _find(
        self, image: Array, zoom: float = _FULL_ZOOM, origin: tuple[int, int] = (0, 0)
    ) -> list[_Region]:
        """The detector's faces in an image whose corner lies at `origin` in the frame."""
        size = np.array(image.shape[1::-1])
        inner = np.maximum(size * round(zoom * SIDE) // size.max(), 1)
        # Shrinking in two steps is several times quicker than averaging every pixel.
        small = cv2.resize(image, tuple(2 * inner))
        small = _brightened_rgb(cv2.resize(small, tuple(inner), interpolation=cv2.INTER_AREA))
        margin = round((1 - zoom) * SIDE / 2)
        view = cv2.copyMakeBorder(small, margin, margin, margin, margin, cv2.BORDER_CONSTANT)
        extent, corner = (inner + 2 * margin) * size / inner, origin - margin * size / inner
        return [
            _Region.around(
                corner + (box[:2] + box[2:] / 2) * extent, box[2] * extent[0], eyes * extent
            )
            for box, eyes in self._detect(view)
        ]

    def _find_small(self, image: Array) -> list[_Region]:
        """Search nine overlapping tiles of half the frame's size."""
        height, width = image.shape[:2]
        if max(height, width) <= _MAX_UNTILED_PIXELS:
            return []
        found = []
        for row, column in product(range(3), repeat=2):
            top, left = row * height // 4, column * width // 4
            tile = image[top : top + height // 2 + 1, left : left + width // 2 + 1]
            found += self._find(tile, origin=(left, top))
        return found


def _brightened_rgb(image: Array) -> Array:
    """Both networks fail on a dim picture, so it is raised to ordinary brightness."""
    rgb = cv2.cvtColor(image, cv2.COLOR_BGR2RGB)
    level = float(np.mean(cv2.mean(rgb)[:3]))
    gain = _TARGET_GREY_LEVEL / max(level, _TARGET_GREY_LEVEL / _MAX_BRIGHTNESS_GAIN)
    return cv2.convertScaleAbs(rgb, alpha=gain) if gain > 1 else rgb
