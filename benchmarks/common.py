"""Where the data is, and how a benchmark runs and reports."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lipread import Frame, load_model
from lipread.corpus.loading import load_corpora
from lipread.corpus.take import Take
from lipread.recognition.model import Model
from lipread.training.data.splits import MIRACL_FOLDS

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("LIPREAD_DATA") or ROOT.parent / "shared" / "data")
WORK = ROOT / "build" / "models"

Figures = dict[str, object]


@dataclass
class Frames:
    """Any frames, as a source that can be read once."""

    given: Iterable[Frame]
    name: str = "frames"
    live: bool = False
    duration: float | None = None

    def frames(self) -> Iterator[Frame]:
        yield from self.given


@cache
def fold0() -> Model:
    return load_model(ROOT / "models" / "fold0")


def unseen_speakers() -> Iterator[tuple[Model, list[Take]]]:
    """Each MIRACL-VC1 speaker's takes, with the model of their fold that `make models` left."""
    for fold, speakers in enumerate(MIRACL_FOLDS):
        model = load_model(WORK / f"fold{fold}")
        for name in speakers:
            yield model, load_corpora([DATA / "miracl" / "lips" / f"{name}.npz"]).takes


def grid_for_measuring() -> list[Path]:
    return sorted((DATA / "grid" / "s1").glob("s*"))


def share(hits: Iterable[object]) -> str:
    counted = [bool(hit) for hit in hits]
    return f"{sum(counted)} of {len(counted)} ({sum(counted) / len(counted):.1%})"


def run(*measures: Callable[[], Figures]) -> None:
    """All of them, or those that are named on the command line."""
    for measure in measures:
        if measure.__name__ in (sys.argv[1:] or [measure.__name__]):
            print(f"\n{measure.__name__}: {measure.__doc__}", flush=True)
            for name, value in measure().items():
                print(
                    f"  {name}: {round(value, 3) if isinstance(value, float) else value}",
                    flush=True,
                )
