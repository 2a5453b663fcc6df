"""Where the data is, and how a benchmark runs and reports."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from lipread import Frame, load_model
from lipread.arrays import Array
from lipread.corpus.clips import track_clips
from lipread.corpus.loading import load_corpora
from lipread.corpus.take import Take
from lipread.recognition.model import Classifiers, Model
from lipread.tracking.utterance import Utterance
from lipread.training.data.splits import MIRACL_FOLDS
from lipread.training.data.talk import read_talk
from lipread.training.evaluation.figures import Accuracy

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


@dataclass(frozen=True, eq=False)
class _Remembering(Classifiers):
    """Scores each utterance once, however many readers ask."""

    known: dict = field(default_factory=dict)

    def scores(self, utterance: Utterance, names: Iterable[str]) -> dict[str, Array]:
        if (key := (utterance, *names)) not in self.known:
            self.known[key] = super().scores(utterance, key[1:])
        return self.known[key]


def remembering(model: Model) -> Model:
    return Model(_Remembering(**vars(model.classifiers)), model.calibration)


@cache
def fold0() -> Model:
    return load_model(ROOT / "models" / "fold0")


def unseen_speakers(
    folds: Iterable[int] = range(len(MIRACL_FOLDS)),
) -> Iterator[tuple[Model, list[Take]]]:
    """Each MIRACL-VC1 speaker's takes, with the model of their fold that `make models` left."""
    for fold in folds:
        model = remembering(load_model(WORK / f"fold{fold}"))
        for name in MIRACL_FOLDS[fold]:
            yield model, load_corpora([DATA / "miracl" / "lips" / f"{name}.npz"]).takes


def grid_for_measuring() -> list[Path]:
    return sorted((DATA / "grid" / "s1").glob("s*"))


@cache
def clips_of(folder: str) -> dict[Path, Utterance | None]:
    """The one utterance of each video under a folder of the data, if `read --one` finds any."""
    paths = sorted((DATA / folder).rglob("*.mp4"))
    found = track_clips(paths, cache=WORK / "tracking")
    return {path: None if isinstance(each, str) else each for path, each in zip(paths, found)}


@cache
def arabic_for_measuring() -> list[Utterance]:
    scraps = read_talk(DATA / "talk" / "arabic.npz")
    return [scrap.utterance() for scrap in scraps[len(scraps) // 2 :]]


def share(hits: Iterable[object], speakers: Iterable[str] | None = None) -> str:
    """With its 95% interval: over `speakers`, one for each hit, if they are given."""
    counted = np.array([bool(hit) for hit in hits])
    owners = np.zeros(len(counted)) if speakers is None else np.array(list(speakers))
    figure = Accuracy.from_hits(counted, owners)
    low, high = figure.interval
    return f"{figure.right} of {figure.of} ({figure.accuracy:.1%}; {low:.1%} to {high:.1%})"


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
