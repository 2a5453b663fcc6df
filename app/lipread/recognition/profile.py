"""A person's lessons on disk. The format is described in docs/formats.md.

Each lesson is a file of its own, named by its content and written atomically. So a crash, a full
disk or a second running copy can cost at most the lesson being written.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from lipread.errors import ProfileError
from lipread.labels import checked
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
    parse_json,
    read_json,
    replacing,
    write_arrays,
    write_json,
)

FORMAT = 1
SUFFIX = ".lipread"
MANIFEST = "profile.json"

_TAKES, _RENAMING = "takes", "renaming.json"
_LESSON_FILES = "[!.]*.npz"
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
        self.name = read_json(folder / MANIFEST, _Manifest, FORMAT, ProfileError).name
        self._parsed: dict[bytes, Lesson] = {}  # by the hash of a file, as it was last read

    @classmethod
    def create(cls, folder: Path, name: str) -> Profile:
        """Make `folder` a profile of this name, and return it. Lessons in it stay.

        Raises:
            ChoiceError: The name is empty or has over 100 characters.
            ProfileError: The profile cannot be saved.
        """
        manifest = _Manifest(FORMAT, checked(name, "A name"))
        with reporting_write_errors(folder):
            (folder / _TAKES).mkdir(parents=True, exist_ok=True)
            write_json(folder / MANIFEST, manifest)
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
        with reporting_write_errors(self.folder):
            (self.folder / _TAKES).mkdir(exist_ok=True)
            write_arrays(_lesson_path(self.folder, lesson), lesson_arrays(lesson))

    def remove(self, lesson: Lesson) -> None:
        """Delete a lesson, with every copy that a sync tool has made of it.

        Raises:
            ProfileError: A file cannot be deleted.
        """
        with reporting_write_errors(self.folder):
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
        with reporting_write_errors(self.folder):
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
            with reporting_write_errors(self.folder):
                (self.folder / _RENAMING).unlink(missing_ok=True)

    def export(self, target: Path) -> None:
        """Write the lessons that open to one file, which `Profiles.import_file` reads.

        Args:
            target: The file to write or replace. Its name should end in `.lipread`.

        Raises:
            ProfileError: The file cannot be written.
        """
        with (
            reporting_write_errors(target),
            replacing(target) as file,
            ZipFile(file, "w") as archive,
        ):
            archive.write(self.folder / MANIFEST, MANIFEST)
            for lesson in self.lessons():
                with archive.open(f"{_TAKES}/{lesson.key}.npz", "w") as entry:
                    np.savez_compressed(entry, **lesson_arrays(lesson))

    def _read(self) -> tuple[list[Lesson], list[ProfileError]]:
        parsed, faults = {}, []
        for path in self._files():
            try:
                digest = hashlib.sha256(data := path.read_bytes()).digest()
                parsed[digest] = self._parsed.get(digest) or parse_lesson(data, str(path))
            except FileNotFoundError:
                continue  # another running copy has just removed it
            except OSError as error:
                faults.append(ProfileError(f"{path}: {error.strerror}"))
            except ProfileError as error:
                faults.append(error)
        self._parsed, lessons = parsed, list(parsed.values())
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


def delete_files(profile: Profile) -> None:
    """Its own, and no others in its folder. Raises `ProfileError` on failure."""
    with reporting_write_errors(profile.folder):
        for path in (*profile._files(), *(profile.folder / _TAKES).glob(".*.part")):
            path.unlink()
        (profile.folder / _RENAMING).unlink(missing_ok=True)
        (profile.folder / MANIFEST).unlink()


def read_export(path: Path) -> tuple[str, list[Lesson]]:
    """The name and the lessons in a file from `Profile.export`. Raises `ProfileError`."""
    try:
        with ZipFile(path) as archive:
            if unpacked_size(archive) > _MAX_EXPORT_BYTES:
                raise ProfileError(f"{path}: above the limit of {_MAX_EXPORT_BYTES >> 20} MB")
            data = archive.read(MANIFEST)
            name = parse_json(data, str(path), _Manifest, FORMAT, ProfileError).name
            entries = [e for e in archive.namelist() if Path(e).match(_LESSON_FILES)]
            entries.sort(key=lambda entry: not may_be_copy(Path(entry)))  # the last one wins
            lessons = [parse_lesson(archive.read(entry), str(path)) for entry in entries]
    except DAMAGE as error:
        cause = getattr(error, "strerror", None) or "not an exported profile, or damaged"
        raise ProfileError(f"{path}: {cause}") from error
    return name, lessons


def _lesson_path(profile: Path, lesson: Lesson) -> Path:
    return profile / _TAKES / f"{lesson.key}.npz"


@contextmanager
def reporting_write_errors(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ProfileError(f"{place}: could not save: {error.strerror or error}") from error
