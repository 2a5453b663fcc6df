"""Loads any kind of corpus as takes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from lipread.corpus.clips import (
    INDEX,
    Clip,
    clips_of_corpus,
    clips_of_speaker,
    entries,
    split_clips,
    stray_videos,
    track_clips,
)
from lipread.corpus.copies import without_copies
from lipread.corpus.prepared import read_prepared
from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.take import Take
from lipread.errors import ChoiceError, CorpusError
from lipread.labels import checked, spelled_alike
from lipread.storage import is_writable, user_folder
from lipread.tracking.utterance import Utterance
from lipread.vocabulary import COMMANDS


@dataclass
class LoadedTakes:
    """The takes of one or more corpora."""

    takes: list[Take] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    """Lines that say which takes had to be left out, and why."""


@dataclass(frozen=True)
class Recording:
    """A clip or a stored take, in which a speaker says one label once or more."""

    name: str
    """How a message points the user to it."""
    label: str
    utterances: Sequence[Utterance]


def cache_folder(corpora: Sequence[Path]) -> Path:
    """Where to cache: inside a recorded corpus if possible, so removing a speaker can empty it."""
    own = (path for path in corpora if RecordedCorpus.is_at(path) and is_writable(path))
    return next((RecordedCorpus(path).cache for path in own), user_folder() / "cache")


def load_corpora(paths: Sequence[Path], tracker: str = "mediapipe", fps: float = 15) -> LoadedTakes:
    """Every take once, however many copies of it there are."""
    loaded = LoadedTakes()
    for path in paths:
        before = len(loaded.takes) + len(loaded.unreadable)
        if RecordedCorpus.is_at(path):
            _add_recorded(loaded, RecordedCorpus(path))
        elif path.is_file():
            loaded.takes += read_prepared(path)
        else:
            _add_prepared(loaded, [file for file in entries(path) if file.suffix == ".npz"])
            _add_clips(loaded, path, tracker, fps)
        if len(loaded.takes) + len(loaded.unreadable) == before:
            raise CorpusError(
                f"{path}: no takes found. A corpus is <speaker>/<label>/<take>, MIRACL-VC1, "
                "prepared .npz files, or a folder made by `lipread record`."
            )
    labels = spelled_alike(COMMANDS, (take.label for take in loaded.takes))
    takes, copies = without_copies(
        [replace(take, label=label) for take, label in zip(loaded.takes, labels)]
    )
    return LoadedTakes(takes, [*loaded.unreadable, *copies])


def load_one_speaker(
    folder: Path, speaker: str | None, tracker: str, fps: float
) -> tuple[list[Recording], list[str]]:
    """The recordings in `<label>/<clip>`, or of one speaker of a corpus. Nothing is cached.

    Also returns a line for each that was left out. Raises `CorpusError` if there is neither, and
    `ChoiceError` if `speaker` does not pick one speaker of a recorded corpus.
    """
    if RecordedCorpus.is_at(folder):
        recordings, faults = _stored_recordings(RecordedCorpus(folder), speaker)
    elif speaker and (folder / INDEX).is_file():
        clips = [
            clip
            for clip in clips_of_corpus(folder)
            if speaker == clip.speaker or clip.path.is_relative_to(folder / speaker)
        ]
        recordings, faults = _clip_recordings(clips, tracker, fps)
    else:
        folder = folder / (speaker or "")
        recordings, faults = _clip_recordings(clips_of_speaker(folder), tracker, fps)
        faults += stray_videos(folder)
    if not recordings and not faults:
        raise CorpusError(f"{folder}: no takes found. They go in <label>/<any name>.mp4.")
    return recordings, faults


def _stored_recordings(
    corpus: RecordedCorpus, speaker: str | None
) -> tuple[list[Recording], list[str]]:
    names = [known.id for known in corpus.speakers]
    if speaker not in names and (speaker or len(names) > 1):
        raise ChoiceError(f"Choose a --speaker from: {', '.join(names)}.")
    loaded = LoadedTakes()
    _add_recorded(loaded, corpus, speaker)
    recordings = [
        Recording(f"{take.label}, take {take.number}", take.label, [take.utterance])
        for take in loaded.takes
    ]
    return recordings, loaded.unreadable


def _clip_recordings(
    clips: Iterable[Clip], tracker: str, fps: float
) -> tuple[list[Recording], list[str]]:
    faults: list[str] = []
    tracked = _track_usable(clips, partial(split_clips, tracker=tracker, fps=fps), faults)
    return [Recording(str(clip.path), clip.label, found) for clip, found in tracked], faults


def _add_prepared(loaded: LoadedTakes, files: Iterable[Path]) -> None:
    for file in files:
        try:
            loaded.takes += read_prepared(file)
        except CorpusError as error:
            loaded.unreadable.append(str(error))


def _add_recorded(loaded: LoadedTakes, corpus: RecordedCorpus, only: str | None = None) -> None:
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


def _add_clips(loaded: LoadedTakes, folder: Path, tracker: str, fps: float) -> None:
    if not (clips := list(clips_of_corpus(folder))):
        return
    track = partial(
        track_clips, tracker=tracker, fps=fps, cache=cache_folder([folder]) / "tracking"
    )
    for clip, utterance in _track_usable(clips, track, loaded.unreadable):
        loaded.takes.append(Take(clip.speaker, clip.label, clip.number, utterance))
    unopened = {clip.path for clip in clips if clip.fault}
    speakers = (path for path in entries(folder) if path.is_dir() and path not in unopened)
    for place in (folder, *speakers):
        loaded.unreadable += stray_videos(place)


def _track_usable[T](
    clips: Iterable[Clip], track: Callable[[list[Path]], Sequence[T | str]], faults: list[str]
) -> Iterator[tuple[Clip, T]]:
    """Each usable clip with what `track` found in it. The others get a line in `faults`."""
    usable = []
    for clip in clips:
        if clip.fault:
            faults.append(clip.fault)
            continue
        try:
            usable.append(replace(clip, label=checked(clip.label)))
        except ChoiceError as error:
            faults.append(f"{clip.path}: {error}")
    for clip, found in zip(usable, track([clip.path for clip in usable])):
        if isinstance(found, str):
            faults.append(found)
        else:
            yield clip, found
