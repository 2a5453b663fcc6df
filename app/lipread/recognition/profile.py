"""A person's lessons on disk. The format is described in docs/formats.md.

Each lesson is a file of its own, named by its content and written atomically. So a crash, a full
disk or a second running copy can cost at most the lesson being written.
"""

import os
import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from lipread.errors import ChoiceError, ProfileError
from lipread.labels import LONGEST_TEXT, checked, tidy
from lipread.recognition.lesson import Lesson, Renaming
from lipread.recognition.lesson_file import (
    key_of,
    lesson_arrays,
    may_be_copy,
    parse_lesson,
    unpacked_size,
)
from lipread.storage import (
    DAMAGE,
    RANDOM_NAME,
    clear_abandoned_drafts,
    locked,
    new_folder,
    parse_json,
    read_json,
    replacing,
    user_folder,
    write_arrays,
    write_json,
)

FORMAT = 1
SUFFIX = ".lipread"

_MANIFEST, _TAKES, _RENAMING = "profile.json", "takes", "renaming.json"
_LESSON_FILES = "[!.]*.npz"
_MAX_NUMBERED_NAME = LONGEST_TEXT - 10  # characters of a name that leave room for a number
_MAX_EXPORT_BYTES = 1 << 28  # unpacked; a judgement, so that no damaged archive fills the memory


@dataclass(frozen=True)
class _Manifest:
    format: int
    name: str


class Profile:
    """The lessons that one person has taught. `Profiles` finds and makes them.

    Args:
        folder: The folder that holds its `profile.json`.

    Raises:
        ProfileError: That file is missing, damaged or from a newer Lipread.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = read_json(folder / _MANIFEST, _Manifest, FORMAT, ProfileError).name

    @classmethod
    def create(cls, folder: Path, name: str) -> "Profile":
        """Make `folder` a profile of this name, and return it. Lessons in it stay.

        Raises:
            ChoiceError: The name is empty or has over 100 characters.
            ProfileError: The profile cannot be saved.
        """
        manifest = _Manifest(FORMAT, checked(name, "A name"))
        with _reporting_write_errors(folder):
            (folder / _TAKES).mkdir(parents=True, exist_ok=True)
            write_json(folder / _MANIFEST, manifest)
        return cls(folder)

    def lessons(self) -> list[Lesson]:
        """The lessons whose files open, each once. `faults` names the files that do not."""
        lessons: dict[str, Lesson] = {}
        for lesson in self._read()[0]:
            lessons.setdefault(lesson.key, lesson)
        return list(lessons.values())

    def faults(self) -> list[ProfileError]:
        """What is wrong with each lesson file that does not open. Each is left as it is."""
        return self._read()[1]

    def add(self, lesson: Lesson) -> None:
        """Save a lesson, in place of any with the same lips. Raises `ProfileError` on failure."""
        with _reporting_write_errors(self.folder):
            (self.folder / _TAKES).mkdir(exist_ok=True)
            write_arrays(_lesson_path(self.folder, lesson), lesson_arrays(lesson))

    def remove(self, lesson: Lesson) -> None:
        """Delete a lesson, with every copy that a sync tool has made of it.

        Raises:
            ProfileError: A file cannot be deleted.
        """
        with _reporting_write_errors(self.folder):
            for path in self._files():
                if may_be_copy(path) and key_of(path) == lesson.key:
                    path.unlink(missing_ok=True)
            _lesson_path(self.folder, lesson).unlink(missing_ok=True)

    def begin_renaming(self, old: str, new: str) -> None:
        """Give all lessons of a command another label, in one write. Call `end_renaming` next.

        Raises:
            ChoiceError: The new label is empty or has over 100 characters.
            ProfileError: The profile cannot be saved.
        """
        self.end_renaming()
        keys = frozenset(lesson.key for lesson in self.lessons() if lesson.label == old)
        with _reporting_write_errors(self.folder):
            write_json(self.folder / _RENAMING, Renaming(FORMAT, old, checked(new), keys))

    def renaming(self) -> Renaming | None:
        """The one that has begun and not ended. Raises `ProfileError` if its file is damaged."""
        path = self.folder / _RENAMING
        return read_json(path, Renaming, FORMAT, ProfileError) if path.exists() else None

    def end_renaming(self) -> None:
        """Write the new label into each lesson's own file. Raises `ProfileError` on failure."""
        if renaming := self.renaming():
            for lesson in self.lessons():
                if lesson.key in renaming.keys:
                    self.add(lesson)
            with _reporting_write_errors(self.folder):
                (self.folder / _RENAMING).unlink(missing_ok=True)

    def export(self, target: Path) -> None:
        """Write the lessons that open to one file, which `Profiles.import_file` reads.

        Args:
            target: The file to write or replace. Its name should end in `.lipread`.

        Raises:
            ProfileError: The file cannot be written.
        """
        with (
            _reporting_write_errors(target),
            replacing(target) as file,
            ZipFile(file, "w") as archive,
        ):
            archive.write(self.folder / _MANIFEST, _MANIFEST)
            for lesson in self.lessons():
                with archive.open(f"{_TAKES}/{lesson.key}.npz", "w") as entry:
                    np.savez_compressed(entry, **lesson_arrays(lesson))

    def _read(self) -> tuple[list[Lesson], list[ProfileError]]:
        lessons, faults = [], []
        for path in self._files():
            try:
                lessons.append(parse_lesson(path.read_bytes(), str(path)))
            except FileNotFoundError:
                continue  # another running copy has just removed it
            except OSError as error:
                faults.append(ProfileError(f"{path}: {error.strerror}"))
            except ProfileError as error:
                faults.append(error)
        try:
            if renaming := self.renaming():
                lessons = [renaming.applied_to(lesson) for lesson in lessons]
        except ProfileError as error:
            faults.append(error)
        return lessons, faults

    def _files(self) -> list[Path]:
        """The lesson files, with copies last: a copy's label may have been corrected since."""
        paths = (self.folder / _TAKES).glob(_LESSON_FILES)
        return sorted(paths, key=lambda path: (may_be_copy(path), path))


class Profiles:
    """The named profiles in the user's data folder. Their folders' names mean nothing."""

    def __init__(self) -> None:
        self.folder = user_folder() / "profiles"

    def scan(self) -> tuple[list[Profile], list[ProfileError]]:
        """The profiles in order of name, and an error for each that does not open."""
        clear_abandoned_drafts(self.folder)
        profiles: list[Profile] = []
        faults = []
        folders = (manifest.parent for manifest in self.folder.glob(f"[!.]*/{_MANIFEST}"))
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
        if os.path.isfile(folder / _MANIFEST):  # noqa: PTH113 (a name may be no valid path)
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
        with _reporting_write_errors(profile.folder):
            for path in (*profile._files(), *(profile.folder / _TAKES).glob(".*.part")):
                path.unlink()
            (profile.folder / _RENAMING).unlink(missing_ok=True)
            (profile.folder / _MANIFEST).unlink()
        if profile.folder.parent == self.folder:
            with self._locked():
                shutil.rmtree(profile.folder)

    def import_file(self, path: Path) -> Profile:
        """Make a profile from an exported file, and return it. A taken name gets a number.

        Every lesson is parsed and saved anew, so no name inside the file is used as a path.

        Raises:
            ProfileError: The file is missing, damaged, too new, or above 256 MB unpacked.
        """
        try:
            with ZipFile(path) as archive:
                if unpacked_size(archive) > _MAX_EXPORT_BYTES:
                    raise ProfileError(f"{path}: above the limit of {_MAX_EXPORT_BYTES >> 20} MB")
                data = archive.read(_MANIFEST)
                name = parse_json(data, str(path), _Manifest, FORMAT, ProfileError).name
                entries = [e for e in archive.namelist() if Path(e).match(_LESSON_FILES)]
                entries.sort(key=lambda entry: not may_be_copy(Path(entry)))  # the last one wins
                lessons = [parse_lesson(archive.read(entry), str(path)) for entry in entries]
        except DAMAGE as error:
            cause = getattr(error, "strerror", None) or "not an exported profile, or damaged"
            raise ProfileError(f"{path}: {cause}") from error
        return self.create_like(name, lessons)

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
        with _reporting_write_errors(self.folder):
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


def _lesson_path(profile: Path, lesson: Lesson) -> Path:
    return profile / _TAKES / f"{lesson.key}.npz"


@contextmanager
def _reporting_write_errors(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ProfileError(f"{place}: could not save: {error.strerror or error}") from error
