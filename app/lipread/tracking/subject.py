"""One person in the picture: their lips, frame by frame, and the gate that cuts their speech."""

import cv2

from lipread.capture.frame import Frame
from lipread.tracking.face import Face, FaceFollower
from lipread.tracking.gate import Gate, Segment
from lipread.tracking.patch import Lips, cut_lips

# Both are judgements, not fits.
_MAX_STILL_CHANGE = 0.1  # in the patch, relative to its contrast: below it the lips have not moved
_RETRACK_SECONDS = 0.45  # after this long, even still lips are tracked again


class Subject:
    def __init__(self, follow: FaceFollower, gate: Gate) -> None:
        self.gate = gate
        self.face: Face | None = None
        self.lips: Lips | None = None
        """Both are those of the last frame, and None if the face was not in it."""
        self.spoke_until = float("-inf")
        """When the last utterance ended."""
        self._follow = follow
        self._tracked: tuple[Face, Lips] | None = None

    def feed(self, frame: Frame) -> list[Segment]:
        results = [self.gate.hold_until(frame.time)] if self.lips else []
        results.append(self.gate.wait_until(frame.time))
        self.face, self.lips = self._track(frame) or (None, None)
        if self.lips:
            results.append(self.gate.feed(self.lips))
        segments = list(filter(None, results))
        if segments:
            self.spoke_until = segments[-1].utterance.end
        return segments

    def _track(self, frame: Frame) -> tuple[Face, Lips] | None:
        # Tracking takes nearly all of the CPU time, and at rest it has nothing to add but jitter.
        is_fresh = self._tracked and frame.time - self._tracked[1].time < _RETRACK_SECONDS
        if self._tracked and is_fresh and not self.gate.moving:
            face, before = self._tracked
            lips = cut_lips(frame, face)
            if _relative_change(before, lips) < _MAX_STILL_CHANGE:
                return face, lips
        moved = self._follow(frame)
        self._tracked = (moved, cut_lips(frame, moved)) if moved else None
        return self._tracked


def _relative_change(before: Lips, now: Lips) -> float:
    """How much the patch has changed, apart from its brightness, over its contrast."""
    _, spread = cv2.meanStdDev(cv2.subtract(now.patch, before.patch, dtype=cv2.CV_16S))
    _, contrast = cv2.meanStdDev(before.patch)
    return float(spread[0, 0] / max(contrast[0, 0], 1.0))
