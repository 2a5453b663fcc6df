"""The recogniser's answer."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from lipread.tracking.utterance import Utterance


class Guess(NamedTuple):
    label: str
    confidence: float
    """The probability that this is what was said, rather than another command or none."""


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    """What one utterance was read as.

    Attributes:
        utterance: The lips that were read. Its `start` and `end` are seconds in the source.
        guesses: The likeliest labels of the active vocabulary, best first.
        accepted: Whether the best guess is sure enough to act on.
        votes: Each classifier's own best guess, by the classifier's name.
        taught: Whether the best guess is a command that this person has taught.
        final: False during the closing pause, while the speaker may yet go on.
        rested: For how many seconds before the utterance the lips were seen, and silent.
    """

    utterance: Utterance
    guesses: tuple[Guess, ...]
    accepted: bool
    votes: dict[str, Guess]
    taught: bool = False
    final: bool = True
    rested: float = 0.0

    def __repr__(self) -> str:
        return (
            f"Reading({self.label!r}, confidence={self.confidence:.2f}, accepted={self.accepted}, "
            f"final={self.final}, start={self.utterance.start:.2f}, end={self.utterance.end:.2f})"
        )

    @property
    def label(self) -> str:
        """The best guess, even if it is not accepted."""
        return self.guesses[0].label

    @property
    def confidence(self) -> float:
        """The probability, from 0 to 1, that `label` is what was said."""
        return self.guesses[0].confidence

    def as_json(self, source: str) -> dict[str, Any]:
        """The object that `lipread read --json` prints, with `source` as the input's name."""
        best, *others = (
            {"label": g.label, "confidence": round(g.confidence, 4)} for g in self.guesses
        )
        times = {"start": round(self.utterance.start, 3), "end": round(self.utterance.end, 3)}
        return {
            "source": source,
            **times,
            **best,
            "accepted": self.accepted,
            "alternatives": others,
        }


def nothing_as_json(source: str, reason: str) -> dict[str, Any]:
    """The line for a clip that should have held one utterance, with the same keys."""
    blank = {"start": None, "end": None, "label": None, "confidence": 0.0, "accepted": False}
    return {"source": source, **blank, "alternatives": [], "reason": reason}
