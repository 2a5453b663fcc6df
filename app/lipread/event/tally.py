"""The organiser's count of the day: numbers, and nothing of any visitor."""

from dataclasses import dataclass, replace
from datetime import date


@dataclass(frozen=True)
class Tally:
    day: str = ""
    """In ISO form, by the local clock."""
    games: int = 0
    """Those in which at least one round was scored."""
    rounds: int = 0
    hits: int = 0

    def on(self, day: date) -> Tally:
        """Itself on its own day, and zeros on any other."""
        return self if self.day == day.isoformat() else Tally(day.isoformat())

    def with_round(self, is_hit: bool, is_first: bool) -> Tally:
        return replace(
            self, games=self.games + is_first, rounds=self.rounds + 1, hits=self.hits + is_hit
        )
