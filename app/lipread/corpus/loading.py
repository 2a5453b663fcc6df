"""Loads any kind of corpus as takes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from lipread.capture.video import SUFFIXES
from lipread.corpus.clips import (
    INDEX,
    Clip,
    clips_of_corpus,
    clips_of_speaker,
    entries,
    track_clips,
)
from lipread.corpus.copies import without_copies
from lipread.corpus.prepared import read_prepared
from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.take import Take
from lipread.errors import ChoiceError, CorpusError
from lipread.labels import checked
from lipread.storage import is_writable, user_folder
from lipread.vocabulary import COMMANDS


@dataclass
class Loaded:
    takes: list[Take] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    """Lines that say which takes had to be left out, and why."""


def cache_folder(corpora: Sequence[Path]) -> Path:
    """A recorded corpus keeps its own if it can, so that removing a speaker can empty it."""
    own = (path for path in corpora if RecordedCorpus.is_at(path) and is_writable(path))
    return next((RecordedCorpus(path).cache for path in own), user_folder() / "cache")


def load_corpora(paths: Sequence[Path], tracker: str = "mediapipe", fps: float = 15) -> Loaded:
    """Every take once, however many copies of it there are."""
    loaded = Loaded()
    for path in paths:
        before = len(loaded.takes) + len(loaded.unreadable)
        if RecordedCorpus.is_at(path):
            _add_recorded(loaded, RecordedCorpus(path))
        elif path.is_file():
            loaded.takes += read_prepared(path)
        else:
            _add_prepared(loaded, [file for file in entries(path) if file.suffix == ".npz"])
            if clips := list(clips_of_corpus(path)):
                _add_clips(loaded, clips, tracker, fps, cache_folder([path]) / "tracking")
                unopened = {clip.path for clip in clips if clip.fault}
                speakers = (p for p in entries(path) if p.is_dir() and p not in unopened)
                _note_strays(loaded, [path, *speakers])
        if len(loaded.takes) + len(loaded.unreadable) == before:
            raise CorpusError(
                f"{path}: no takes found. A corpus is <speaker>/<label>/<take>, MIRACL-VC1, "
                "prepared .npz files, or a folder made by `lipread record`."
            )
    takes, copies = without_copies(_spelled_alike(loaded).takes)
    return Loaded(takes, [*loaded.unreadable, *copies])


def load_one_speaker(folder: Path, speaker: str | None, tracker: str, fps: float) -> Loaded:
    """`<label>/<take>` clips, or one speaker of a corpus. Nothing is cached."""
    loaded = Loaded()
    if RecordedCorpus.is_at(folder):
        corpus = RecordedCorpus(folder)
        names = [known.id for known in corpus.speakers]
        if speaker not in names and (speaker or len(names) > 1):
            raise ChoiceError(f"Choose a --speaker from: {', '.join(names)}.")
        _add_recorded(loaded, corpus, speaker)
    elif speaker and (folder / INDEX).is_file():
        own = (
            clip
            for clip in clips_of_corpus(folder)
            if speaker == clip.speaker or clip.path.is_relative_to(folder / speaker)
        )
        _add_clips(loaded, list(own), tracker, fps, None)
    else:
        folder = folder / speaker if speaker else folder
        _add_clips(loaded, list(clips_of_speaker(folder)), tracker, fps, None)
        _note_strays(loaded, [folder])
    if not loaded.takes and not loaded.unreadable:
        raise CorpusError(f"{folder}: no takes found. They go in <label>/<any name>.mp4.")
    return _spelled_alike(loaded)


def _spelled_alike(loaded: Loaded) -> Loaded:
    """One speaker's "Web" and another's "web" are one label."""
    spellings = {label: label for label in COMMANDS}
    loaded.takes = [
        replace(take, label=spellings.setdefault(take.label.casefold(), take.label))
        for take in loaded.takes
    ]
    return loaded


def _note_strays(loaded: Loaded, folders: Iterable[Path]) -> None:
    for path in (path for folder in folders for path in entries(folder)):
        if path.suffix.lower() in SUFFIXES and path.is_file():
            loaded.unreadable.append(f"{path}: not in a folder that names its label")


def _add_prepared(loaded: Loaded, files: Iterable[Path]) -> None:
    for file in files:
        try:
            loaded.takes += read_prepared(file)
        except CorpusError as error:
            loaded.unreadable.append(str(error))


def _add_recorded(loaded: Loaded, corpus: RecordedCorpus, only: str | None = None) -> None:
    if only is None:
        loaded.unreadable += corpus.faults
    for stored in corpus.current_takes():
        if only in (None, stored.speaker.id):
            try:
                label = corpus.prompts[stored.slot.prompt].text
                take = Take(stored.speaker.id, label, stored.slot.take + 1, stored.utterance())
                loaded.takes.append(take)
            except CorpusError as error:
                loaded.unreadable.append(str(error))


def _add_clips(
    loaded: Loaded, clips: Sequence[Clip], tracker: str, fps: float, cache: Path | None
) -> None:
    loaded.unreadable += [clip.fault for clip in clips if clip.fault]
    clips = [clip for clip in clips if not clip.fault]
    for clip, found in zip(clips, track_clips([c.path for c in clips], tracker, fps, cache)):
        if isinstance(found, str):
            loaded.unreadable.append(found)
            continue
        try:
            loaded.takes.append(Take(clip.speaker, checked(clip.label), clip.number, found))
        except ChoiceError as error:
            loaded.unreadable.append(f"{clip.path}: {error}")
