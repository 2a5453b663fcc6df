"""One take of a recorded corpus: whose it is, its files, and the edits that apply to it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from lipread.corpus.landmarks import Landmarks
from lipread.corpus.trimming import Trim, trimmed
from lipread.errors import CorpusError
from lipread.storage import DAMAGE, read_arrays, read_json
from lipread.tracking.detector import NO_SPEECH
from lipread.tracking.utterance import Utterance

FORMAT = 1
"""That of speakers and takes, and of a corpus until its first edit."""
VIDEO, NOTES, LIPS, LANDMARKS = "video.mp4", "take.json", "lips.npz", "landmarks.npz"

Voice = Literal["aloud", "silent"]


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
class TakeMetadata:
    """The contents of a take's `take.json`."""

    format: int
    trim: Trim | None
    """As it was found while recording; None if no speech was."""
    problems: tuple[str, ...]
    has_sound: bool
    camera: str = ""
    """The device's name, where it is known."""


class Slot(NamedTuple):
    """Which take of which prompt, both counted from 0."""

    prompt: int
    take: int

    @property
    def name(self) -> str:
        return f"p{self.prompt + 1:03}-t{self.take + 1:02}"

    def aside_name_of(self, suffix: str) -> str:
        """That of the folder of an attempt that was not kept."""
        return f"aside-{self.name}-{suffix}"

    def name_of(self, version: int) -> str:
        """That of a version's folder."""
        return f"{self.name}-v{version}"


@dataclass(frozen=True)
class StoredTake:
    """One version of a take on disk. Its files are read only when asked for."""

    speaker: Speaker
    slot: Slot
    version: int
    speaker_folder: Path
    edited_trim: Trim | None = None
    is_rejected: bool = False
    aside_name: str = ""
    """The folder's name, if the take had a problem and was not kept. Its version is then 0."""

    @property
    def is_set_aside(self) -> bool:
        return bool(self.aside_name)

    @property
    def counts(self) -> bool:
        return not (self.is_rejected or self.aside_name)

    @property
    def name(self) -> str:
        """That of its folder."""
        return self.aside_name or self.slot.name_of(self.version)

    @property
    def folder(self) -> Path:
        return self.speaker_folder / self.name

    def notes(self) -> TakeMetadata:
        return read_notes(self.folder)

    def trim(self) -> Trim | None:
        """The one in force; None if no speech was found and the user has marked none."""
        return self.edited_trim or self.notes().trim

    def problems(self) -> tuple[str, ...]:
        """Those found while recording, but for what a trim by hand has mended."""
        found = self.notes().problems
        return tuple(each for each in found if each != NO_SPEECH or not self.edited_trim)

    def landmarks(self) -> Landmarks:
        return Landmarks.read(self.folder / LANDMARKS)

    def utterance(self) -> Utterance:
        """The lips within the trim in force. A widened trim decodes the video, which is slow."""
        stored = self._stored_utterance() if self.notes().trim else None
        if self.edited_trim:
            return trimmed(self.edited_trim, stored, self.landmarks(), self.folder / VIDEO)
        if stored is None:
            raise CorpusError(f"{self.folder}: no speech")
        return stored

    def _stored_utterance(self) -> Utterance:
        try:
            return Utterance.from_arrays(read_arrays(self.folder / LIPS))
        except DAMAGE as error:
            raise CorpusError(f"{self.folder / LIPS} is damaged or missing") from error


def read_notes(take_folder: Path) -> TakeMetadata:
    return read_json(take_folder / NOTES, TakeMetadata, FORMAT, CorpusError)
