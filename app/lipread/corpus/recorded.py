"""A corpus made by the recorder. The format is described in docs/formats.md.

No path is ever made from a speaker's id or a prompt: folders are numbered. A take is a folder that
is written under a hidden name and then renamed, so it is whole or absent, and opening a corpus
needs only the folders' names. Two recorders may share a corpus: each change is made under a lock,
after a look at what the other has done.
"""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from lipread.corpus.prompts import Prompt
from lipread.corpus.trained import models_trained_on
from lipread.errors import CorpusError
from lipread.labels import checked
from lipread.storage import (
    DAMAGE,
    Draft,
    clear_abandoned_drafts,
    locked,
    new_folder,
    read_arrays,
    read_json,
    visible_entries,
    write_json,
)
from lipread.tracking.utterance import Utterance

FORMAT = 1
MOST_TAKES = 99
VIDEO, NOTES, LIPS, LANDMARKS = "video.mp4", "take.json", "lips.npz", "landmarks.npz"

_MANIFEST, _SPEAKER = "corpus.json", "speaker.json"
_SPEAKER_FOLDER = re.compile(r"S(\d+)")
_TAKE_NAME = re.compile(r"p(\d{3})-t(\d{2})-v(\d+)")
_RESERVE = 500 << 20  # bytes left free on the disk

Voice = Literal["aloud", "silent"]


@dataclass(frozen=True)
class _Manifest:
    format: int
    prompts: Annotated[tuple[Prompt, ...], Meta(min_length=1)]
    takes: Annotated[int, Meta(ge=1, le=MOST_TAKES)]
    shuffled: bool
    last_code: int = 0
    """The highest speaker's number when one was last removed. None is given out twice."""


@dataclass(frozen=True)
class Speaker:
    format: int
    code: str
    """The name of their folder."""
    id: str
    voice: Voice
    consented: str
    """When consent was recorded, in UTC."""


@dataclass(frozen=True)
class Notes:
    format: int
    trim: tuple[float, float] | None
    """When speech starts and ends, in seconds of the video; None if none was found."""
    problems: tuple[str, ...]
    has_sound: bool


class Slot(NamedTuple):
    """Which take of which prompt, both counted from 0."""

    prompt: int
    take: int


@dataclass(frozen=True)
class StoredTake:
    speaker: Speaker
    slot: Slot
    version: int
    folder: Path

    def notes(self) -> Notes:
        return read_json(self.folder / NOTES, Notes, FORMAT, CorpusError)

    def utterance(self) -> Utterance:
        if self.notes().trim is None:
            raise CorpusError(f"{self.folder}: no speech")
        try:
            return Utterance.from_arrays(read_arrays(self.folder / LIPS))
        except DAMAGE as error:
            raise CorpusError(f"{self.folder / LIPS} is damaged or missing") from error


class RecordedCorpus:
    def __init__(self, folder: Path) -> None:
        self.folder, self.cache, self.models = folder, folder / ".cache", folder / "models"
        manifest = self._manifest()
        self.prompts, self.takes = manifest.prompts, manifest.takes
        self.shuffled = manifest.shuffled
        self.speakers: list[Speaker] = []
        self.faults: list[str] = []
        """One line for each speaker's folder that does not open. It is left as it is."""
        self._versions: dict[Speaker, dict[Slot, int]] = {}
        self._draft: Draft | None = None
        self.reload()

    @staticmethod
    def is_at(folder: Path) -> bool:
        return (folder / _MANIFEST).is_file()

    @classmethod
    def create(
        cls, folder: Path, prompts: Sequence[Prompt], takes: int, shuffled: bool
    ) -> "RecordedCorpus":
        with new_folder(folder) as draft:
            write_json(draft / _MANIFEST, _Manifest(FORMAT, tuple(prompts), takes, shuffled))
        return cls(folder)

    def reload(self) -> None:
        """Catch up with what another recorder has done."""
        versions, faults = {}, []
        for home in self._homes():
            try:
                if visible_entries(home):
                    versions[_speaker_in(home)] = self._scan(home)
            except CorpusError as error:
                faults.append(str(error))
            except OSError as error:
                faults.append(f"{home}: {error.strerror}")
        self.speakers, self._versions, self.faults = list(versions), versions, faults

    def add_speaker(self, name: str, voice: Voice, consent: bool) -> Speaker:
        name = checked(name, "A speaker's id")
        if not consent:
            raise CorpusError("A speaker must consent before being recorded.")
        with locked(self.folder):
            self.reload()
            if name.casefold() in (speaker.id.casefold() for speaker in self.speakers):
                raise CorpusError(f"There is a speaker '{name}' already.")
            now = datetime.now(UTC).isoformat(timespec="seconds")
            speaker = Speaker(FORMAT, f"S{self._highest_code() + 1:03}", name, voice, now)
            with new_folder(self.folder / speaker.code) as draft:
                write_json(draft / _SPEAKER, speaker)
        self.speakers.append(speaker)
        self._versions[speaker] = {}
        return speaker

    def remove_speaker(self, speaker: Speaker) -> None:
        """Delete their folder and copies of it, the models here that know them, and the cache."""
        self.clear_drafts(speaker)
        with self._changing(speaker) as home:
            manifest = replace(self._manifest(), last_code=self._highest_code())
            write_json(self.folder / _MANIFEST, manifest)
            clear_abandoned_drafts(self.folder)
            copies = [other for other in self._homes() if other != home and _holds(other, speaker)]
            # The speaker's own file goes last: if this is interrupted, they can be removed again.
            for folder in (
                *filter(Path.exists, [self.cache]),
                *models_trained_on(speaker.id, self.models),
                *copies,
                *filter(Path.is_dir, home.iterdir()),
                home,
            ):
                shutil.rmtree(folder)
        self.reload()

    def done(self, speaker: Speaker) -> set[Slot]:
        return set(self._versions.get(speaker, ()))

    def stored(self, speaker: Speaker, slot: Slot) -> StoredTake | None:
        """The latest version, which is the one that counts."""
        version = self._versions.get(speaker, {}).get(slot)
        return self._take(speaker, slot, version) if version else None

    def current_takes(self) -> Iterator[StoredTake]:
        for speaker, versions in self._versions.items():
            for slot, version in sorted(versions.items()):
                yield self._take(speaker, slot, version)

    def new_draft(self, speaker: Speaker) -> Path:
        """A hidden folder to write a take into, in place of this recorder's earlier one."""
        self.clear_drafts(speaker)
        with self._changing(speaker) as home:
            if shutil.disk_usage(home).free < _RESERVE:
                raise CorpusError(
                    f"Under {_RESERVE >> 20} MB are left on the disk. Make room to go on."
                )
            self._draft = Draft(home)
            return self._draft.path

    def clear_drafts(self, speaker: Speaker) -> None:
        """This recorder's own, and those that a crash has left. Another recorder's stay."""
        if self._draft:
            self._draft.discard()
            self._draft = None
        clear_abandoned_drafts(self.folder / speaker.code)

    def set_aside(self, speaker: Speaker, slot: Slot, draft: Path) -> Path:
        """Store a draft where it does not count. `keep` may take it from there."""
        with self._changing(speaker) as home:
            place = draft.rename(home / f"aside-{_name(slot)}-{draft.name[-8:]}")
        self.clear_drafts(speaker)
        return place

    def keep(self, speaker: Speaker, slot: Slot, draft: Path) -> StoredTake:
        """Make a draft the slot's latest version. Earlier versions stay."""
        with self._changing(speaker) as home:
            versions = self._scan(home)
            take = self._take(speaker, slot, versions.get(slot, 0) + 1)
            draft.rename(take.folder)
        self._versions[speaker] = versions | {slot: take.version}
        self.clear_drafts(speaker)
        return take

    @contextmanager
    def _changing(self, speaker: Speaker) -> Iterator[Path]:
        """The speaker's folder, under the lock, once it is sure to be theirs still."""
        home = self.folder / speaker.code
        with locked(self.folder):
            if not _holds(home, speaker):
                self.reload()
                raise CorpusError(f"“{speaker.id}” is no longer in this corpus.")
            yield home

    def _manifest(self) -> _Manifest:
        return read_json(self.folder / _MANIFEST, _Manifest, FORMAT, CorpusError)

    def _homes(self) -> list[Path]:
        """The speakers' folders, with any copies of them, whatever those are called."""
        # Unlike Path.is_file, this does not raise for a folder that the user may not enter.
        return sorted(
            path
            for path in filter(Path.is_dir, visible_entries(self.folder))
            if _SPEAKER_FOLDER.fullmatch(path.name) or os.path.isfile(path / _SPEAKER)  # noqa: PTH113
        )

    def _highest_code(self) -> int:
        matches = (_SPEAKER_FOLDER.match(home.name) for home in self._homes())
        return max([self._manifest().last_code, *(int(m[1]) for m in matches if m)])

    def _take(self, speaker: Speaker, slot: Slot, version: int) -> StoredTake:
        name = f"{_name(slot)}-v{version}"
        return StoredTake(speaker, slot, version, self.folder / speaker.code / name)

    def _scan(self, home: Path) -> dict[Slot, int]:
        versions: dict[Slot, int] = {}
        for match in filter(None, map(_TAKE_NAME.fullmatch, os.listdir(home))):  # noqa: PTH208
            prompt, take, version = map(int, match.groups())
            if 0 < prompt <= len(self.prompts):
                slot = Slot(prompt - 1, take - 1)
                versions[slot] = max(version, versions.get(slot, 0))
        return versions


def _speaker_in(home: Path) -> Speaker:
    speaker = read_json(home / _SPEAKER, Speaker, FORMAT, CorpusError)
    if speaker.code != home.name:
        raise CorpusError(f"{home}: a copy of {speaker.code}, or renamed. Only that name counts.")
    return speaker


def _holds(home: Path, speaker: Speaker) -> bool:
    with suppress(CorpusError):
        return read_json(home / _SPEAKER, Speaker, FORMAT, CorpusError) == speaker
    return False


def _name(slot: Slot) -> str:
    return f"p{slot.prompt + 1:03}-t{slot.take + 1:02}"
