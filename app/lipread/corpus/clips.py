"""Finds the clips in folders of videos or frames, and tracks the lips in them."""

import csv
import hashlib
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from joblib import Parallel, delayed
from tqdm import tqdm

from lipread.capture.folder import in_number_order, pictures_in
from lipread.capture.sources import open_source
from lipread.errors import CorpusError, SourceError
from lipread.labels import from_folder_name
from lipread.storage import DAMAGE, read_arrays, visible_entries, write_arrays
from lipread.tables import unguarded
from lipread.tracking.detector import UtteranceDetector
from lipread.tracking.trackers import make_tracker
from lipread.tracking.utterance import Utterance
from lipread.vocabulary import PHRASES, WORDS

INDEX = "index.csv"
MIRACL_GROUPS = {"words": WORDS, "phrases": PHRASES}

_TRACKING_VERSION = 2  # raise it when tracking changes, so that old caches are passed over
_WORTH_WORKERS = 40  # clips; starting a worker takes as long as tracking twenty


@dataclass(frozen=True)
class Clip:
    speaker: str
    label: str
    number: int
    path: Path
    fault: str = ""
    """A line that says why it cannot be used, if it cannot."""


def entries(folder: Path) -> list[Path]:
    """What a folder holds, in order, less what operating systems leave in it."""
    try:
        return sorted(visible_entries(folder), key=in_number_order)
    except OSError as error:
        raise CorpusError(f"{folder}: {error.strerror}") from error


def clips_of_corpus(folder: Path) -> Iterator[Clip]:
    """`<speaker>/<label>/<take>`, or MIRACL-VC1's `<speaker>/words/<number>/<take>`."""
    names = _exported_names(folder / INDEX)
    exported = {parent for path in names for parent in path.parents}
    for speaker in filter(Path.is_dir, entries(folder)):
        try:
            clips = list(clips_of_speaker(speaker))
        except CorpusError as error:
            yield Clip(speaker.name, "", 0, speaker, str(error))
            continue
        for clip in clips:
            if clip.path in names:
                yield Clip(*names[clip.path], clip.number, clip.path)
            elif speaker in exported:
                yield replace(clip, fault=f"{clip.path}: not in {folder / INDEX}")
            else:
                yield clip


def clips_of_speaker(folder: Path) -> Iterator[Clip]:
    for label, place in _label_folders(folder):
        for count, path in enumerate(entries(place), 1):
            number = int(path.stem) if path.stem.isdecimal() and len(path.stem) < 4 else count
            fault = f"{path}: MIRACL-VC1 has no number {place.name}, and no {INDEX} gives its label"
            yield Clip(folder.name, label or "", number, path, fault if label is None else "")


def _label_folders(speaker: Path) -> Iterator[tuple[str | None, Path]]:
    """The label is None for a number beyond MIRACL-VC1's, which only an export's index explains."""
    for folder in filter(Path.is_dir, entries(speaker)):
        numbered = [path for path in entries(folder) if path.is_dir() and path.name.isdecimal()]
        commands = MIRACL_GROUPS.get(folder.name)
        if commands and numbered and not pictures_in(numbered[0]):
            names = dict(enumerate(commands, 1))
            yield from ((names.get(int(path.name)), path) for path in numbered)
        else:
            yield from_folder_name(folder.name), folder


def _exported_names(index: Path) -> dict[Path, tuple[str, str]]:
    """`lipread export` numbers its folders, and keeps the real speakers and labels in an index."""
    if not index.is_file():
        return {}
    try:
        with index.open(encoding="utf-8-sig", newline="") as file:
            return {
                index.parent / row["path"]: (unguarded(row["speaker"]), unguarded(row["label"]))
                for row in csv.DictReader(file, restval="")
            }
    except (OSError, ValueError, KeyError, csv.Error) as error:
        raise CorpusError(f"{index}: needs UTF-8 and the columns path, speaker, label") from error


def track_clips(
    paths: Sequence[Path], tracker: str = "mediapipe", fps: float = 15, cache: Path | None = None
) -> list[Utterance | str]:
    """Each clip's utterance, or a line that says why it has none."""
    workers = -1 if len(paths) >= _WORTH_WORKERS else 1
    jobs = (delayed(_track)(path, tracker, fps, cache) for path in paths)
    results = Parallel(workers, return_as="generator")(jobs)
    return list(tqdm(results, "Tracking", len(paths), unit="clip", delay=1, disable=None))


def _track(path: Path, tracker: str, fps: float, cache: Path | None) -> Utterance | str:
    kept = cache / f"{_fingerprint(path, tracker, fps)}.npz" if cache else None
    if kept:
        with suppress(*DAMAGE):  # missing or damaged, so it is tracked anew
            return Utterance.from_arrays(read_arrays(kept))
    detector = _detector(tracker, threading.get_ident())
    try:
        utterance = detector.detect_one(open_source(path, fps).frames())
    except SourceError as error:
        return str(error)
    if utterance and kept:
        with suppress(OSError):  # the cache only saves time
            kept.parent.mkdir(parents=True, exist_ok=True)
            write_arrays(kept, vars(utterance))
    return utterance or f"{path}: {detector.why_nothing}"


def _fingerprint(path: Path, tracker: str, fps: float) -> str:
    files = pictures_in(path) if path.is_dir() else filter(Path.exists, [path])
    stamps = [(stat.st_size, stat.st_mtime_ns) for stat in map(os.stat, files)]
    facts = _TRACKING_VERSION, path.resolve(), tracker, fps, stamps
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


@cache
def _detector(tracker: str, thread: int) -> UtteranceDetector:
    return UtteranceDetector(make_tracker(tracker))
