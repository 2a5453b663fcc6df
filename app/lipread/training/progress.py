"""How a long job tells where it is, and what it needs to resume."""

import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Run:
    """One network's training."""

    name: str
    epochs: int
    seed: int
    checkpoint: Path


def report(text: str) -> None:
    """Whole lines, which workers can share, and a log or the window can show."""
    print(f"{text}\n", end="", file=sys.stderr, flush=True)
