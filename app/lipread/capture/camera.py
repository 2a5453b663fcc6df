"""Cameras, through OpenCV."""

import platform
import threading
import time
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass

import cv2

from lipread.arrays import Array
from lipread.capture.camera_list import back_end, find_camera, list_cameras
from lipread.capture.frame import Frame, refuse_above_8k
from lipread.capture.mjpg import MjpgDecoder
from lipread.errors import SourceError

PREFIX = "camera:"

_MJPG = cv2.VideoWriter.fourcc(*"MJPG")
# Time without a picture before a camera counts as lost. Cameras fail a few reads when they
# change exposure, and many more while the sensor powers up. The values are judgements.
_FRAME_TIMEOUT_SECONDS, _FIRST_FRAME_TIMEOUT_SECONDS = 1.0, 5.0
_RETRY_SECONDS = 0.02  # between failed reads


@dataclass(frozen=True)
class Mode:
    """The picture size and frame rate to ask a camera for. It may give others."""

    width: int = 1280
    height: int = 720
    fps: int = 30


def ask_permission() -> None:
    """On macOS, have the user asked for the camera, and wait for the answer. Raises on a refusal.

    Any thread may call it but Qt's. OpenCV would ask too, but gives up after a tenth of a second.
    """
    if platform.system() != "Darwin":
        return
    import AVFoundation

    device, video = AVFoundation.AVCaptureDevice, AVFoundation.AVMediaTypeVideo
    status = device.authorizationStatusForMediaType_
    if status(video) == AVFoundation.AVAuthorizationStatusNotDetermined:
        answered = threading.Event()
        device.requestAccessForMediaType_completionHandler_(video, lambda _: answered.set())
        answered.wait()
    if status(video) != AVFoundation.AVAuthorizationStatusAuthorized:
        raise SourceError(
            "macOS does not let Lipread use the camera. Allow Lipread, or the terminal that "
            "runs it, in System Settings > Privacy & Security > Camera"
        )


class Camera:
    """A camera by number or by part of its name; with neither, the best one that is attached.

    Its clock runs on across reconnections.
    """

    live = True
    duration: float | None = None

    def __init__(self, which: int | str = "", mode: Mode | None = None) -> None:
        self.name = f"{PREFIX}{which}"
        self.mode = mode or Mode()
        self.epoch = time.perf_counter()
        """The `time.perf_counter()` at which a frame's time is zero."""
        self._which = str(which)
        self._name_in_errors = self.name if self._which else "camera"

    def frames(self) -> Generator[Frame]:
        """Yield frames until the camera is lost, which raises."""
        ask_permission()
        # OpenCV would repeat our error message, in its own words.
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        device = cv2.VideoCapture(self._number(), back_end())
        try:
            if not device.isOpened():
                raise SourceError(
                    f"{self._name_in_errors}: no such camera, or another program is using it, "
                    "or Lipread has no permission"
                )
            self._ask_for_mode(device)
            yield from self._stream(device)
        finally:
            device.release()

    def _number(self) -> int:
        # Names are looked up at each opening, since a replugged camera may get a new number.
        cameras = list_cameras()
        if (number := find_camera(self._which, cameras)) is None:
            attached = ", ".join(cameras.values()) or "none"
            raise SourceError(f"{self._name_in_errors}: no such camera (attached: {attached})")
        return number

    def _ask_for_mode(self, device: cv2.VideoCapture) -> None:
        # Uncompressed, USB 2 carries 720p at only ten frames a second.
        compression = (cv2.CAP_PROP_FOURCC, _MJPG)
        width = (cv2.CAP_PROP_FRAME_WIDTH, self.mode.width)
        height = (cv2.CAP_PROP_FRAME_HEIGHT, self.mode.height)
        rate = (cv2.CAP_PROP_FPS, self.mode.fps)
        if back_end() == cv2.CAP_DSHOW:
            # Each new rate or size reopens the camera, uncompressed.
            settings = rate, width, height, compression
        else:
            # The format decides which sizes there are, and the size which rates.
            settings = compression, width, height, rate
        for setting, value in settings:
            device.set(setting, value)

    def _stream(self, device: cv2.VideoCapture) -> Generator[Frame]:
        make_frame = MjpgDecoder().frame if _leave_undecoded(device) else _decoded_frame
        captured = self.epoch
        deadline = time.perf_counter() + _FIRST_FRAME_TIMEOUT_SECONDS
        while time.perf_counter() < deadline:
            picture = _next_picture(device)
            captured = _capture_time(device, after=captured)
            if picture is None or not (frame := make_frame(captured - self.epoch, picture)):
                time.sleep(_RETRY_SECONDS)
                continue
            refuse_above_8k(self._name_in_errors, *frame.size)
            yield frame
            deadline = time.perf_counter() + _FRAME_TIMEOUT_SECONDS
        raise SourceError(f"{self._name_in_errors}: the camera stopped sending pictures")


def _leave_undecoded(device: cv2.VideoCapture) -> bool:
    """Ask for the camera's own JPEG pictures. Elsewhere than on Linux, the system decodes them."""
    is_mjpg = back_end() == cv2.CAP_V4L2 and device.get(cv2.CAP_PROP_FOURCC) == _MJPG
    return is_mjpg and device.set(cv2.CAP_PROP_CONVERT_RGB, 0)


def _next_picture(device: cv2.VideoCapture) -> Array | None:
    # Not `read`, which ignores a failed `retrieve`: on Windows, it never notices an unplugging.
    with suppress(cv2.error):  # OpenCV's own decoding raises on an empty buffer
        delivered, picture = device.retrieve() if device.grab() else (False, None)
        return picture if delivered else None
    return None


def _decoded_frame(time: float, image: Array) -> Frame:
    return Frame(time, cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if image.ndim == 2 else image)


def _capture_time(device: cv2.VideoCapture, after: float) -> float:
    """The `time.perf_counter()` of the last picture's exposure, or else of its arrival.

    Only Video4Linux tells the former. It keeps frames that waited in step with the sound.
    """
    now = time.perf_counter()
    if back_end() == cv2.CAP_V4L2:
        stamp = device.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if max(after, now - _FRAME_TIMEOUT_SECONDS) < stamp <= now:
            return stamp
    return now
