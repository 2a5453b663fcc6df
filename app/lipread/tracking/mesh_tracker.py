"""The default tracker: finds the nearest face, then follows it with MediaPipe's mesh."""

from collections.abc import Sequence
from itertools import cycle, product

import cv2
import numpy as np

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.tracking.face import Face, FaceFollower
from lipread.tracking.face_networks import SIDE, brightened_rgb, detect_faces, load_networks
from lipread.tracking.mesh_fitting import Fit, Region, fit_mesh
from lipread.tracking.thumbnail import has_moved, is_new_shot, thumbnail

# These values are judgements, not fits.
_SEARCH_INTERVAL_SECONDS = 0.25  # while nobody is there
_TILE_INTERVAL_SECONDS = 2.0  # the same for the slow search, in tiles, for small faces
_TILE_INTERVAL_WHEN_STILL_SECONDS = 10.0  # while nothing has moved since the last such search
_TILE_INTERVAL_AFTER_CUT_SECONDS = 0.5  # the least, however many cuts a video has
_MAX_UNTILED_PIXELS = 800  # in such frames, a face that only tiles would find is too small to read
_KEEP_PLACE_SECONDS = 1.5  # for which a lost speaker's place is kept
_NEARER_FACE_INTERVAL_SECONDS = 3.0  # between searches for somebody much nearer
_NEARER_FACE_SIZE_RATIO = 1.6  # how much larger their face must be to take over
# The detector misses faces that fill over half of its view, so it also sees the picture shrunk.
_FULL_ZOOM, _SHRUNK_ZOOM = 1.0, 0.35
_SAME_FACE_TOLERANCE = 0.5  # see `Region.matches`


class MeshTracker:
    """A `Tracker`. The face detector runs only to find a face; the mesh alone then follows it."""

    def __init__(self) -> None:
        load_networks()
        self.reset()

    def reset(self) -> None:
        self._speaker: Region | None = None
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
            self._speaker = self._last_seen = None
        found = self._follow_speaker(frame) or self._search(frame)
        if found is None:
            return None
        self._speaker, self._last_seen, self._thumbnail = found.region, frame, None
        return found.face

    def find_others(self, frame: Frame, known: Sequence[Face]) -> list[FaceFollower]:
        regions = self._find(frame) + self._find_small(frame)
        return [
            self._follower(region)
            for region in sorted(regions, key=lambda region: -region.side)
            if not any(face.covers(region.centre) for face in known)
        ]

    def _follower(self, region: Region) -> FaceFollower:
        def follow(frame: Frame) -> Face | None:
            nonlocal region
            face, region = fit_mesh(frame, region) or (None, region)
            return face

        return follow

    def _follow_speaker(self, frame: Frame) -> Fit | None:
        found = fit_mesh(frame, self._speaker) if self._speaker else None
        return found and (self._much_nearer_face(frame, found.region) or found)

    def _much_nearer_face(self, frame: Frame, speaker: Region) -> Fit | None:
        """Only somebody much nearer takes over: the tracked face was a poster or an onlooker."""
        least = _NEARER_FACE_SIZE_RATIO * speaker.side
        has_room = _NEARER_FACE_SIZE_RATIO * speaker.face_size <= min(frame.size) / 2
        if not has_room or frame.time - self._searched_at < _NEARER_FACE_INTERVAL_SECONDS:
            return None
        self._searched_at = frame.time
        regions = self._find(frame, next(self._zooms))
        return self._fit_nearest(frame, [region for region in regions if region.side > least])

    def _search(self, frame: Frame) -> Fit | None:
        """Look at once and at every size when the shot is new. Otherwise look now and then."""
        before, self._thumbnail = self._thumbnail, thumbnail(frame)
        is_new = before is None or is_new_shot(before, self._thumbnail)
        if is_new:
            self._tile_interval = _TILE_INTERVAL_AFTER_CUT_SECONDS
        elif before is not None and has_moved(before, self._thumbnail):
            self._tile_interval = min(self._tile_interval, _TILE_INTERVAL_SECONDS)
        if not is_new and frame.time - self._searched_at < _SEARCH_INTERVAL_SECONDS:
            return None
        self._searched_at = frame.time
        zooms = (_FULL_ZOOM, _SHRUNK_ZOOM) if is_new else (next(self._zooms),)
        regions = [region for zoom in zooms for region in self._find(frame, zoom)]
        if found := self._fit_nearest(frame, self._without_onlookers(regions)):
            return found
        if frame.time - self._tiled_at < self._tile_interval:
            return None
        self._tiled_at, self._tile_interval = frame.time, _TILE_INTERVAL_WHEN_STILL_SECONDS
        return self._fit_nearest(frame, self._without_onlookers(self._find_small(frame)))

    def _without_onlookers(self, regions: list[Region]) -> list[Region]:
        """Smaller faces that were in view beside a speaker who is now hidden must wait."""
        speaker = self._speaker
        if not (regions and speaker and self._last_seen):
            return regions
        onlookers = [
            region
            for region in self._find(self._last_seen)
            if region.side < speaker.side and not speaker.matches(region, _SAME_FACE_TOLERANCE)
        ]
        return [
            r
            for r in regions
            if not any(onlooker.matches(r, _SAME_FACE_TOLERANCE) for onlooker in onlookers)
        ]

    def _fit_nearest(self, frame: Frame, regions: list[Region]) -> Fit | None:
        """The face in the speaker's place, or else the largest that the mesh confirms."""

        def rank(region: Region) -> tuple[bool, float]:
            is_in_place = self._speaker and self._speaker.matches(region, _SAME_FACE_TOLERANCE)
            return bool(is_in_place), region.side

        ranked = sorted(regions, key=rank, reverse=True)
        fits = (fit_mesh(frame, region) for region in ranked)
        return next(filter(None, fits), None)

    def _find(self, frame: Frame, zoom: float = _FULL_ZOOM) -> list[Region]:
        picture, shrinkage = frame.draft(max(frame.size) / SIDE)
        return self._find_in(picture, shrinkage, zoom)

    def _find_in(
        self, image: Array, shrinkage: int, zoom: float, origin: tuple[int, int] = (0, 0)
    ) -> list[Region]:
        """The detector's faces in a part of a frame's draft, whose corner lies at `origin`."""
        size = np.array(image.shape[1::-1])
        inner = np.maximum(size * round(zoom * SIDE) // size.max(), 1)
        # Shrinking in two steps is several times quicker than averaging every pixel.
        small = cv2.resize(image, tuple(2 * inner))
        small = brightened_rgb(cv2.resize(small, tuple(inner), interpolation=cv2.INTER_AREA))
        (left, top), (right, bottom) = (SIDE - inner) // 2, (SIDE - inner + 1) // 2
        view = cv2.copyMakeBorder(small, top, bottom, left, right, cv2.BORDER_CONSTANT)
        scale = shrinkage * size / inner
        corner = np.multiply(origin, shrinkage) - scale * (left, top)
        return [
            Region.around(corner + centre * scale, width * scale[0], eyes * scale)
            for centre, width, eyes in detect_faces(view)
        ]

    def _find_small(self, frame: Frame) -> list[Region]:
        """Search nine overlapping tiles of half the frame's size."""
        if max(frame.size) <= _MAX_UNTILED_PIXELS:
            return []
        picture, shrinkage = frame.draft(max(frame.size) / 2 / SIDE)
        height, width = picture.shape[:2]
        found = []
        for row, column in product(range(3), repeat=2):
            top, left = row * height // 4, column * width // 4
            tile = picture[top : top + height // 2 + 1, left : left + width // 2 + 1]
            found += self._find_in(tile, shrinkage, _FULL_ZOOM, (left, top))
        return found
