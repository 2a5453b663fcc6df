"""A frame, and what it takes to be a source of them."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Protocol

from lipread.arrays import Array
from lipread.errors import SourceError

LONGEST_SIDE, SHORTEST_SIDE = 8192, 4320


@dataclass(frozen=True, eq=False)
class Frame:
    time: float
    """Seconds since the source began."""
    image: Array
    """(height, width, 3) bytes, blue first as OpenCV has them, upright and not mirrored."""


class Source(Protocol):
    name: str
    live: bool
    """Frames come whether or not anyone keeps up, so late ones may be dropped."""
    duration: float | None
    """Seconds, where known; at the latest once the first frame has been read."""

    def frames(self) -> Generator[Frame, None, None]:
        """Open the source and yield its frames. Closing the generator frees the source."""


def refuse_above_8k(name: str, width: int, height: int) -> None:
    if max(width, height) > LONGEST_SIDE or min(width, height) > SHORTEST_SIDE:
        raise SourceError(
            f"{name}: frames of {width}x{height} are above the limit of 8K "
            f"({LONGEST_SIDE}x{SHORTEST_SIDE})"
        )
