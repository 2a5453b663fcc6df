"""Exports a recorded corpus in the layouts of the two papers' data sets."""

import errno
import os
import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import av
import numpy as np
from PIL import Image
from tqdm import tqdm

from lipread.capture.frame import Frame
from lipread.capture.video import VideoFile
from lipread.corpus.clips import INDEX, MIRACL_GROUPS
from lipread.corpus.movie import MovieWriter
from lipread.corpus.recorded import LANDMARKS, VIDEO, RecordedCorpus, StoredTake
from lipread.errors import CorpusError, LipreadError
from lipread.features.length import interpolate, path_graph
from lipread.storage import DAMAGE, new_folder, read_arrays
from lipread.tables import write_table
from lipread.tracking.face import Face
from lipread.tracking.patch import cut_mouth
from lipread.tracking.utterance import RATE

_COLUMNS = ("path", "speaker", "label", "hint", "take", "voice", "problems")
_MOUTH_FRAMES = _MOUTH_FPS = 30  # the `mouths` layout makes every take one second long
_JPEG_QUALITY = 92  # a judgement
_MAX_SHORTFALL_SECONDS = 0.1  # more than a frame: a video that ends so early was cut short
_ROUNDING_SECONDS = 1e-3  # allowed for in a video's timestamps
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT)


def export(corpus: RecordedCorpus, target: Path, layout: str) -> tuple[int, list[str]]:
    """Write `miracl` or `mouths`. Returns how many takes, and a line for each that was left out."""
    takes = list(corpus.current_takes())
    places = [_relative_path(corpus, take, layout) for take in takes]
    with new_folder(target) as draft:
        faults = _write_all(takes, [draft / place for place in places])
        rows = [
            _index_row(corpus, take, place)
            for take, place, fault in zip(takes, places, faults)
            if not fault
        ]
        write_table(draft / INDEX, _COLUMNS, rows)
    return len(rows), [*corpus.faults, *filter(None, faults)]


def _index_row(corpus: RecordedCorpus, take: StoredTake, place: Path) -> tuple[object, ...]:
    prompt, speaker = corpus.prompts[take.slot.prompt], take.speaker
    about = prompt.text, prompt.hint, take.slot.take + 1, speaker.voice
    return place.as_posix(), speaker.id, *about, "; ".join(take.notes().problems)


def _relative_path(corpus: RecordedCorpus, take: StoredTake, layout: str) -> Path:
    code, number, count = take.speaker.code, take.slot.prompt + 1, f"{take.slot.take + 1:02}"
    if layout == "mouths":
        return Path(code, f"{number:02}", f"{count}.mp4")
    text = corpus.prompts[take.slot.prompt].text
    for group, commands in MIRACL_GROUPS.items():
        if text in commands:
            return Path(code, group, f"{commands.index(text) + 1:02}", count)
    # Numbered after MIRACL-VC1's own ten, so that no other program mistakes them for those.
    return Path(code, "phrases", f"{len(MIRACL_GROUPS['phrases']) + number:02}", count)


def _write_all(takes: Sequence[StoredTake], targets: Sequence[Path]) -> list[str | None]:
    """For each take, why it was left out, or None."""
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        faults = pool.map(_write_or_leave_out, takes, targets)
        return list(tqdm(faults, "Exporting", len(takes), unit="take", disable=None))
    finally:
        pool.shutdown(cancel_futures=True)  # after Ctrl+C, no thread may write into the draft


def _write_or_leave_out(take: StoredTake, target: Path) -> str | None:
    try:
        _write(take, target)
    except (LipreadError, *DAMAGE, av.FFmpegError) as error:
        if isinstance(error, OSError) and error.errno in _DISK_FULL:
            raise  # every other take would fail too
        if target.is_dir():
            shutil.rmtree(target)
        target.unlink(missing_ok=True)
        return str(error) if isinstance(error, LipreadError) else f"{take.folder}: {error}"
    return None


def _write(take: StoredTake, target: Path) -> None:
    speech = take.utterance()
    frames = _frames_at_rate(
        take, speech.times[0], speech.times[-1], _MOUTH_FPS if target.suffix else RATE
    )
    (target.parent if target.suffix else target).mkdir(parents=True, exist_ok=True)
    if target.suffix:
        _write_mouths(take, frames, target)
    else:
        for count, frame in enumerate(frames, 1):
            picture = Image.fromarray(frame.image[..., ::-1])
            picture.save(target / f"color_{count:03}.jpg", quality=_JPEG_QUALITY)


def _frames_at_rate(take: StoredTake, start: float, end: float, rate: int) -> Iterator[Frame]:
    """The nearest frame to each tick of a steady clock."""
    due, before = start, None
    for frame in VideoFile(take.folder / VIDEO).frames():
        while due <= frame.time + _ROUNDING_SECONDS:
            yield before if before and due - before.time < frame.time - due else frame
            due += 1 / rate
            if due > end + 0.5 / rate:
                return
        before = frame
    if before is None or before.time < end - _MAX_SHORTFALL_SECONDS:
        raise CorpusError(f"{take.folder / VIDEO} ends before the speech does")


def _write_mouths(take: StoredTake, frames: Iterator[Frame], target: Path) -> None:
    landmarks, mouths = read_arrays(take.folder / LANDMARKS), []
    for frame in frames:
        at = np.array(np.interp(frame.time, landmarks["times"], np.arange(len(landmarks["times"]))))
        face = Face(*(interpolate(landmarks[part], at) for part in ("lips", "eyes", "nose")))
        mouths.append(cut_mouth(frame.image, face))
    clip = np.clip(path_graph(np.array(mouths), _MOUTH_FRAMES), 0, 255).astype(np.uint8)
    movie = MovieWriter(target, Frame(0, clip[0]), _MOUTH_FPS)
    for index, mouth in enumerate(clip):
        movie.add(Frame(index / _MOUTH_FPS, mouth))
    movie.finish()
