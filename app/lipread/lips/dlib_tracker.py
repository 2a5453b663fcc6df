"""The 3D CNN paper's tracker: dlib's HOG face detector and its 68 points."""

import os
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.errors import ChoiceError
from lipread.lips.face import Face

_MODEL_VARIABLE = "LIPREAD_DLIB_MODEL"
_DEBIAN_MODEL = "/usr/share/dlib/shape_predictor_68_face_landmarks.dat"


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
        grey: Array = cv2.cvtColor(frame.image, cv2.COLOR_BGR2GRAY)
        # The detector misses faces under 80 pixels unless it doubles the picture first.
        boxes = list(self._detect(grey, 0)) or list(self._detect(grey, 1))
        same = [box for box in boxes if self._box is not None and self._box.contains(box.center())]
        self._box = max(same or boxes, key=lambda box: box.area(), default=None)
        if self._box is None:
            return None
        points = np.array([(p.x, p.y) for p in self._predict(grey, self._box).parts()], float)
        return Face(lips=points[48:68], eyes=points[[36, 45]], nose=points[30])
