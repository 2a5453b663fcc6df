"""One example that a person taught."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from lipread.tracking.utterance import Utterance

NOT_A_COMMAND = ""
"""The label of an example that should be ignored."""
LONGEST_LESSON = 6.0
"""Seconds: a phrase of five, and the breath before it."""


@dataclass(frozen=True, eq=False)
class Lesson:
    label: str
    utterance: Utterance

    @cached_property
    def key(self) -> str:
        """Names the lips alone: teaching the same take again replaces it."""
        return hashlib.sha256(self.utterance.patches.tobytes()).hexdigest()[:32]
