"""A fake 720p webcam that delivers MJPG. It imports nothing of Lipread's, so a peer can use it."""

import os
import time
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

FPS = 30

_LENGTH_BYTES = 4
# USB webcams send 4:2:2. At this quality a frame of the streams takes about 90 KB.
_ENCODING = (
    *(cv2.IMWRITE_JPEG_QUALITY, 85),
    *(cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_422),
)


def encoded(picture: np.ndarray) -> np.ndarray:
    return cv2.imencode(".jpg", picture, _ENCODING)[1]


def film(pictures: Iterable[np.ndarray], path: Path) -> Path:
    """Each picture is stored as its length and then its JPEG."""
    with path.open("wb") as file:
        for jpeg in map(encoded, pictures):
            file.write(len(jpeg).to_bytes(_LENGTH_BYTES) + jpeg.tobytes())
    return path


class MjpgCapture:
    """Plays a film in a loop, as `cv2.VideoCapture` does a camera through cap_v4l.cpp."""

    def __init__(self, path: Path) -> None:
        # Read as they are needed, the pictures do not count in the memory of what is measured.
        self._file = path.open("rb", buffering=0)
        self._places = []
        while length := int.from_bytes(self._file.read(_LENGTH_BYTES)):
            self._places.append((self._file.seek(length, os.SEEK_CUR) - length, length))
        self._began, self._number, self._decodes = time.perf_counter(), 0, True

    def isOpened(self) -> bool:
        return True

    def set(self, setting: int, value: float) -> bool:
        if setting == cv2.CAP_PROP_CONVERT_RGB:
            self._decodes = bool(value)
        return True

    def get(self, setting: int) -> float:
        stamp = 1000 * (self._began + self._number / FPS)
        return stamp if setting == cv2.CAP_PROP_POS_MSEC else cv2.VideoWriter.fourcc(*"MJPG")

    def grab(self) -> bool:
        # A driver holds a few frames for a reader that is late; older ones are lost.
        elapsed = time.perf_counter() - self._began
        self._number = max(self._number + 1, int(elapsed * FPS) - 3)
        time.sleep(max(self._number / FPS - elapsed, 0))
        return True

    def retrieve(self) -> tuple[bool, np.ndarray]:
        start, length = self._places[self._number % len(self._places)]
        self._file.seek(start)
        buffer = np.frombuffer(self._file.read(length), np.uint8)[None]
        return True, cv2.imdecode(buffer, cv2.IMREAD_COLOR) if self._decodes else buffer

    def read(self) -> tuple[bool, np.ndarray]:
        self.grab()
        return self.retrieve()

    def release(self) -> None:
        self._file.close()
