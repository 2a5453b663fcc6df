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
MOST_TAKES = 99  # a take's folder numbers it with two digits
VIDEO, NOTES, LIPS, LANDMARKS = "video.mp4", "take.json", "lips.npz", "landmarks.npz"

_MANIFEST, _SPEAKER = "corpus.json", "speaker.json"
_SPEAKER_FOLDER = re.compile(r"S(\d+)")
_TAKE_NAME = re.compile(r"p(\d{3})-t(\d{2})-v(\d+)")
_MIN_FREE_BYTES = 500 << 20  # a judgement: recording stops before the disk is full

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
    """The contents of a take's `take.json`."""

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
    """One version of a take on disk. Its files are read only when asked for."""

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
    """A corpus folder: its prompts, its speakers, and which takes each has recorded."""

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
        for speaker_folder in self._speaker_folders():
            try:
                if visible_entries(speaker_folder):
                    versions[_speaker_in(speaker_folder)] = self._latest_versions(speaker_folder)
            except CorpusError as error:
                faults.append(str(error))
            except OSError as error:
                faults.append(f"{speaker_folder}: {error.strerror}")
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
        with self._locked_folder_of(speaker) as speaker_folder:
            manifest = replace(self._manifest(), last_code=self._highest_code())
            write_json(self.folder / _MANIFEST, manifest)
            clear_abandoned_drafts(self.folder)
            copies = [
                other
                for other in self._speaker_folders()
                if other != speaker_folder and _belongs_to(other, speaker)
            ]
            # The speaker's own file goes last: if this is interrupted, they can be removed again.
            for folder in (
                *filter(Path.exists, [self.cache]),
                *models_trained_on(speaker.id, self.models),
                *copies,
                *filter(Path.is_dir, speaker_folder.iterdir()),
                speaker_folder,
            ):
                shutil.rmtree(folder)
        self.reload()

    def done(self, speaker: Speaker) -> set[Slot]:
        """The slots for which the speaker has a take."""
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
        with self._locked_folder_of(speaker) as speaker_folder:
            if shutil.disk_usage(speaker_folder).free < _MIN_FREE_BYTES:
                raise CorpusError(
                    f"Under {_MIN_FREE_BYTES >> 20} MB are left on the disk. Make room to go on."
                )
            self._draft = Draft(speaker_folder)
            return self._draft.path

    def clear_drafts(self, speaker: Speaker) -> None:
        """Delete this recorder's draft and any that a crash has left, but not another's."""
        if self._draft:
            self._draft.discard()
            self._draft = None
        clear_abandoned_drafts(self.folder / speaker.code)

    def set_aside(self, speaker: Speaker, slot: Slot, draft: Path) -> Path:
        """Store a draft where it does not count. `keep` may take it from there."""
        with self._locked_folder_of(speaker) as speaker_folder:
            place = draft.rename(speaker_folder / f"aside-{_slot_name(slot)}-{draft.name[-8:]}")
        self.clear_drafts(speaker)
        return place

    def keep(self, speaker: Speaker, slot: Slot, draft: Path) -> StoredTake:
        """Make a draft the slot's latest version. Earlier versions stay."""
        with self._locked_folder_of(speaker) as speaker_folder:
            versions = self._latest_versions(speaker_folder)
            take = self._take(speaker, slot, versions.get(slot, 0) + 1)
            draft.rename(take.folder)
        self._versions[speaker] = versions | {slot: take.version}
        self.clear_drafts(speaker)
        return take

    @contextmanager
    def _locked_folder_of(self, speaker: Speaker) -> Iterator[Path]:
        """The speaker's folder, under the lock, once it is sure to be theirs still."""
        speaker_folder = self.folder / speaker.code
        with locked(self.folder):
            if not _belongs_to(speaker_folder, speaker):
                self.reload()
                raise CorpusError(f"“{speaker.id}” is no longer in this corpus.")
            yield speaker_folder

    def _manifest(self) -> _Manifest:
        return read_json(self.folder / _MANIFEST, _Manifest, FORMAT, CorpusError)

    def _speaker_folders(self) -> list[Path]:
        """The speakers' folders, with any copies of them, whatever those are called."""
        # Unlike Path.is_file, this does not raise for a folder that the user may not enter.
        return sorted(
            path
            for path in filter(Path.is_dir, visible_entries(self.folder))
            if _SPEAKER_FOLDER.fullmatch(path.name) or os.path.isfile(path / _SPEAKER)  # noqa: PTH113
        )

    def _highest_code(self) -> int:
        matches = (_SPEAKER_FOLDER.match(path.name) for path in self._speaker_folders())
        return max([self._manifest().last_code, *(int(m[1]) for m in matches if m)])

    def _take(self, speaker: Speaker, slot: Slot, version: int) -> StoredTake:
        name = f"{_slot_name(slot)}-v{version}"
        return StoredTake(speaker, slot, version, self.folder / speaker.code / name)

    def _latest_versions(self, speaker_folder: Path) -> dict[Slot, int]:
        """The latest version of each take in a speaker's folder."""
        versions: dict[Slot, int] = {}
        for match in filter(None, map(_TAKE_NAME.fullmatch, os.listdir(speaker_folder))):  # noqa: PTH208
            prompt, take, version = map(int, match.groups())
            if 0 < prompt <= len(self.prompts):
                slot = Slot(prompt - 1, take - 1)
                versions[slot] = max(version, versions.get(slot, 0))
        return versions


def _speaker_in(speaker_folder: Path) -> Speaker:
    speaker = read_json(speaker_folder / _SPEAKER, Speaker, FORMAT, CorpusError)
    if speaker.code != speaker_folder.name:
        raise CorpusError(
            f"{speaker_folder}: a copy of {speaker.code}, or renamed. Only that name counts."
        )
    return speaker


def _belongs_to(speaker_folder: Path, speaker: Speaker) -> bool:
    with suppress(CorpusError):
        return read_json(speaker_folder / _SPEAKER, Speaker, FORMAT, CorpusError) == speaker
    return False


def _slot_name(slot: Slot) -> str:
    return f"p{slot.prompt + 1:03}-t{slot.take + 1:02}"
