"""Which cameras are attached, and which of them suits lipreading best."""

import platform
import re
import struct
import sys
from contextlib import suppress
from enum import IntEnum, auto
from itertools import count
from pathlib import Path

import cv2
from cv2_enumerate_cameras import CameraInfo, enumerate_cameras

from lipread.capture.twins import number_twins


class _Kind(IntEnum):
    """In order of preference."""

    BUILT_IN = auto()
    OTHER = auto()
    PHONE_OR_VIRTUAL = auto()
    INFRARED_OR_FACING_AWAY = auto()


# The first that matches decides: an "Integrated IR Camera" is infrared before it is built in.
_KINDS_BY_NAME = {
    _Kind.INFRARED_OR_FACING_AWAY: r"\b(ir|infrared|depth|rear|desk view)\b",
    _Kind.PHONE_OR_VIRTUAL: r"iphone|ipad|droidcam|virtual|loopback|dummy|\bobs\b",
    _Kind.BUILT_IN: r"integrated|built-?in|internal|facetime|macbook|imac|front|user.?facing",
}

# From Linux's videodev2.h. Of `struct v4l2_fmtdesc`, only index, type and pixelformat are used.
_VIDIOC_ENUM_FMT, _VIDEO_CAPTURE = 0xC0405602, 1
_FORMAT_DESCRIPTION = struct.Struct("II36x4s16x")
_GREY_FORMATS = {b"GREY", b"Y8I ", b"Y10 ", b"Y12 ", b"Y12I", b"Y16 ", b"Z16 "}


def back_end() -> int:
    """OpenCV's interface to this system's cameras. Their numbers differ between interfaces."""
    # Windows' default, Media Foundation, can take twelve seconds to open a camera.
    by_system = {"Windows": cv2.CAP_DSHOW, "Darwin": cv2.CAP_AVFOUNDATION}
    return by_system.get(platform.system(), cv2.CAP_V4L2)


def list_cameras() -> dict[int, str]:
    """The attached cameras' names by number, the best first. Starts none of them.

    No two names are alike: the second camera of a model is "Name (2)".
    """
    cameras = sorted(enumerate_cameras(back_end()), key=lambda each: (_kind(each), each.index))
    return number_twins((camera.index, camera.name or "Camera") for camera in cameras)


def find_camera(which: str, cameras: dict[int, str]) -> int | None:
    """The number meant by a number, a name or part of one. With no name, it is the best camera."""
    if re.fullmatch(r"\d{1,3}", which):
        return int(which)
    if not which:
        return next(iter(cameras), 0)  # a camera may open although it is not listed
    matches = [number for number, name in cameras.items() if which.casefold() in name.casefold()]
    exact = [number for number in matches if len(cameras[number]) == len(which)]
    return next(iter(exact or matches), None)


def _kind(camera: CameraInfo) -> _Kind:
    description = str(camera.name)
    if camera.backend == cv2.CAP_AVFOUNDATION:
        description += f" {_apple_model(str(camera.path))}"
    elif camera.backend == cv2.CAP_V4L2:
        # Linux cuts names at 31 characters, so that a laptop's two sensors may share theirs.
        formats = _pixel_formats(str(camera.path))
        if formats and formats <= _GREY_FORMATS:
            return _Kind.INFRARED_OR_FACING_AWAY
    matches = (k for k, words in _KINDS_BY_NAME.items() if re.search(words, description, re.I))
    return next(matches, _Kind.OTHER)


def _apple_model(unique_id: str) -> str:
    """Such as "iPhone15,2". A phone's camera is named after whatever its owner calls the phone."""
    from AVFoundation import AVCaptureDevice

    device = AVCaptureDevice.deviceWithUniqueID_(unique_id)
    return device.modelID() if device else ""


def _pixel_formats(node: str) -> set[bytes]:
    """What a Video4Linux device can send. Empty if it cannot be queried."""
    formats = set()
    if sys.platform != "win32":
        import fcntl

        # The driver ends its list with an error.
        with suppress(OSError), Path(node).open("rb", buffering=0) as device:
            for index in count():
                request = _FORMAT_DESCRIPTION.pack(index, _VIDEO_CAPTURE, b"")
                answer = fcntl.ioctl(device, _VIDIOC_ENUM_FMT, request)
                formats.add(_FORMAT_DESCRIPTION.unpack(answer)[-1])
    return formats
