"""One person in the picture: their lips, frame by frame, and the gate that cuts their speech."""

import cv2

from lipread.capture.frame import Frame
from lipread.tracking.face import Face, FaceFollower
from lipread.tracking.gate import Gate, Segment
from lipread.tracking.patch import Lips, cut_lips

_STILL = 0.1  # change in the patch, relative to its contrast, below which the lips have not moved
_RETRACK = 0.45  # seconds after which even still lips are tracked again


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
        offers = [self.gate.hold_until(frame.time)] if self.lips else []
        offers.append(self.gate.wait_until(frame.time))
        self.face, self.lips = self._track(frame) or (None, None)
        if self.lips:
            offers.append(self.gate.feed(self.lips))
        cuts = list(filter(None, offers))
        if cuts:
            self.spoke_until = cuts[-1].utterance.end
        return cuts

    def _track(self, frame: Frame) -> tuple[Face, Lips] | None:
        # The mesh is nearly all of our cost, and at rest it has nothing to add but jitter.
        is_fresh = self._tracked and frame.time - self._tracked[1].time < _RETRACK
        if self._tracked and is_fresh and not self.gate.moving:
            face, before = self._tracked
            lips = cut_lips(frame, face)
            if _change(before, lips) < _STILL:
                return face, lips
        moved = self._follow(frame)
        self._tracked = (moved, cut_lips(frame, moved)) if moved else None
        return self._tracked


def _change(before: Lips, now: Lips) -> float:
    _, spread = cv2.meanStdDev(cv2.subtract(now.patch, before.patch, dtype=cv2.CV_16S))
    _, contrast = cv2.meanStdDev(before.patch)
    return float(spread[0, 0] / max(contrast[0, 0], 1.0))
