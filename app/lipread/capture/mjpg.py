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
        self._last_good: Array | None = None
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
        self._last_good, self._size, self._is_sound = image, frame.size, True
        return frame

    def note_full_size_needed(self, time: float) -> None:
        self._full_size_until = time + _FULL_SIZE_SECONDS

    def is_full_size_needed(self, time: float) -> bool:
        return time < self._full_size_until

    def decode(self, jpeg: Array, flags: int, size: tuple[int, int]) -> Array:
        """A damaged picture has been handed out already, so the last good one stands in for it."""
        image = _decode(jpeg, flags)
        if image is not None and image.shape[1::-1] == size:
            self._last_good = image
            return image
        assert self._last_good is not None
        self._is_sound = False
        return cv2.resize(self._last_good, size)


class _JpegFrame(Frame):
    def __init__(
        self, time: float, jpeg: Array, size: tuple[int, int], decoder: MjpgDecoder
    ) -> None:
        vars(self)["time"] = time  # a frame is frozen
        self._jpeg, self._size, self._decoder = jpeg, size, decoder
        self._pictures: dict[int, Array] = {}
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[type[Frame], tuple[float, Array]]:
        return Frame, (self.time, self.image)  # a copy, or one sent to another process, is plain

    @property
    def size(self) -> tuple[int, int]:
        return self._size

    @property
    def image(self) -> Array:
        return self.draft(1)[0]

    def draft(self, most_shrinkage: float) -> tuple[Array, int]:
        if most_shrinkage < 2:
            self._decoder.note_full_size_needed(self.time)
        shrinkage = 1 if self._decoder.is_full_size_needed(self.time) else 2
        with self._lock:
            if shrinkage not in self._pictures:
                flags = cv2.IMREAD_COLOR if shrinkage == 1 else cv2.IMREAD_REDUCED_COLOR_2
                width, height = (math.ceil(side / shrinkage) for side in self._size)
                self._pictures[shrinkage] = self._decoder.decode(self._jpeg, flags, (width, height))
            return self._pictures[shrinkage], shrinkage


def _decode(jpeg: Array, flags: int) -> Array | None:
    with suppress(cv2.error):  # it raises on an empty buffer
        return cv2.imdecode(jpeg, flags)
    return None
