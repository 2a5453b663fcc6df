"""Finds, makes, renames and deletes the profiles in the data folder."""

import os
import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path

from lipread.errors import ChoiceError, ProfileError
from lipread.labels import LONGEST_TEXT, tidy
from lipread.recognition.lesson import Lesson
from lipread.recognition.profile import (
    MANIFEST,
    Profile,
    delete_files,
    read_export,
    reporting_write_errors,
)
from lipread.storage import (
    RANDOM_NAME,
    clear_abandoned_drafts,
    locked,
    new_folder,
    user_folder,
)

_MAX_NUMBERED_NAME = LONGEST_TEXT - 10  # characters of a name that leave room for a number


class Profiles:
    """The named profiles in the user's data folder. Their folders' names mean nothing."""

    def __init__(self) -> None:
        self.folder = user_folder() / "profiles"

    def scan(self) -> tuple[list[Profile], list[ProfileError]]:
        """The profiles in order of name, and an error for each that does not open."""
        clear_abandoned_drafts(self.folder)
        profiles: list[Profile] = []
        faults = []
        folders = (manifest.parent for manifest in self.folder.glob(f"[!.]*/{MANIFEST}"))
        # A copy of a folder has the longer name. Its profile gets a number, to tell them apart.
        for folder in sorted(folders, key=lambda folder: (len(folder.name), folder.name)):
            try:
                profile = Profile(folder)
            except ProfileError as error:
                faults.append(error)
            else:
                profile.name = _unique_name(profile.name, profiles)
                profiles.append(profile)
        return sorted(profiles, key=lambda profile: profile.name.casefold()), faults

    def named(self, name: str) -> Profile | None:
        """The profile with this name, in any case, or None."""
        wanted = tidy(name).casefold()
        return next((p for p in self.scan()[0] if p.name.casefold() == wanted), None)

    def open(self, name_or_folder: str, create: bool = False) -> Profile:
        """Return a profile by its name or its folder.

        Args:
            name_or_folder: A name is tried first, so "Anna w/ glasses" need not be a path.
            create: Whether to make the profile if there is none.

        Raises:
            ChoiceError: There is no such profile, or the new name is empty or too long.
            ProfileError: It is damaged or too new, or cannot be saved.
        """
        if profile := self.named(name_or_folder):
            return profile
        folder = Path(name_or_folder)
        if os.path.isfile(folder / MANIFEST):  # noqa: PTH113 (a name may be no valid path)
            return Profile(folder)
        if not create:
            profiles, faults = self.scan()
            if faults:
                raise ProfileError(f"No profile '{name_or_folder}' opens. {faults[0]}")
            known = ", ".join(profile.name for profile in profiles) or "none yet"
            raise ChoiceError(f"There is no profile '{name_or_folder}'. Profiles: {known}.")
        if _means_new_folder(name_or_folder):
            return Profile.create(folder, folder.resolve().name)
        with self._locked():
            return self.named(name_or_folder) or self._add(name_or_folder, [])

    def create(self, name: str) -> Profile:
        """Make an empty profile, and return it.

        Raises:
            ChoiceError: The name is empty or has over 100 characters.
            ProfileError: The name is taken, or the profile cannot be saved.
        """
        with self._locked():
            return self._add(self._require_unused(name), [])

    def create_like(self, name: str, lessons: Sequence[Lesson] = ()) -> Profile:
        """Make a profile of these lessons, and return it. A name that is taken gets a number.

        Raises:
            ChoiceError: The name is empty or has over 100 characters.
            ProfileError: The profile cannot be saved.
        """
        with self._locked():
            return self._add(_unique_name(name, self.scan()[0]), lessons)

    def rename(self, profile: Profile, name: str) -> Profile:
        """Give a profile another name, and return it under that name.

        Raises:
            ChoiceError: The name is empty or has over 100 characters.
            ProfileError: The name is taken, or the profile cannot be saved.
        """
        with self._locked():
            same = tidy(name).casefold() == profile.name.casefold()
            return Profile.create(profile.folder, name if same else self._require_unused(name))

    def delete(self, profile: Profile) -> None:
        """Delete a profile for good. In a folder that the user chose, other files stay.

        Raises:
            ProfileError: A file cannot be deleted.
        """
        delete_files(profile)
        if profile.folder.parent == self.folder:
            with self._locked():
                shutil.rmtree(profile.folder)

    def import_file(self, path: Path) -> Profile:
        """Make a profile from an exported file, and return it. A taken name gets a number.

        Every lesson is parsed and saved anew, so no name inside the file is used as a path.

        Raises:
            ProfileError: The file is missing, damaged, too new, or above 256 MB unpacked.
        """
        return self.create_like(*read_export(path))

    def _add(self, name: str, lessons: Sequence[Lesson]) -> Profile:
        folder = self.folder / uuid.uuid4().hex
        with new_folder(folder) as draft:
            profile = Profile.create(draft, name)
            for lesson in lessons:
                profile.add(lesson)
        return Profile(folder)

    def _require_unused(self, name: str) -> str:
        if self.named(name):
            raise ProfileError(f"There is a profile named '{tidy(name)}' already.")
        return name

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Keeps two running copies from giving out one name."""
        with reporting_write_errors(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            with locked(self.folder):
                # Release 0.1.0 drafted a profile under such a name, and only with this lock.
                for abandoned in self.folder.glob(f".{RANDOM_NAME}"):
                    shutil.rmtree(abandoned, ignore_errors=True)
                yield


def _unique_name(name: str, profiles: Sequence[Profile]) -> str:
    """The name, with a number behind it if one of the profiles has it."""
    taken = {profile.name.casefold() for profile in profiles}
    numbered = (f"{name[:_MAX_NUMBERED_NAME]} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if each.casefold() not in taken)


def _means_new_folder(text: str) -> bool:
    """True of an empty folder, and of a path that starts at the root, a dot or a real folder."""
    path = Path(text)
    if os.path.isdir(path) and not any(path.iterdir()):  # noqa: PTH112 (it may be no valid path)
        return True
    if path.is_absolute() or text.startswith(("./", "../", ".\\", "..\\")):
        return True
    return len(path.parts) > 1 and os.path.isdir(path.parts[0])  # noqa: PTH112
