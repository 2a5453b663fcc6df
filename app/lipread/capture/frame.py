"""A timed picture, and the protocol of the sources that yield them."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from lipread.arrays import Array
from lipread.errors import SourceError

_MAX_LONG_SIDE, _MAX_SHORT_SIDE = 8192, 4320  # pixels of 8K video


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture of a video or camera.

    Attributes:
        time: Seconds since the source began.
        image: (height, width, 3) bytes, blue first as OpenCV has them, upright and not mirrored.
    """

    time: float
    image: Array

    @property
    def size(self) -> tuple[int, int]:
        """Width and height. Asking for them never decodes a camera's picture."""
        return self.image.shape[1], self.image.shape[0]

    @property
    def is_damaged(self) -> bool:
        """Whether the camera's picture could not be decoded, so that `image` repeats another."""
        return False

    def draft(self, most_shrinkage: float) -> tuple[Array, int]:
        """The picture, shrunk if that makes it cheaper to get, and by what factor it was."""
        return self.image, 1


class Source(Protocol):
    """A camera, a video, a folder of pictures or the synthetic speaker."""

    name: str
    live: bool
    """Frames come whether or not anyone keeps up, so late ones may be dropped."""
    duration: float | None
    """Seconds, where known; at the latest once the first frame has been read."""

    def frames(self) -> Generator[Frame]:
        """Open the source and yield its frames. Closing the generator frees the source.

        Raises `SourceError` if it does not open, or is damaged or lost.
        """


@runtime_checkable
class Seekable(Protocol):
    """A source that can leave out its beginning."""

    def frames_from(self, start: float) -> Generator[Frame]:
        """Like `frames`, with the same times, but most frames before `start` may be missing."""


def refuse_above_8k(name: str, width: int, height: int) -> None:
    if max(width, height) > _MAX_LONG_SIDE or min(width, height) > _MAX_SHORT_SIDE:
        raise SourceError(
            f"{name}: frames of {width}x{height} are above the limit of 8K "
            f"({_MAX_LONG_SIDE}x{_MAX_SHORT_SIDE})"
        )
