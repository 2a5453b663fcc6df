"""Which takes a speaker's folder holds, from the names in it and the speaker's edits."""

import os
import re
from pathlib import Path

from lipread.corpus.edits import Edits
from lipread.corpus.stored_take import Slot, Speaker, StoredTake

_TAKE_NAME = re.compile(r"p(\d{3})-t(\d{2})-v([1-9]\d*)")
_ASIDE_NAME = re.compile(r"aside-p(\d{3})-t(\d{2})-[\w-]+")


class SpeakerTakes:
    """The folder as it was when this was made. No take's own file is opened."""

    def __init__(self, speaker: Speaker, folder: Path, prompt_count: int) -> None:
        self._speaker, self._folder = speaker, folder
        self._edits = Edits.read(folder)
        self.versions: dict[Slot, list[int]] = {}
        """Rising, and in the order of the slots."""
        names = os.listdir(folder)  # noqa: PTH208
        matches = filter(None, map(_TAKE_NAME.fullmatch, names))
        for prompt, take, version in sorted(tuple(map(int, m.groups())) for m in matches):
            if 0 < prompt <= prompt_count:
                self.versions.setdefault(Slot(prompt - 1, take - 1), []).append(version)
        self.in_use = {
            slot: self.take(slot, self._edits.version_in_use(slot.name, versions))
            for slot, versions in self.versions.items()
        }
        """For each slot, the chosen or else the latest version, whether rejected or not."""
        self.set_aside = [
            StoredTake(speaker, Slot(int(m[1]) - 1, int(m[2]) - 1), 0, folder, aside_name=m[0])
            for m in filter(None, map(_ASIDE_NAME.fullmatch, sorted(names)))
            if 0 < int(m[1]) <= prompt_count
        ]
        """The attempts that had a problem and were not kept."""

    def take(self, slot: Slot, version: int) -> StoredTake:
        name = slot.name_of(version)
        trim, is_rejected = self._edits.trims.get(name), name in self._edits.rejected
        return StoredTake(self._speaker, slot, version, self._folder, trim, is_rejected)
