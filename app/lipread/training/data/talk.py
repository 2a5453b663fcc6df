"""Speech that holds no commands: GRID's sentences and AVLetters' letters.

It teaches the network more mouths and more lip shapes, and sets the threshold. It is never an
example of "something else": the network would learn that an unfamiliar face means no command.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.capture.synthetic import load_synthetic_face
from lipread.corpus.clips import track_clips
from lipread.corpus.prepared import load_prepared
from lipread.tracking.patch import cut_lips
from lipread.tracking.trackers import make_tracker
from lipread.tracking.utterance import Utterance

_LETTER_TAKES = 2  # AVLetters' third takes are kept for measuring


class Word(NamedTuple):
    text: str
    start: float
    end: float


@dataclass(frozen=True, eq=False)
class Sentence:
    speaker: str
    utterance: Utterance
    words: Sequence[Word]


@dataclass(frozen=True, eq=False)
class Talk:
    sentences: Sequence[Sentence] = ()
    for_threshold: Sequence[Utterance] = ()
    """Never trained on."""


def grid_words(folder: Path) -> dict[str, list[Word]]:
    """Each clip's words, by its path within the folder."""
    words = defaultdict(list)
    with (folder / "words.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["word"] not in ("sil", "sp"):
                words[row["clip"]].append(Word(row["word"], float(row["start"]), float(row["end"])))
    return words


def grid_talk(folder: Path, cache: Path) -> Talk:
    """Of the first speaker, `p` sets the threshold and `s` is left alone for measuring."""
    words = grid_words(folder)
    names = [name for name in words if name.startswith(("s1/b", "s1/l"))][::2]
    names += [name for name in words if name.startswith(("others/", "s1/p"))]
    sentences, for_threshold = [], []
    for name, found in zip(names, track_clips([folder / name for name in names], cache=cache)):
        if isinstance(found, str):
            continue
        if name.startswith("s1/p"):
            for_threshold.append(found)
        else:
            sentences.append(Sentence("GRID s1" if "_" not in name else "GRID", found, words[name]))
    return Talk(sentences, for_threshold)


def letter_sentences(path: Path) -> list[Sentence]:
    """One speaker of AVLetters. It has only mouths, so each is set into the synthetic face."""
    stored = load_prepared(path)
    takes = np.split(stored["frames"], np.cumsum(stored["lengths"])[:-1])
    tracker, sentences = make_tracker(), []
    for letter, number, mouths in zip(stored["labels"], stored["takes"], takes):
        if number > _LETTER_TAKES:
            continue
        tracker.reset()
        faces = ((frame, tracker.track(frame)) for frame in _worn(mouths, float(stored["fps"])))
        lips = [cut_lips(frame, face) for frame, face in faces if face]
        if len(lips) > 4:
            word = Word(str(letter), lips[0].time, lips[-1].time)
            sentences.append(Sentence(path.stem, Utterance.of(lips, word.start, word.end), [word]))
    return sentences


def _worn(mouths: Array, fps: float) -> Iterator[Frame]:
    # Widened and brightened to the framing of the puppet's own mouth.
    framed = np.pad(mouths, ((0, 0), (4, 4), (22, 22)), "edge") * (140 / mouths.mean())
    for index in range(0, len(framed), 2):
        yield Frame(index / fps, load_synthetic_face().wearing(framed[index]))
