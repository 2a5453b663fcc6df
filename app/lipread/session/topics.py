"""What a session announces to the window."""

from collections.abc import Callable
from enum import Enum, auto


class Topic(Enum):
    """Each is announced with the value that its docstring names."""

    FRAME = auto()
    """A `Frame` to show. A busy window is not sent every one."""
    TRACKED = auto()
    """A `TrackedFrame`."""
    READING = auto()
    """A `Reading`, provisional or final."""
    STATUS = auto()
    """The source's `Status`."""
    PAUSED = auto()
    """Whether the source is paused."""
    READER = auto()
    """The `Reader` that has just taken over."""
    SETTINGS = auto()
    """The new `Settings`."""
    LESSONS = auto()
    """The `LessonBook`, after its profile or its lessons changed."""
    HISTORY = auto()
    """The `Entry` that was added to the history, or that a replay has read again."""
    MODE_ENTERED = auto()
    """The `Mode` that has just begun."""
    MODE_CHANGED = auto()
    """A `Mode` whose view should be refreshed."""
    NOTICE = auto()
    """A sentence to show for a moment."""
    FAULTS = auto()
    """A list of sentences that the user must acknowledge."""


type Listener = Callable[[Topic, object], None]
