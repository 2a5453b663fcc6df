"""A corpus made by the recorder. The format is described in docs/formats.md.

No path is ever made from a speaker's id or a prompt: folders are numbered. A take is a folder that
is written under a hidden name and then renamed, so it is whole or absent, and opening a corpus
needs only the folders' names.
"""

import os
import re
import shutil
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from lipread.corpus.prompts import Prompt
from lipread.errors import CorpusError
from lipread.labels import checked
from lipread.lips.utterance import Utterance
from lipread.storage import DAMAGE, read_arrays, read_json, write_json

FORMAT = 1
MOST_TAKES = 99
VIDEO, NOTES, LIPS, LANDMARKS = "video.mp4", "take.json", "lips.npz", "landmarks.npz"

_MANIFEST, _SPEAKER = "corpus.json", "speaker.json"
_TAKE_NAME = re.compile(r"p(\d{3})-t(\d{2})-v(\d+)")
_RESERVE = 500 << 20  # bytes left free on the disk

Voice = Literal["aloud", "silent"]


@dataclass(frozen=True)
class _Manifest:
    format: int
    prompts: Annotated[tuple[Prompt, ...], Meta(min_length=1)]
    takes: Annotated[int, Meta(ge=1, le=MOST_TAKES)]
    shuffled: bool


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
        manifest = read_json(folder / _MANIFEST, _Manifest, FORMAT, CorpusError)
        self.folder, self.cache = folder, folder / ".cache"
        self.prompts, self.takes, self.shuffled = (
            manifest.prompts,
            manifest.takes,
            manifest.shuffled,
        )
        self.speakers: list[Speaker] = []
        self._versions: dict[str, dict[Slot, int]] = {}
        for path in sorted(folder.glob(f"S[0-9]*/{_SPEAKER}")):
            speaker = read_json(path, Speaker, FORMAT, CorpusError)
            if speaker.code != path.parent.name:
                raise CorpusError(f"{path} belongs in a folder named {speaker.code}")
            self.speakers.append(speaker)
            self._versions[speaker.code] = self._scan(path.parent)

    @staticmethod
    def is_at(folder: Path) -> bool:
        return (folder / _MANIFEST).is_file()

    @classmethod
    def create(
        cls, folder: Path, prompts: Sequence[Prompt], takes: int, shuffled: bool
    ) -> "RecordedCorpus":
        folder.mkdir(parents=True, exist_ok=True)
        if any(not path.name.startswith(".") for path in folder.iterdir()):
            raise CorpusError(f"{folder} is not empty. Choose a new or an empty folder.")
        write_json(folder / _MANIFEST, _Manifest(FORMAT, tuple(prompts), takes, shuffled))
        return cls(folder)

    def add_speaker(self, name: str, voice: Voice, consent: bool) -> Speaker:
        name = checked(name, "A speaker's id")
        if not consent:
            raise CorpusError("A speaker must consent before being recorded.")
        if name.casefold() in (speaker.id.casefold() for speaker in self.speakers):
            raise CorpusError(f"There is a speaker '{name}' already.")
        numbers = [int(p.name[1:]) for p in self.folder.glob("S*") if p.name[1:].isdecimal()]
        now = datetime.now(UTC).isoformat(timespec="seconds")
        speaker = Speaker(FORMAT, f"S{max(numbers, default=0) + 1:03}", name, voice, now)
        (self.folder / speaker.code).mkdir()
        write_json(self.folder / speaker.code / _SPEAKER, speaker)
        self.speakers.append(speaker)
        self._versions[speaker.code] = {}
        return speaker

    def remove_speaker(self, speaker: Speaker) -> None:
        if self.cache.exists():
            shutil.rmtree(self.cache)
        # The takes go first: if this is interrupted, the speaker is still there to remove again.
        for take in filter(Path.is_dir, (self.folder / speaker.code).iterdir()):
            shutil.rmtree(take)
        shutil.rmtree(self.folder / speaker.code)
        self.speakers.remove(speaker)
        del self._versions[speaker.code]

    def done(self, speaker: Speaker) -> set[Slot]:
        return set(self._versions[speaker.code])

    def stored(self, speaker: Speaker, slot: Slot) -> StoredTake | None:
        """The latest version, which is the one that counts."""
        version = self._versions[speaker.code].get(slot)
        return self._take(speaker, slot, version) if version else None

    def current_takes(self) -> Iterator[StoredTake]:
        for speaker in self.speakers:
            for slot, version in sorted(self._versions[speaker.code].items()):
                yield self._take(speaker, slot, version)

    def new_draft(self, speaker: Speaker) -> Path:
        """A hidden folder to write a take into, in place of any earlier one."""
        self.clear_drafts(speaker)
        home = self.folder / speaker.code
        if shutil.disk_usage(home).free < _RESERVE:
            raise CorpusError(
                f"Under {_RESERVE >> 20} MB are left on the disk. Make room to go on."
            )
        draft = home / f".draft-{uuid.uuid4().hex}"
        draft.mkdir()
        return draft

    def clear_drafts(self, speaker: Speaker) -> None:
        for draft in (self.folder / speaker.code).glob(".draft-*"):
            shutil.rmtree(draft, ignore_errors=True)

    def set_aside(self, slot: Slot, draft: Path) -> Path:
        """Store a draft where it does not count. `keep` may take it from there."""
        return draft.rename(draft.with_name(f"aside-{_name(slot)}-{draft.name[-8:]}"))

    def keep(self, speaker: Speaker, slot: Slot, draft: Path) -> StoredTake:
        """Make a draft the slot's latest version. Earlier versions stay."""
        take = self._take(speaker, slot, self._scan(draft.parent).get(slot, 0) + 1)
        draft.rename(take.folder)
        self._versions[speaker.code][slot] = take.version
        return take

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


def _name(slot: Slot) -> str:
    return f"p{slot.prompt + 1:03}-t{slot.take + 1:02}"
