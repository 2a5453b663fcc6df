"""Finds the clips in folders of videos or frames, and tracks the lips in them."""

import csv
import hashlib
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from joblib import Parallel, delayed

from lipread.capture.folder import in_number_order, pictures_in
from lipread.capture.sources import open_source
from lipread.capture.video import SUFFIXES
from lipread.errors import CorpusError, SourceError
from lipread.labels import from_folder_name
from lipread.progress_bar import ProgressBar
from lipread.storage import DAMAGE, read_arrays, visible_entries, write_arrays
from lipread.tables import unguarded
from lipread.tracking.detector import UtteranceDetector
from lipread.tracking.gate import LONG_PAUSE
from lipread.tracking.trackers import make_tracker
from lipread.tracking.utterance import Utterance
from lipread.vocabulary import PHRASES, WORDS

INDEX = "index.csv"
SOUND_FOLDER, LANDMARKS_FOLDER = "sound", "landmarks"
"""Beside the speakers of an export. They hold no clips."""
MIRACL_GROUPS = {"words": WORDS, "phrases": PHRASES}

_TRACKING_VERSION = 3  # raise it when tracking changes, so that old caches are passed over
_MIN_CLIPS_FOR_WORKERS = 40  # clips; starting a worker takes as long as tracking twenty
_MAX_TAKE_NUMBER_DIGITS = 3  # a longer number in a name is taken for a date or a camera's count


@dataclass(frozen=True)
class Clip:
    """A video or a folder of frames, with the speaker and label that its place gives it."""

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
    extras = {folder / SOUND_FOLDER, folder / LANDMARKS_FOLDER} - exported if names else set()
    for speaker in (path for path in entries(folder) if path.is_dir() and path not in extras):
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
    """`<label>/<take>`, or MIRACL-VC1's `words/<number>/<take>`."""
    for label, place in _label_folders(folder):
        for count, path in enumerate(entries(place), 1):
            is_numbered = path.stem.isdecimal() and len(path.stem) <= _MAX_TAKE_NUMBER_DIGITS
            number = int(path.stem) if is_numbered else count
            fault = f"{path}: MIRACL-VC1 has no number {place.name}, and no {INDEX} gives its label"
            yield Clip(folder.name, label or "", number, path, fault if label is None else "")


def stray_videos(folder: Path) -> list[str]:
    """A line for each video that lies directly in the folder, and so has no label."""
    return [
        f"{path}: not in a folder that names its label"
        for path in entries(folder)
        if path.suffix.lower() in SUFFIXES and path.is_file()
    ]


def _label_folders(speaker: Path) -> Iterator[tuple[str | None, Path]]:
    """Each label with its folder. The label is None for a number beyond MIRACL-VC1's."""
    for folder in filter(Path.is_dir, entries(speaker)):
        numbered = [path for path in entries(folder) if path.is_dir() and path.name.isdecimal()]
        commands = MIRACL_GROUPS.get(folder.name)
        if commands and numbered and not pictures_in(numbered[0]):
            names = dict(enumerate(commands, 1))
            yield from ((names.get(int(path.name)), path) for path in numbered)
        else:
            yield from_folder_name(folder.name), folder


def _exported_names(index: Path) -> dict[Path, tuple[str, str]]:
    """Each clip's speaker and label, from the index that explains an export's numbered folders."""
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
    """For clips of one utterance each: that utterance, or a line that says why there is none."""
    return _map_clips(partial(_find_one, tracker=tracker, fps=fps, cache=cache), paths)


def split_clips(paths: Sequence[Path], tracker: str, fps: float) -> list[list[Utterance] | str]:
    """For clips of any length: all their utterances, or a line that says why there are none."""
    return _map_clips(partial(_find_all, tracker=tracker, fps=fps), paths)


def _map_clips[T](find: Callable[[Path], T], paths: Sequence[Path]) -> list[T | str]:
    workers = -1 if len(paths) >= _MIN_CLIPS_FOR_WORKERS else 1
    # Without `max_nbytes=None`, joblib may pass large arrays through temporary files.
    pool = Parallel(workers, return_as="generator", max_nbytes=None)
    results = pool(delayed(_result_or_fault)(find, path) for path in paths)
    return list(ProgressBar(results, "Tracking", len(paths), unit="clip", delay=1, disable=None))


def _result_or_fault[T](find: Callable[[Path], T], path: Path) -> T | str:
    try:
        return find(path)
    except SourceError as error:
        return str(error)


def _find_one(path: Path, tracker: str, fps: float, cache: Path | None) -> Utterance | str:
    cached = cache / f"{_fingerprint(path, tracker, fps)}.npz" if cache else None
    if cached:
        with suppress(*DAMAGE):  # missing or damaged, so it is tracked anew
            return Utterance.from_arrays(read_arrays(cached))
    detector = _detector(tracker, threading.get_ident())
    utterance = detector.detect_one(open_source(path, fps).frames())
    if utterance and cached:
        with suppress(OSError):  # the cache only saves time
            cached.parent.mkdir(parents=True, exist_ok=True)
            write_arrays(cached, vars(utterance))
    return utterance or _why_nothing(path, detector)


def _find_all(path: Path, tracker: str, fps: float) -> list[Utterance] | str:
    detector = _detector(tracker, threading.get_ident())
    return detector.detect_all(open_source(path, fps).frames()) or _why_nothing(path, detector)


def _why_nothing(path: Path, detector: UtteranceDetector) -> str:
    advice = f". {detector.advice.value}" if detector.advice else ""
    return f"{path}: {detector.why_nothing}{advice}"


def _fingerprint(path: Path, tracker: str, fps: float) -> str:
    files = pictures_in(path) if path.is_dir() else filter(Path.exists, [path])
    stamps = [(stat.st_size, stat.st_mtime_ns) for stat in map(os.stat, files)]
    facts = _TRACKING_VERSION, path.resolve(), tracker, fps, stamps
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


@cache
def _detector(tracker: str, thread: int) -> UtteranceDetector:
    """One for each tracker and thread, since a detector is slow to make and not thread-safe."""
    detector = UtteranceDetector(make_tracker(tracker))
    detector.gate.pause = LONG_PAUSE  # as when the window teaches: a phrase may hold a pause
    return detector
