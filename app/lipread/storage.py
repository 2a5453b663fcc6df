"""How everything is kept on disk: versioned JSON and `.npz`, each written whole or not at all."""

import os
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeVar
from zipfile import BadZipFile
from zlib import error as ZlibError

import msgspec
import numpy as np
import platformdirs

from lipread.arrays import Array
from lipread.errors import LipreadError

T = TypeVar("T")

DAMAGE = (
    *(OSError, ValueError, EOFError, KeyError, TypeError),
    *(MemoryError, RuntimeError, BadZipFile, ZlibError),
)
"""What reading a damaged archive can raise."""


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


def read_json(path: Path, kind: type[T], newest: int, fault: type[LipreadError]) -> T:
    """Read a document whose `format` is at most `newest`, or raise `fault`."""
    try:
        return parse_json(path.read_bytes(), str(path), kind, newest, fault)
    except OSError as error:
        raise fault(f"{path}: {error.strerror}") from error


def parse_json(data: bytes, name: str, kind: type[T], newest: int, fault: type[LipreadError]) -> T:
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
    """Raises one of `DAMAGE`. NumPy refuses pickles, so a file cannot run code."""
    with np.load(source, allow_pickle=False) as stored:
        return dict(stored)
