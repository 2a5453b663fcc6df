"""Prepared `.npz` files: one speaker each, already cut to the mouth. See docs/training.md."""

from pathlib import Path

import numpy as np

from lipread.arrays import Array
from lipread.corpus.take import Take
from lipread.errors import CorpusError
from lipread.labels import tidy
from lipread.storage import DAMAGE, read_arrays
from lipread.tracking.patch import HEIGHT, WIDTH
from lipread.tracking.utterance import Utterance

_KINDS = {
    "labels": ("Uiu", "text (NumPy's str, not bytes)"),
    **dict.fromkeys(("lengths", "takes"), ("iu", "whole numbers")),
    **dict.fromkeys(("fps", "aspect", "width", "landmarks"), ("iuf", "numbers")),
}
_SLOWEST, _FASTEST = 1, 1000  # frames a second, as for --fps
_LONGEST_TAKE = 60  # seconds; the memory that a take needs grows with its length


def read_prepared(path: Path) -> list[Take]:
    stored = load_prepared(path)
    frames = stored["frames"]
    per_frame = (
        _middle(frames),
        stored.get("aspect", np.full(len(frames), HEIGHT / WIDTH)).astype(np.float32),
        stored.get("width", np.ones(len(frames))).astype(np.float32),
        stored.get("landmarks", np.full((len(frames), 20, 2), np.nan)).astype(np.float32),
    )
    cuts = np.cumsum(stored["lengths"])[:-1]
    takes = []
    for label, number, patches, aspects, widths, shapes in zip(
        stored["labels"], stored["takes"], *(np.split(values, cuts) for values in per_frame)
    ):
        times = np.arange(len(patches)) / float(stored["fps"])
        utterance = Utterance(times, patches, aspects, widths, shapes, 0.0, float(times[-1]))
        if not tidy(str(label)):
            raise CorpusError(f"{path}: a label is empty")
        takes.append(Take(path.stem, tidy(str(label)), int(number), utterance))
    return takes


def load_prepared(path: Path) -> dict[str, Array]:
    """The file's arrays, checked against each other."""
    try:
        stored = read_arrays(path)
    except DAMAGE as error:
        raise CorpusError(f"{path}: not plain .npz arrays, or damaged: {error}") from error
    if missing := {"frames", "lengths", "labels", "takes", "fps"} - stored.keys():
        raise CorpusError(f"{path}: lacks the arrays {', '.join(sorted(missing))}")
    for key, (kinds, name) in _KINDS.items():
        if key in stored and stored[key].dtype.kind not in kinds:
            raise CorpusError(f"{path}: {key} must hold {name}")
    frames, lengths = stored["frames"], stored["lengths"]
    if (
        frames.dtype != np.uint8
        or frames.ndim != 3
        or (frames.shape[1:] < np.r_[HEIGHT, WIDTH]).any()
    ):
        raise CorpusError(f"{path}: frames must be grey bytes, {WIDTH}x{HEIGHT} or larger")
    if not lengths.shape == stored["labels"].shape == stored["takes"].shape:
        raise CorpusError(f"{path}: lengths, labels and takes differ in size")
    if lengths.sum() != len(frames) or not lengths.size or lengths.min() < 2:
        raise CorpusError(f"{path}: lengths must be 2 or more, and add up to the number of frames")
    if stored["fps"].shape or not _SLOWEST <= stored["fps"] <= _FASTEST:
        raise CorpusError(f"{path}: fps must be one number from {_SLOWEST} to {_FASTEST}")
    if lengths.max() > _LONGEST_TAKE * float(stored["fps"]):
        raise CorpusError(f"{path}: at that fps, a take lasts more than {_LONGEST_TAKE} seconds")
    if "width" not in stored:
        stored |= _width_beside(path, len(frames))
    for key, shape in (("aspect", ()), ("width", ()), ("landmarks", (20, 2))):
        if key in stored and stored[key].shape != (len(frames), *shape):
            raise CorpusError(f"{path}: {key} must have the shape {(len(frames), *shape)}")
    for key in ("aspect", "width"):
        if key in stored and not (np.isfinite(stored[key]) & (stored[key] > 0)).all():
            raise CorpusError(f"{path}: every {key} must be a number above 0")
    return stored


def _width_beside(path: Path, frame_count: int) -> dict[str, Array]:
    """This speaker's array in the `widths.npz` beside the file's folder, if it fits the frames."""
    beside = path.resolve().parent.parent / "widths.npz"
    if not beside.is_file():
        return {}
    try:
        widths = read_arrays(beside).get(path.stem, np.empty(0)).astype(np.float32)
    except DAMAGE as error:
        raise CorpusError(f"{beside}: not plain .npz arrays, or damaged: {error}") from error
    return {"width": widths} if widths.shape == (frame_count,) else {}


def _middle(frames: Array) -> Array:
    top, left = (frames.shape[1] - HEIGHT) // 2, (frames.shape[2] - WIDTH) // 2
    return frames[:, top : top + HEIGHT, left : left + WIDTH]
