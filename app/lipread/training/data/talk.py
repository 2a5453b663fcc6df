"""Running speech that holds no commands: what the networks are pretrained on, and must reject.

The files are described in docs/training.md.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.capture.synthetic import load_synthetic_face
from lipread.corpus.clips import track_clips
from lipread.corpus.prepared import load_prepared
from lipread.errors import CorpusError
from lipread.recognition.pronunciation import phonemes_of
from lipread.storage import DAMAGE, read_arrays
from lipread.tracking.patch import HEIGHT, WIDTH, cut_lips
from lipread.tracking.trackers import make_tracker
from lipread.tracking.utterance import Utterance
from lipread.training.data.rows import as_rows, halved

THAI, ENGLISH, GRID, LETTERS, COMMANDS = "thai", "english", "grid", "letters", "commands"
"""The kinds of speech."""

_HELD_OUT = 10  # every tenth source video is never trained on
_SOUND_SCALE = 24  # the stored components of what was heard are this many times their value
_LETTER_TAKES = 2  # AVLetters' third takes are kept for measuring
_FEWEST_FRAMES = 5


class Word(NamedTuple):
    text: str
    start: float
    end: float
    phonemes: Sequence[str] = ()
    """Empty if unknown."""


@dataclass(frozen=True, eq=False)
class Recording:
    """One clip, at the detail that the networks see."""

    kind: str
    speaker: str
    times: Array
    pixels: Array
    """(frames, 15, 24) bytes."""
    aspects: Array
    widths: Array
    words: Sequence[Word]
    heard: Array | None = None
    """(frames, 32): a speech recogniser's description of the sound."""

    @classmethod
    def of(cls, kind: str, speaker: str, lips: Utterance, words: Sequence[Word]) -> Recording:
        pixels = halved(lips.patches).round().astype(np.uint8)
        return cls(kind, speaker, lips.times, pixels, lips.aspects, lips.widths, words)

    def rows(self) -> Array:
        return as_rows(self.pixels, self.aspects, self.widths)

    def utterance(self, start: float = 0, end: float = np.inf) -> Utterance:
        """A stretch, as the tracker would have handed it over."""
        kept = (start <= self.times) & (self.times <= end)
        times, shapes = self.times[kept], np.full((kept.sum(), 20, 2), np.nan)
        patches = np.array([cv2.resize(frame, (WIDTH, HEIGHT)) for frame in self.pixels[kept]])
        sizes = self.aspects[kept], self.widths[kept]
        return Utterance(times, patches, *sizes, shapes, float(times[0]), float(times[-1]))


@dataclass(frozen=True, eq=False)
class Talk:
    for_training: Sequence[Recording] = ()
    held_out: Sequence[Recording] = ()
    """English, for calibrating typed commands."""
    for_rejection: Sequence[Utterance] = ()
    """For fitting rejection and the thresholds. Never trained on."""
    with_points: Sequence[Utterance] = ()
    """Some of `for_training` with the tracker's lip points, for shape regression."""


def load_talk(data: Path, cache: Path) -> Talk:
    """From `talk/` in the data folder, and from `grid/` and `avletters/` if they are there."""
    thai, english, arabic = (
        read_talk(data / "talk" / f"{kind}.npz") for kind in (THAI, ENGLISH, "arabic")
    )
    grid = _grid_talk(data / GRID, cache) if (data / GRID).is_dir() else Talk()
    letters = [one for path in sorted(data.glob("avletters/*.npz")) for one in _letters(path)]
    spoken = [recording for recording in (*thai, *english) if recording.words]
    held_out = [recording for recording in spoken if int(recording.speaker) % _HELD_OUT == 0]
    training = [recording for recording in spoken if int(recording.speaker) % _HELD_OUT]
    # The second half of the Arabic is kept for measuring.
    scraps = [recording.utterance() for recording in arabic[: len(arabic) // 2]]
    return Talk(
        [*training, *grid.for_training, *letters],
        [recording for recording in held_out if recording.kind == ENGLISH],
        [*scraps, *grid.for_rejection],
        grid.with_points,
    )


def read_talk(path: Path) -> list[Recording]:
    try:
        return list(_recordings(path.stem, read_arrays(path)))
    except DAMAGE as error:
        raise CorpusError(f"{path}: missing, damaged, or not a file of talk: {error}") from error


def _recordings(kind: str, stored: dict[str, Array]) -> Iterator[Recording]:
    words = defaultdict(list)
    columns = (stored.get(f"word_{name}", ()) for name in ("clips", "starts", "ends", "sounds"))
    for clip, start, end, sounds in zip(*columns):
        words[clip].append(Word("", float(start), float(end), sounds.split()))
    widths = stored.get("width", np.ones(len(stored["frames"]))).astype(np.float32)
    for clip, (length, end) in enumerate(zip(stored["lengths"], np.cumsum(stored["lengths"]))):
        own = slice(end - length, end)
        yield Recording(
            kind,
            str(stored["speakers"][clip]),
            np.arange(length) / float(stored["fps"]),
            stored["frames"][own],
            stored["aspect"][own],
            widths[own],
            words[clip],
            stored["sound"][own] / np.float32(_SOUND_SCALE) if "sound" in stored else None,
        )


def grid_words(folder: Path) -> dict[str, list[Word]]:
    """Each clip's words, by its path within the folder."""
    words = defaultdict(list)
    with (folder / "words.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["word"] not in ("sil", "sp"):
                words[row["clip"]].append(Word(row["word"], float(row["start"]), float(row["end"])))
    return words


def _grid_talk(folder: Path, cache: Path) -> Talk:
    """Of the first speaker, `p` is for rejection, and `s` is left alone for measuring."""
    words = grid_words(folder)
    names = [name for name in words if name.startswith(("s1/b", "s1/l"))][::2]
    names += [name for name in words if name.startswith(("others/", "s1/p"))]
    training, rejection, with_points = [], [], []
    for name, found in zip(names, track_clips([folder / name for name in names], cache=cache)):
        if isinstance(found, str):
            continue
        if name.startswith("s1/p"):
            rejection.append(found)
        else:
            speaker = "GRID s1" if name.startswith("s1/") else "GRID"
            training.append(Recording.of(GRID, speaker, found, list(map(_pronounced, words[name]))))
            with_points.append(found)
    # The first speaker must not outweigh a corpus's own, so only a sample keeps its points.
    return Talk(training, (), rejection, with_points[::10])


def _letters(path: Path) -> Iterator[Recording]:
    """One speaker of AVLetters. It has only mouths, so each is set into the synthetic face."""
    stored, tracker = load_prepared(path), make_tracker()
    takes = np.split(stored["frames"], np.cumsum(stored["lengths"])[:-1])
    for letter, number, mouths in zip(stored["labels"], stored["takes"], takes):
        if number > _LETTER_TAKES:
            continue
        tracker.reset()
        frames = _in_synthetic_face(mouths, float(stored["fps"]))
        lips = [cut_lips(frame, face) for frame in frames if (face := tracker.track(frame))]
        if len(lips) >= _FEWEST_FRAMES:
            word = _pronounced(Word(str(letter), lips[0].time, lips[-1].time))
            yield Recording.of(LETTERS, path.stem, Utterance.of(lips, word.start, word.end), [word])


def _pronounced(word: Word) -> Word:
    """In GRID and AVLetters, "a" is the letter."""
    text = word.text.lower()
    return word._replace(phonemes=["EY"] if text == "a" else phonemes_of(text)[0])


def _in_synthetic_face(mouths: Array, fps: float) -> Iterator[Frame]:
    # Widened and brightened to the framing of the synthetic face's own mouth.
    framed = np.pad(mouths, ((0, 0), (4, 4), (22, 22)), "edge") * (140 / mouths.mean())
    for index in range(0, len(framed), 2):
        yield Frame(index / fps, load_synthetic_face().wearing(framed[index]))
