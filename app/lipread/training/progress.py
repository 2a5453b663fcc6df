"""How a long job tells where it is, and what it needs to resume."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class TrainingRun:
    name: str
    epochs: int
    seed: int
    checkpoint: Path

    def part(self, network: str) -> TrainingRun:
        """The run of one network, with a checkpoint of its own."""
        checkpoint = self.checkpoint.with_name(f"{self.checkpoint.name} {network}")
        return replace(self, name=f"{self.name}, {network}", checkpoint=checkpoint)


def report(text: str) -> None:
    """Whole lines, which workers can share, and a log or the window can show."""
    print(f"{text}\n", end="", file=sys.stderr, flush=True)
