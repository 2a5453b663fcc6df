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
    utterance: Utterance
    guesses: tuple[Guess, ...]
    """The likeliest labels of the active vocabulary, best first."""
    accepted: bool
    """Whether the best guess is sure enough to act on."""
    votes: dict[str, Guess]
    """Each member's own best guess."""
    taught: bool = False
    """Whether the best guess is a command that this person has taught."""
    final: bool = True
    """False during the closing pause, while the speaker may yet go on."""
    rested: float = 0.0
    """For how many seconds before it the lips were seen, and silent."""

    def __repr__(self) -> str:
        return (
            f"Reading({self.label!r}, confidence={self.confidence:.2f}, accepted={self.accepted}, "
            f"final={self.final}, start={self.utterance.start:.2f}, end={self.utterance.end:.2f})"
        )

    @property
    def label(self) -> str:
        return self.guesses[0].label

    @property
    def confidence(self) -> float:
        return self.guesses[0].confidence

    def as_json(self, source: str) -> dict[str, Any]:
        best, *others = ({"label": g.label, "confidence": round(g[1], 4)} for g in self.guesses)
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
