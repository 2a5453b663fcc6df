"""One labelled recording."""

from dataclasses import dataclass

from lipread.tracking.utterance import Utterance


@dataclass(frozen=True, eq=False)
class Take:
    speaker: str
    label: str
    number: int
    """Which of this speaker's takes of this label, from 1."""
    utterance: Utterance
