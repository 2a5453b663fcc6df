"""The 3D CNN paper's tracker: dlib's HOG face detector and its 68 points."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.errors import ChoiceError
from lipread.tracking.face import Face, FaceFollower

_MODEL_VARIABLE = "LIPREAD_DLIB_MODEL"
_DEBIAN_MODEL = "/usr/share/dlib/shape_predictor_68_face_landmarks.dat"
# Places among dlib's 68 points.
_LIPS, _OUTER_EYE_CORNERS, _NOSE_TIP = slice(48, 68), [36, 45], 30


class DlibTracker:
    def __init__(self) -> None:
        try:
            import dlib
        except ImportError as error:
            raise ChoiceError("The dlib tracker needs dlib: pip install dlib-bin") from error
        model = Path(os.environ.get(_MODEL_VARIABLE, _DEBIAN_MODEL))
        try:
            self._predict = dlib.shape_predictor(str(model))
        except RuntimeError as error:
            raise ChoiceError(
                f"The dlib tracker cannot read {model}. On Debian: apt install libdlib-data. "
                f"Elsewhere, set {_MODEL_VARIABLE} to dlib's {Path(_DEBIAN_MODEL).name}."
            ) from error
        self._detect = dlib.get_frontal_face_detector()
        self.reset()

    def reset(self) -> None:
        self._box: Any = None

    def track(self, frame: Frame) -> Face | None:
        boxes = self._boxes(frame)
        self._box = _largest(_centred_in(self._box, boxes) or boxes)
        return self._face(frame, self._box)

    def find_others(self, frame: Frame, known: Sequence[Face]) -> list[FaceFollower]:
        return [
            self._follower(box)
            for box in self._boxes(frame)
            if not any(face.covers(np.array([box.center().x, box.center().y])) for face in known)
        ]

    def _follower(self, box: Any) -> FaceFollower:
        def follow(frame: Frame) -> Face | None:
            nonlocal box
            box = _largest(_centred_in(box, self._boxes(frame)))
            return self._face(frame, box)

        return follow

    def _boxes(self, frame: Frame) -> list[Any]:
        # The detector misses faces under 80 pixels unless it doubles the picture first.
        grey = _grey(frame)
        return list(self._detect(grey, 0)) or list(self._detect(grey, 1))

    def _face(self, frame: Frame, box: Any) -> Face | None:
        if box is None:
            return None
        points = np.array([(p.x, p.y) for p in self._predict(_grey(frame), box).parts()], float)
        return Face(lips=points[_LIPS], eyes=points[_OUTER_EYE_CORNERS], nose=points[_NOSE_TIP])


def _grey(frame: Frame) -> Array:
    return cv2.cvtColor(frame.image, cv2.COLOR_BGR2GRAY)


def _centred_in(place: Any, boxes: list[Any]) -> list[Any]:
    return [box for box in boxes if place is not None and place.contains(box.center())]


def _largest(boxes: list[Any]) -> Any:
    return max(boxes, key=lambda box: box.area(), default=None)
