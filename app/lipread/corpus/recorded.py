"""A corpus made by the recorder. The format is described in docs/formats.md.

No path is ever made from a speaker's id or a prompt: folders are numbered. A take is a folder that
is written under a hidden name and then renamed, so it is whole or absent, and opening a corpus
opens no take's files. Two recorders may share a corpus: each change is made under a lock, after a
look at what the other has done.
"""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from lipread.corpus.edits import EDITED_FORMAT, ChosenVersion, Edits
from lipread.corpus.prompts import Prompt
from lipread.corpus.speaker_takes import SpeakerTakes
from lipread.corpus.stored_take import FORMAT, Slot, Speaker, StoredTake, Voice
from lipread.corpus.trained import models_trained_on
from lipread.corpus.trimming import Trim, frames_within
from lipread.errors import CorpusError
from lipread.labels import checked
from lipread.storage import (
    Draft,
    clear_abandoned_drafts,
    locked,
    new_folder,
    read_json,
    visible_entries,
    write_json,
)

MOST_TAKES = 99  # a take's folder numbers it with two digits

_MANIFEST, _SPEAKER = "corpus.json", "speaker.json"
_SPEAKER_FOLDER = re.compile(r"S(\d+)")
_MIN_FREE_BYTES = 500 << 20  # a judgement: recording stops before the disk is full


@dataclass(frozen=True)
class _Manifest:
    format: int
    prompts: Annotated[tuple[Prompt, ...], Meta(min_length=1)]
    takes: Annotated[int, Meta(ge=1, le=MOST_TAKES)]
    shuffled: bool
    last_code: int = 0
    """The highest speaker's number when one was last removed. None is given out twice."""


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
        self.revision = 0
        """Rises whenever the speakers or their takes may have changed."""
        self._takes: dict[Speaker, SpeakerTakes] = {}
        self._draft: Draft | None = None
        self.reload()

    @property
    def name(self) -> str:
        """Its folder's name."""
        return self.folder.resolve().name or str(self.folder)

    @staticmethod
    def is_at(folder: Path) -> bool:
        return (folder / _MANIFEST).is_file()

    @classmethod
    def create(
        cls, folder: Path, prompts: Sequence[Prompt], takes: int, shuffled: bool
    ) -> RecordedCorpus:
        with new_folder(folder) as draft:
            write_json(draft / _MANIFEST, _Manifest(FORMAT, tuple(prompts), takes, shuffled))
        return cls(folder)

    def reload(self) -> None:
        """Catch up with what another recorder has done."""
        takes, faults = {}, []
        for speaker_folder in self._speaker_folders():
            try:
                if (speaker_folder / _SPEAKER).exists() or visible_entries(speaker_folder):
                    speaker = _speaker_in(speaker_folder)
                    takes[speaker] = self._read_takes(speaker)
            except CorpusError as error:
                faults.append(str(error))
            except OSError as error:
                faults.append(f"{speaker_folder}: {error.strerror}")
        self.speakers, self._takes, self.faults = list(takes), takes, faults
        self.revision += 1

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
        self._catch_up(speaker)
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
        """The slots for which the speaker has a take that counts. A rejected one is due again."""
        return {take.slot for take in self.takes_of(speaker) if not take.is_rejected}

    def stored(self, speaker: Speaker, slot: Slot) -> StoredTake | None:
        """The chosen or else the latest version, whether rejected or not."""
        return self._takes[speaker].in_use.get(slot) if speaker in self._takes else None

    def takes_of(self, speaker: Speaker) -> list[StoredTake]:
        """What `stored` gives for each of their slots, in order."""
        return list(self._takes[speaker].in_use.values()) if speaker in self._takes else []

    def set_aside_by(self, speaker: Speaker) -> list[StoredTake]:
        """Their attempts that had a problem and were not kept. Pass a folder to `keep` it."""
        return self._takes[speaker].set_aside if speaker in self._takes else []

    def current_takes(self) -> Iterator[StoredTake]:
        """Those that count, which are all that training, teaching and export see."""
        for speaker in self.speakers:
            yield from (take for take in self.takes_of(speaker) if not take.is_rejected)

    def versions(self, take: StoredTake) -> list[StoredTake]:
        """Every version of the take, the earliest first."""
        takes = self._takes[take.speaker]
        return [takes.take(take.slot, version) for version in takes.versions[take.slot]]

    def set_trim(self, take: StoredTake, trim: Trim | None) -> None:
        """None goes back to the trim that was found while recording."""
        if trim:
            frames_within(trim, take.landmarks())
        with self._editing(take) as edits:
            edits.trims.pop(take.folder.name, None)
            if trim:
                edits.trims[take.folder.name] = trim

    def set_rejected(self, take: StoredTake, is_rejected: bool) -> None:
        with self._editing(take) as edits:
            others = set(edits.rejected) - {take.folder.name}
            edits.rejected = sorted({*others, take.folder.name} if is_rejected else others)

    def choose_version(self, take: StoredTake) -> None:
        """Use this version in place of the others, until a retake is kept."""
        with self._editing(take) as edits:
            latest = self._takes[take.speaker].versions[take.slot][-1]
            edits.chosen[take.slot.name] = ChosenVersion(take.version, latest)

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
            place = draft.rename(speaker_folder / slot.aside_name_of(draft.name[-8:]))
            self._catch_up(speaker)
        self.clear_drafts(speaker)
        return place

    def keep(self, speaker: Speaker, slot: Slot, draft: Path) -> StoredTake:
        """Make a draft the slot's latest version. Earlier versions stay."""
        with self._locked_folder_of(speaker) as speaker_folder:
            earlier = self._read_takes(speaker).versions.get(slot, [0])
            draft.rename(speaker_folder / slot.name_of(earlier[-1] + 1))
            takes = self._catch_up(speaker)
        self.clear_drafts(speaker)
        return takes.in_use[slot]

    @contextmanager
    def _editing(self, take: StoredTake) -> Iterator[Edits]:
        """The speaker's edits as they are on disk. They are saved when the block ends."""
        with self._locked_folder_of(take.speaker) as speaker_folder:
            self._catch_up(take.speaker)
            if not take.folder.is_dir():
                raise CorpusError(f"{take.folder} is no longer there.")
            edits = Edits.read(speaker_folder)
            yield edits
            # The number goes first, so that no older Lipread ever opens a corpus that holds edits.
            if (manifest := self._manifest()).format < EDITED_FORMAT:
                write_json(self.folder / _MANIFEST, replace(manifest, format=EDITED_FORMAT))
            edits.write(speaker_folder)
            self._catch_up(take.speaker)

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
        return read_json(self.folder / _MANIFEST, _Manifest, EDITED_FORMAT, CorpusError)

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

    def _catch_up(self, speaker: Speaker) -> SpeakerTakes:
        takes = self._takes[speaker] = self._read_takes(speaker)
        self.revision += 1
        return takes

    def _read_takes(self, speaker: Speaker) -> SpeakerTakes:
        return SpeakerTakes(speaker, self.folder / speaker.code, len(self.prompts))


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
