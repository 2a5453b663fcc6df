"""Checks the user's place, light, distance and frame rate, for the first-start guide."""

from collections import deque
from typing import NamedTuple

import numpy as np

from lipread.capture.frame import Frame
from lipread.tracking.advice import Advice
from lipread.tracking.detector import TrackedFrame

LEAST_CAMERA_FPS = 14
"""Lips are tracked at 15 frames a second, which cameras miss by a little."""
OUTLINE_RADII = 0.3, 0.41
"""Half the width and height of the oval that a face should be in, over the frame's shorter side."""

_FRAMES_TIMED = 20
_LARGEST_FACE = 0.5  # see `TrackedFrame.size`; the chin of a larger one leaves the picture


class Check(NamedTuple):
    name: str
    passed: bool | None
    """None while it cannot be told."""
    remark: str = "Waiting…"


class CameraCheck:
    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=_FRAMES_TIMED)
        self._frame_size = np.ones(2)

    def note_frame(self, frame: Frame) -> None:
        """Give it every frame, on any one thread."""
        self._times.append(frame.time)
        self._frame_size = np.array(frame.size)

    def checks(self, tracked: TrackedFrame | None, advice: Advice | None) -> tuple[Check, ...]:
        """`advice` is the steady one of `Guidance`. With no tracked frame, nothing is known."""
        findings = (
            self._place(tracked, advice) if tracked else None,
            _light(advice) if tracked else None,
            _distance(tracked, advice) if tracked else None,
            self._frame_rate() if tracked else None,
        )
        return tuple(
            Check(name, *finding) if finding else Check(name, None)
            for name, finding in zip(("Face", "Light", "Distance", "Frame rate"), findings)
        )

    def _place(self, tracked: TrackedFrame, advice: Advice | None) -> tuple[bool, str]:
        if advice in (Advice.OUT_OF_FRAME, Advice.TURNED):
            return False, advice.value
        if tracked.face is None:
            return False, Advice.NO_FACE.value
        offset = (tracked.face.nose - self._frame_size / 2) / self._frame_size.min()
        if np.linalg.norm(offset / OUTLINE_RADII) > 1:
            return False, "Move your face into the outline."
        return True, "In the outline"

    def _frame_rate(self) -> tuple[bool, str] | None:
        times = self._times.copy()
        if len(times) < _FRAMES_TIMED:
            return None
        rate = 1 / float(np.median(np.diff(times)))
        if rate < LEAST_CAMERA_FPS:
            return False, "Too slow. Add light, or plug the camera in without a hub."
        return True, "Fast enough"


def _light(advice: Advice | None) -> tuple[bool, str] | None:
    if advice in (Advice.BLACK, Advice.TOO_DARK):
        return False, advice.value
    return None if advice in (Advice.NO_FACE, Advice.OUT_OF_FRAME) else (True, "Bright enough")


def _distance(tracked: TrackedFrame, advice: Advice | None) -> tuple[bool, str] | None:
    if advice is Advice.TOO_FAR:
        return False, advice.value
    if tracked.size > _LARGEST_FACE:
        return False, "Too close. Lean back a little."
    return (True, "Close enough") if tracked.face and advice is None else None
