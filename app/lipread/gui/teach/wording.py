"""How the Teach page words times and lists of commands."""

from collections.abc import Sequence

from lipread.gui.widgets.controls import capitalised
from lipread.plurals import counted
from lipread.teaching.enrolment import SECONDS_PER_TAKE

_NAMED_COMMANDS = 3  # more would crowd a sentence
_ROUNDED_TO = 5  # seconds


def time_needed(takes: int, extra_seconds: float = 0) -> str:
    """Such as "about 15 seconds"."""
    seconds = max(round((takes * SECONDS_PER_TAKE + extra_seconds) / _ROUNDED_TO), 1) * _ROUNDED_TO
    if seconds < 60:
        return f"about {seconds} seconds"
    return f"about {counted(round(seconds / 60), 'minute')}"


def quoted(labels: Sequence[str]) -> str:
    """Such as “Next”, “Stop” and “Web”."""
    names = [f"“{capitalised(label)}”" for label in labels[:_NAMED_COMMANDS]]
    if len(labels) > _NAMED_COMMANDS:
        names.append(f"{len(labels) - _NAMED_COMMANDS} more")
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
