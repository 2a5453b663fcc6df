"""Decides which of a camera's frames are worth their decoding and painting."""

import math

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.thumbnail import has_moved, thumbnail

# These values are judgements, not fits.
_SMOOTH_SECONDS = 0.25  # after the last motion, for which every frame is shown
_AWAKE_SECONDS = 2.0  # after the last face or motion
_GLANCE_INTERVAL_SECONDS = 0.25


class Pacing:
    """Motion is shown in every frame, a still face in the tracked ones, and an empty room in a few.

    It is told on the landmark worker, and asked on the capture thread.
    """

    def __init__(self) -> None:
        self.is_watched = True
        """Clear it while no large view can be seen. Only speech is then shown at all smoothly."""
        self._face_seen_at = self._tracked_at = self._shown_at = -math.inf
        self._moved_at = math.inf  # until the tracker has loaded, nothing is known to be still
        self._is_speaking = False
        self._thumbnail: Array | None = None

    def note_tracked(self, frame: Frame, tracked: TrackedFrame) -> None:
        self._tracked_at, self._is_speaking = frame.time, tracked.speaking
        if tracked.face:
            self._face_seen_at = frame.time
        if self.is_watched or not tracked.face:
            before, self._thumbnail = self._thumbnail, thumbnail(frame)
            if before is None or has_moved(before, self._thumbnail):
                self._moved_at = frame.time

    def should_track(self, time: float) -> bool:
        is_awake = time - max(self._face_seen_at, self._moved_at) < _AWAKE_SECONDS
        return is_awake or time - self._tracked_at >= _GLANCE_INTERVAL_SECONDS

    def should_show(self, time: float, is_tracked: bool) -> bool:
        """Ask once for each frame. One that is tracked has been decoded anyway."""
        if self.is_watched:
            shows = is_tracked or time - self._moved_at < _SMOOTH_SECONDS
        else:
            is_stale = time - self._shown_at >= _GLANCE_INTERVAL_SECONDS
            shows = is_tracked and (self._is_speaking or is_stale)
        if shows:
            self._shown_at = time
        return shows
