"""Exports a recorded corpus in the layouts of the two papers' data sets."""

from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np
from joblib import Parallel, delayed
from PIL import Image
from tqdm import tqdm

from lipread.capture.frame import Frame
from lipread.capture.video import VideoFile
from lipread.corpus.clips import INDEX, MIRACL_GROUPS
from lipread.corpus.movie import MovieWriter
from lipread.corpus.recorded import LANDMARKS, VIDEO, RecordedCorpus, StoredTake
from lipread.errors import CorpusError, LipreadError
from lipread.features.length import interpolate, path_graph
from lipread.lips.face import Face
from lipread.lips.patch import cut_mouth
from lipread.lips.utterance import RATE
from lipread.storage import DAMAGE, read_arrays
from lipread.tables import write_table

_COLUMNS = ("path", "speaker", "label", "hint", "take", "voice", "problems")
_MOUTH_FRAMES = 30


def export(corpus: RecordedCorpus, target: Path, layout: str) -> tuple[int, list[str]]:
    """Write `miracl` or `mouths`. Returns how many takes, and a line for each that was left out."""
    target.mkdir(parents=True, exist_ok=True)
    if any(target.iterdir()):
        raise CorpusError(f"{target} is not empty. Choose a new or an empty folder.")
    takes = list(corpus.current_takes())
    places = [_place(corpus, take, layout) for take in takes]
    jobs = (delayed(_write)(take, target / place) for take, place in zip(takes, places))
    faults = Parallel(-1, prefer="threads", return_as="generator")(jobs)
    faults = list(tqdm(faults, "Exporting", len(takes), unit="take", disable=None))
    rows = [
        (
            *(place.as_posix(), take.speaker.id, prompt.text, prompt.hint, take.slot.take + 1),
            *(take.speaker.voice, "; ".join(take.notes().problems)),
        )
        for take, place, fault in zip(takes, places, faults)
        if not fault
        for prompt in [corpus.prompts[take.slot.prompt]]
    ]
    write_table(target / INDEX, _COLUMNS, rows)
    return len(rows), list(filter(None, faults))


def _place(corpus: RecordedCorpus, take: StoredTake, layout: str) -> Path:
    code, number, count = take.speaker.code, take.slot.prompt + 1, f"{take.slot.take + 1:02}"
    if layout == "mouths":
        return Path(code, f"{number:02}", f"{count}.mp4")
    text = corpus.prompts[take.slot.prompt].text
    for group, commands in MIRACL_GROUPS.items():
        if text in commands:
            return Path(code, group, f"{commands.index(text) + 1:02}", count)
    # Numbered after MIRACL-VC1's own ten, so that no other program mistakes them for those.
    return Path(code, "phrases", f"{10 + number:02}", count)


def _write(take: StoredTake, target: Path) -> str | None:
    try:
        speech = take.utterance()
        frames = _evenly(take, speech.times[0], speech.times[-1], 30 if target.suffix else RATE)
        (target.parent if target.suffix else target).mkdir(parents=True, exist_ok=True)
        if target.suffix:
            _write_mouths(take, frames, target)
        else:
            for count, frame in enumerate(frames, 1):
                picture = Image.fromarray(frame.image[..., ::-1])
                picture.save(target / f"color_{count:03}.jpg", quality=92)
    except LipreadError as error:
        return str(error)
    except (*DAMAGE, av.FFmpegError) as error:
        return f"{take.folder}: {error}"
    return None


def _evenly(take: StoredTake, start: float, end: float, rate: int) -> Iterator[Frame]:
    """The nearest frame to each tick of a steady clock."""
    due, before = start, None
    for frame in VideoFile(take.folder / VIDEO).frames():
        while due <= frame.time + 1e-3:
            yield before if before and due - before.time < frame.time - due else frame
            due += 1 / rate
            if due > end + 0.5 / rate:
                return
        before = frame


def _write_mouths(take: StoredTake, frames: Iterator[Frame], target: Path) -> None:
    marks, mouths = read_arrays(take.folder / LANDMARKS), []
    for frame in frames:
        at = np.array(np.interp(frame.time, marks["times"], np.arange(len(marks["times"]))))
        face = Face(*(interpolate(marks[part], at) for part in ("lips", "eyes", "nose")))
        mouths.append(cut_mouth(frame.image, face))
    clip = np.clip(path_graph(np.array(mouths), _MOUTH_FRAMES), 0, 255).astype(np.uint8)
    movie = MovieWriter(target, Frame(0, clip[0]), _MOUTH_FRAMES)
    for index, mouth in enumerate(clip):
        movie.add(Frame(index / _MOUTH_FRAMES, mouth))
    movie.finish()
