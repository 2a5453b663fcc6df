"""What a researcher has decided about one speaker's takes. The takes' own files never change."""

from dataclasses import dataclass, field
from pathlib import Path

from lipread.corpus.trimming import Trim
from lipread.errors import CorpusError
from lipread.storage import read_json, write_json

EDITED_FORMAT = 2
"""That of a corpus with edits. A Lipread that knows only format 1 would train on rejected takes."""

_FILE = "edits.json"


@dataclass(frozen=True)
class ChosenVersion:
    """An earlier version that counts in place of the latest."""

    version: int
    latest: int
    """The latest version when the choice was made. A later retake counts, with no more writing."""


@dataclass
class Edits:
    """The contents of a speaker's `edits.json`."""

    format: int = EDITED_FORMAT
    trims: dict[str, Trim] = field(default_factory=dict)
    """By the name of a version's folder."""
    rejected: list[str] = field(default_factory=list)
    """Names of versions' folders."""
    chosen: dict[str, ChosenVersion] = field(default_factory=dict)
    """By the name of a take, such as `p003-t02`."""

    @classmethod
    def read(cls, speaker_folder: Path) -> Edits:
        path = speaker_folder / _FILE
        return read_json(path, cls, EDITED_FORMAT, CorpusError) if path.exists() else cls()

    def write(self, speaker_folder: Path) -> None:
        write_json(speaker_folder / _FILE, self)

    def version_in_use(self, take_name: str, versions: list[int]) -> int:
        choice, latest = self.chosen.get(take_name), max(versions)
        is_chosen = choice and choice.latest == latest and choice.version in versions
        return choice.version if choice and is_chosen else latest
