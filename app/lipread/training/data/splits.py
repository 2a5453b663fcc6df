"""The protocols: which takes train, and which test."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lipread.arrays import Array
from lipread.corpus.take import Take
from lipread.errors import CorpusError

MIRACL_FOLDS = (
    ("F01", "F02", "M01"),
    ("F05", "F09", "M02"),
    ("F06", "F10", "M04"),
    ("F07", "F11", "M07"),
    ("F08", "M08"),
)
_TEST_SHARE = 0.15


@dataclass(frozen=True, eq=False)
class Split:
    name: str
    train: Array
    test: Array
    """Masks over the takes."""
    group: str
    """A split is calibrated on the predictions of the splits in other groups."""
    scored: bool = True
    """False if it is there only to calibrate others."""


def speaker_folds(takes: Sequence[Take]) -> list[Split]:
    """MIRACL-VC1's five fixed folds; other speakers are dealt to the smallest."""
    speakers = _several_speakers(takes)
    folds = [[name for name in fold if name in speakers] for fold in MIRACL_FOLDS]
    for name in sorted(speakers.difference(*folds)):
        min(folds, key=len).append(name)
    if sum(map(bool, folds)) < 2:
        return leave_one_speaker_out(takes)
    return [_without(takes, f"fold{k}", fold) for k, fold in enumerate(folds) if fold]


def leave_one_speaker_out(takes: Sequence[Take]) -> list[Split]:
    return [_without(takes, name, [name]) for name in sorted(_several_speakers(takes))]


def speaker_dependent(takes: Sequence[Take]) -> list[Split]:
    """One model for each speaker and take number, trained on that speaker's other takes."""
    speakers, numbers = np.array([take.speaker for take in takes]), _numbers(takes)
    splits = []
    for speaker in np.unique(speakers):
        own = speakers == speaker
        if len(np.unique(numbers[own])) < 2:
            raise CorpusError(f"{speaker} has one take of each label, so none can be left out.")
        for split in _by_number(numbers, own, len(np.unique(numbers))):
            group = split.group if own.all() else str(speaker)
            splits.append(Split(f"{speaker} {split.name}", split.train, split.test, group))
    return splits


def take_folds(takes: Sequence[Take]) -> list[Split]:
    """For corpora with too few speakers to leave any out."""
    return _by_number(_numbers(takes), np.ones(len(takes), bool), 5)


def later_takes(takes: Sequence[Take], trained: int) -> list[Split]:
    """Every speaker's first takes train one model, and the rest test it."""
    numbers = _numbers(takes)
    early = numbers <= trained
    if early.all():
        raise CorpusError(f"There are no takes after take {trained} to test on.")
    return [Split("later takes", early, ~early, "test"), *_by_number(numbers, early, 3, False)]


def random_split(takes: Sequence[Take], seed: int) -> list[Split]:
    """The 3D CNN paper's 85/15. Another 15%, from within the training takes, calibrates."""
    units = [(take.speaker, take.label, number) for take, number in zip(takes, _numbers(takes))]
    distinct = sorted(set(units))
    ranks = dict(zip(distinct, np.random.default_rng(seed).permutation(len(distinct))))
    place = np.array([ranks[unit] for unit in units]) / len(distinct)
    test, inner = place < _TEST_SHARE, place < 2 * _TEST_SHARE
    calibrating = Split("inner", ~inner, inner & ~test, "inner", scored=False)
    if not calibrating.test.any():
        raise CorpusError(f"{len(takes)} takes are too few to split at random.")
    return [Split("random", ~test, test, "test"), calibrating]


def _several_speakers(takes: Sequence[Take]) -> set[str]:
    speakers = {take.speaker for take in takes}
    if len(speakers) < 2:
        raise CorpusError("This protocol needs two speakers or more. Try speaker-dependent.")
    return speakers


def _without(takes: Sequence[Take], name: str, speakers: Sequence[str]) -> Split:
    test = np.array([take.speaker in speakers for take in takes])
    return Split(name, ~test, test, name)


def _by_number(numbers: Array, within: Array, most: int, scored: bool = True) -> list[Split]:
    distinct = np.unique(numbers[within])
    if len(distinct) < 2:
        raise CorpusError("Leaving takes out needs at least two takes of each label to train on.")
    splits = []
    for part in np.array_split(distinct, min(most, len(distinct))):
        test, name = within & np.isin(numbers, part), f"take {part[0]}"
        splits.append(Split(name, within & ~test, test, name, scored))
    return splits


def _numbers(takes: Sequence[Take]) -> Array:
    """The takes' numbers, but takes that were cut from the same frames share the first's."""
    numbers: list[int] = []
    earlier: dict[tuple[str, str], list[tuple[set[int], int]]] = defaultdict(list)
    for take in takes:
        frames = {hash(patch.tobytes()) for patch in take.utterance.patches}
        fellows = earlier[take.speaker, take.label]
        twins = (number for theirs, number in fellows if 2 * len(frames & theirs) > len(frames))
        numbers.append(next(twins, take.number))
        fellows.append((frames, numbers[-1]))
    return np.array(numbers)
