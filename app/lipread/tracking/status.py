"""The state of a camera or file that the pipeline is reading."""

from dataclasses import dataclass
from enum import Enum, auto

from lipread.tracking.advice import Advice


class State(Enum):
    OPENING = auto()
    RUNNING = auto()
    LOST = auto()
    """A camera is unplugged, busy or sending nothing. The pipeline keeps trying it."""
    ENDED = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Status:
    state: State
    detail: str = ""
    advice: Advice | None = None
    """Once a recording has ended: what most needed changing in it."""
