"""One lesson as the arrays of an `.npz` file. The format is described in docs/formats.md."""

import io
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from lipread.errors import ChoiceError, ProfileError
from lipread.labels import checked
from lipread.recognition.lesson import NOT_A_COMMAND, Lesson
from lipread.storage import DAMAGE, RANDOM_NAME, read_arrays
from lipread.tracking.utterance import Utterance

_MAX_LESSON_BYTES = 1 << 20  # unpacked; a judgement, so that no damaged archive fills the memory
_YEAR_3000 = 32_503_680_000  # in seconds since 1970: every system can show a date up to here


def lesson_arrays(lesson: Lesson) -> dict[str, Any]:
    arrays = {"label": lesson.label, **vars(lesson.utterance)}
    del arrays["widths"]  # they are measured from the shapes when the lesson is read
    if lesson.taught_at is not None:
        arrays["taught_at"] = lesson.taught_at
    if lesson.is_talk:
        arrays["is_talk"] = True
    return arrays


def parse_lesson(data: bytes, name: str) -> Lesson:
    """Raises a `ProfileError` that calls the file `name`."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if unpacked_size(archive) > _MAX_LESSON_BYTES:
                raise ValueError("a take is too large")
        stored = read_arrays(io.BytesIO(data))
        label = str(stored["label"])
        label = label if label == NOT_A_COMMAND else checked(label)
        seconds = float(stored.get("taught_at", 0))
        taught_at = seconds if 0 < seconds < _YEAR_3000 else None
        return Lesson(label, Utterance.from_arrays(stored), taught_at, bool(stored.get("is_talk")))
    except (*DAMAGE, ChoiceError) as error:
        raise ProfileError(f"{name} is damaged, and was left as it is: {error}") from error


def unpacked_size(archive: ZipFile) -> int:
    return sum(entry.file_size for entry in archive.infolist())


def may_be_copy(path: Path) -> bool:
    """Whether the name is more than a lesson's key, as when a sync tool has added to it."""
    return not path.match(f"{RANDOM_NAME}.npz")


def key_of(path: Path) -> str | None:
    try:
        return parse_lesson(path.read_bytes(), str(path)).key
    except OSError, ProfileError:
        return None
