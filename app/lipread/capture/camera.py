"""Cameras, through OpenCV."""

import os
import sys
import time
from collections.abc import Generator
from dataclasses import dataclass

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from lipread.capture.frame import Frame, refuse_above_8k
from lipread.errors import SourceError

PREFIX = "camera:"

# Windows' default back end, Media Foundation, can take twelve seconds to open a camera.
_BACK_END = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
# Cameras fail a few reads while they start or change exposure.
_PATIENCE = 1.0


@dataclass(frozen=True)
class Mode:
    width: int = 1280
    height: int = 720
    fps: int = 30


def list_cameras() -> dict[int, str]:
    """The attached cameras' names by number. Opens none of them."""
    return {camera.index: camera.name for camera in enumerate_cameras(_BACK_END)}


def ask_permission() -> None:
    """Call from the main thread before any capture thread starts: macOS asks nowhere else."""
    if sys.platform == "darwin":
        cv2.VideoCapture(0, _BACK_END).release()
        os.environ["OPENCV_AVFOUNDATION_SKIP_AUTH"] = "1"


class Camera:
    """A camera by number, or by part of its name. Its clock runs on across reconnections."""

    live = True
    duration: float | None = None

    def __init__(self, which: int | str = 0, mode: Mode | None = None) -> None:
        self.name = f"{PREFIX}{which}"
        self.mode = mode or Mode()
        self.epoch = time.perf_counter()
        """The `time.perf_counter()` at which a frame's time is zero."""
        self._which = str(which)

    def frames(self) -> Generator[Frame, None, None]:
        """Yield frames until the camera is lost, which raises."""
        cv2.setLogLevel(0)  # OpenCV would repeat our error message, in its own words
        device = cv2.VideoCapture(self._number(), _BACK_END)
        try:
            if not device.isOpened():
                raise SourceError(
                    f"{self.name}: no such camera, or another program is using it, "
                    "or Lipread has no permission"
                )
            self._ask_for_mode(device)
            last_seen = time.perf_counter()
            while time.perf_counter() - last_seen < _PATIENCE:
                delivered, image = device.read()
                if delivered:
                    refuse_above_8k(self.name, image.shape[1], image.shape[0])
                    yield Frame(time.perf_counter() - self.epoch, image)
                    last_seen = time.perf_counter()
                else:
                    time.sleep(0.02)
            raise SourceError(f"{self.name}: the camera stopped sending pictures")
        finally:
            device.release()

    def _number(self) -> int:
        # Names are looked up at each opening, since a replugged camera may get a new number.
        if self._which.isdecimal() and len(self._which) < 4:
            return int(self._which)
        cameras = list_cameras()
        for number, name in cameras.items():
            if self._which.casefold() in name.casefold():
                return number
        attached = ", ".join(cameras.values()) or "none"
        raise SourceError(f"{self.name}: no such camera (attached: {attached})")

    def _ask_for_mode(self, device: cv2.VideoCapture) -> None:
        # Uncompressed, USB 2 carries 720p at only ten frames a second.
        device.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        device.set(cv2.CAP_PROP_FRAME_WIDTH, self.mode.width)
        device.set(cv2.CAP_PROP_FRAME_HEIGHT, self.mode.height)
        device.set(cv2.CAP_PROP_FPS, self.mode.fps)
