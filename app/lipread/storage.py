"""How everything is kept on disk: versioned JSON, `.npz`, and the folders that hold them.

Each file and folder appears whole or not at all, and is safe beside a second running copy.
"""

import errno
import os
import shutil
import uuid
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile
from zlib import error as ZlibError

import msgspec
import numpy as np
import platformdirs
from filelock import FileLock, Timeout

from lipread.arrays import Array
from lipread.errors import LipreadError

DAMAGE = (
    *(OSError, ValueError, EOFError, KeyError, TypeError),
    *(MemoryError, RuntimeError, BadZipFile, ZlibError),
)
"""What reading a damaged archive can raise."""

RANDOM_NAME = "[0-9a-f]" * 32
"""A glob pattern for the random names that Lipread gives out."""

_DRAFT_PREFIX, _LOCK_SUFFIX = ".draft-", ".lock"
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_LOCK_TIMEOUT_SECONDS = 10  # a judgement: a lock is held only for a few file operations


class FolderInUseError(LipreadError):
    """Writing a folder would replace what is there, or mix with it."""


@dataclass
class _Versioned:
    format: int


def user_folder() -> Path:
    """Where settings and profiles live."""
    return Path(os.environ.get("LIPREAD_HOME") or platformdirs.user_data_dir("lipread", False))


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is wholly on disk."""
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        error.filename = str(path)  # the draft's name would mean nothing to the user
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_json(path: Path, value: object) -> None:
    with replacing(path) as file:
        file.write(msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def read_json[T](path: Path, kind: type[T], newest: int, fault: type[LipreadError]) -> T:
    """Read a document whose `format` is at most `newest`, or raise `fault`."""
    try:
        return parse_json(path.read_bytes(), str(path), kind, newest, fault)
    except OSError as error:
        raise fault(f"{path}: {error.strerror}") from error


def parse_json[T](
    data: bytes, name: str, kind: type[T], newest: int, fault: type[LipreadError]
) -> T:
    """Like `read_json`, for a document in memory. Messages call it `name`."""
    try:
        text = data.decode("utf-8-sig")
        version = msgspec.json.decode(text, type=_Versioned).format
        if version > newest:
            raise fault(f"{name}: made by a newer Lipread (format {version}). Please upgrade.")
        return msgspec.json.decode(text, type=kind)
    except (UnicodeDecodeError, msgspec.MsgspecError) as error:
        raise fault(f"{name} is damaged: {error}") from error


def write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    with replacing(path) as file:
        np.savez_compressed(file, **arrays)


def read_arrays(source: Path | IO[bytes]) -> dict[str, Array]:
    """The arrays of an `.npz` file, or raises one of `DAMAGE`. Pickles are refused."""
    with np.load(source, allow_pickle=False) as stored:
        return dict(stored)


def visible_entries(folder: Path) -> list[Path]:
    """What a folder holds, less hidden files and what operating systems leave in it."""
    shown = (path for path in folder.iterdir() if not path.name.startswith("."))
    return [path for path in shown if path.name.lower() not in _SYSTEM_FILES]


def is_writable(folder: Path) -> bool:
    """Tries to write in it, since `os.access` overlooks Windows' access lists."""
    try:
        Draft(folder).discard()
    except OSError:
        return False
    return True


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other running copies waiting while a folder is looked at and then changed."""
    lock = FileLock(folder / _LOCK_SUFFIX)
    try:
        lock.acquire(_LOCK_TIMEOUT_SECONDS)
    except Timeout as error:
        raise OSError(errno.EBUSY, "another Lipread is busy with it", str(folder)) from error
    try:
        yield
    finally:
        lock.release()


class Draft:
    """A hidden folder to write into. Its lock tells other running copies that it is in use."""

    def __init__(self, parent: Path) -> None:
        self.path = parent / f"{_DRAFT_PREFIX}{uuid.uuid4().hex}"
        self._lock = FileLock(_lock_of(self.path), thread_local=False)
        try:
            self._lock.acquire()
            self.path.mkdir()
        except OSError as error:
            self.discard()
            raise OSError(error.errno, error.strerror, str(parent)) from error

    def discard(self) -> None:
        """Delete whatever has not been moved away."""
        shutil.rmtree(self.path, ignore_errors=True)
        self._lock.release()
        with suppress(OSError):
            _lock_of(self.path).unlink()


def clear_abandoned_drafts(parent: Path) -> None:
    """Delete the drafts of processes that were killed. The system has freed their locks."""
    for draft in parent.glob(_DRAFT_PREFIX + RANDOM_NAME):
        with suppress(OSError):  # it is in use, or not ours to delete
            with FileLock(_lock_of(draft), timeout=0):
                shutil.rmtree(draft, ignore_errors=True)
            _lock_of(draft).unlink()


@contextmanager
def new_folder(
    target: Path, names: Collection[str] | None = None, overwrite: bool = False
) -> Iterator[Path]:
    """A folder to fill, whose contents appear at `target` only if the block ends without error.

    `target` must be new or empty. If `names` lists all that the block may write, `target` may
    hold other things too, and with `overwrite` those names as well. Otherwise `FolderInUseError`
    is raised: before the block, to spare its work, and again after it.
    """
    _entries_to_replace(target, names, overwrite)
    # A folder that exists stays in place: it may be a drive's root, a link, or the current one.
    parent = target if target.is_dir() else target.parent
    parent.mkdir(parents=True, exist_ok=True)
    clear_abandoned_drafts(parent)
    draft = Draft(parent)
    try:
        (contents := draft.path / "new").mkdir()
        yield contents
        if target.exists():
            with _briefly_locked(target):
                _move_in(contents, target, _entries_to_replace(target, names, overwrite))
        else:
            contents.rename(target)
    finally:
        draft.discard()


@contextmanager
def resumable_folder(stem: Path) -> Iterator[Path]:
    """A work folder for this process alone, which is kept for the next if the block fails."""
    stem.parent.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        folder = stem.with_name(f"{stem.name}-{number}")
        with suppress(Timeout):
            held = FileLock(_lock_of(folder)).acquire(timeout=0)
            break
    with held:
        folder.mkdir(exist_ok=True)
        yield folder
        shutil.rmtree(folder, ignore_errors=True)


def _lock_of(folder: Path) -> Path:
    """A folder's lock file. It lies outside, since Windows moves no folder with an open file."""
    return folder.with_name(folder.name + _LOCK_SUFFIX)


@contextmanager
def _briefly_locked(folder: Path) -> Iterator[None]:
    """Like `locked`, but leaves no lock file behind in a folder of the user's."""
    was_there = (folder / _LOCK_SUFFIX).exists()
    try:
        with locked(folder):
            yield
    finally:
        if not was_there:
            with suppress(OSError):
                (folder / _LOCK_SUFFIX).unlink()


def _entries_to_replace(target: Path, names: Collection[str] | None, overwrite: bool) -> list[Path]:
    """The entries that `new_folder` is to replace. Raises if it may not."""
    if not target.exists():
        return []
    if not target.is_dir():
        raise LipreadError(f"{target} is a file. Choose a folder.")
    if names is None:
        if visible_entries(target):
            raise FolderInUseError(f"{target} is not empty. Choose a new or an empty folder.")
        return []
    taken = [target / name for name in names if (target / name).exists()]
    if taken and not overwrite:
        raise FolderInUseError(f"{target} holds {taken[0].name} already.")
    return taken


def _move_in(contents: Path, target: Path, replaced: Collection[Path]) -> None:
    """Move the old entries out and the new ones in, and all of them back if that fails."""
    (old := contents.with_name("old")).mkdir()
    # Files go first. Should the power fail, an export's takes are never there without their index.
    arriving = sorted(contents.iterdir(), key=Path.is_dir)
    moves = [(path, old / path.name) for path in replaced]
    moves += [(path, target / path.name) for path in arriving]
    with ExitStack() as undo:
        for source, place in moves:
            source.rename(place)
            undo.callback(place.rename, source)
        undo.pop_all()
