"""A camera's JPEG pictures, decoded only when somebody looks, and only as finely as they need.

Decoding every picture in full would cost more than tracking and reading together.
"""

import math
import threading
from contextlib import suppress

import cv2

from lipread.arrays import Array
from lipread.capture.frame import Frame

# After one picture was needed in full, the next are decoded in full for everyone. Otherwise each
# would be decoded twice: at half size for one user, and then in full for the other.
_FULL_SIZE_SECONDS = 1.0


class MjpgDecoder:
    """Makes the frames of one stream. Any thread may look at them."""

    def __init__(self) -> None:
        self._last_good: Frame | None = None
        self._size = 0, 0
        self._is_sound = False
        self._full_size_until = -math.inf

    def frame(self, time: float, jpeg: Array) -> Frame | None:
        """None if the picture is found to be damaged.

        The first is decoded at once, and so is the next after a damaged one. A camera that sends
        nothing but damage therefore gives no frames, and counts as lost.
        """
        if self._is_sound:
            return _JpegFrame(time, jpeg, self._size, self)
        if (image := _decode(jpeg, cv2.IMREAD_COLOR)) is None:
            return None
        frame = Frame(time, image)
        self._last_good, self._size, self._is_sound = frame, frame.size, True
        return frame

    def note_full_size_needed(self, time: float) -> None:
        self._full_size_until = time + _FULL_SIZE_SECONDS

    def is_full_size_needed(self, time: float) -> bool:
        return time < self._full_size_until

    def decode(self, time: float, jpeg: Array, flags: int, size: tuple[int, int]) -> Array | None:
        """None if the picture is damaged, or the camera has changed its size."""
        image = _decode(jpeg, flags)
        if image is None or image.shape[1::-1] != size:
            self._is_sound = False
            return None
        if self._last_good and time > self._last_good.time:  # a recording is decoded late
            self._last_good = Frame(time, image)
        return image

    def stand_in(self, size: tuple[int, int]) -> Array:
        """The latest good picture, for a frame that was handed out before its damage was known."""
        assert self._last_good is not None
        return cv2.resize(self._last_good.image, size)


class _JpegFrame(Frame):
    def __init__(
        self, time: float, jpeg: Array, size: tuple[int, int], decoder: MjpgDecoder
    ) -> None:
        vars(self)["time"] = time  # a frame is frozen
        self._jpeg, self._size, self._decoder = jpeg, size, decoder
        self._pictures: dict[int, Array] = {}
        self._lock, self._is_damaged = threading.Lock(), False

    def __reduce__(self) -> tuple[type[Frame], tuple[float, Array]]:
        return Frame, (self.time, self.image)  # a copy, or one sent to another process, is plain

    @property
    def size(self) -> tuple[int, int]:
        return self._size

    @property
    def image(self) -> Array:
        return self.draft(1)[0]

    @property
    def is_damaged(self) -> bool:
        self.draft(1)  # only decoding tells
        return self._is_damaged

    def draft(self, most_shrinkage: float) -> tuple[Array, int]:
        if most_shrinkage < 2:
            self._decoder.note_full_size_needed(self.time)
        shrinkage = 1 if self._decoder.is_full_size_needed(self.time) else 2
        with self._lock:
            if shrinkage not in self._pictures:
                self._pictures[shrinkage] = self._decoded(shrinkage)
            return self._pictures[shrinkage], shrinkage

    def _decoded(self, shrinkage: int) -> Array:
        flags = cv2.IMREAD_COLOR if shrinkage == 1 else cv2.IMREAD_REDUCED_COLOR_2
        width, height = (math.ceil(side / shrinkage) for side in self._size)
        image = self._decoder.decode(self.time, self._jpeg, flags, (width, height))
        self._is_damaged = image is None
        return self._decoder.stand_in((width, height)) if image is None else image


def _decode(jpeg: Array, flags: int) -> Array | None:
    with suppress(cv2.error):  # it raises on an empty buffer
        return cv2.imdecode(jpeg, flags)
    return None
