"""Cuts a take's utterance anew, to a trim that the user has set."""

from collections.abc import Generator, Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.capture.video import VideoFile
from lipread.corpus.landmarks import Landmarks
from lipread.errors import CorpusError, SourceError
from lipread.tracking.patch import cut_lips
from lipread.tracking.utterance import LONGEST, Utterance

SHORTEST_TRIM = 0.2  # seconds: three tracked frames, about the least that the gate calls speech
_REST_SECONDS = 0.09  # kept on either side of the speech, as the gate keeps it
_ROUNDING_SECONDS = 1e-3  # allowed for in a video's timestamps and in stored trims
_MAX_SHORTFALL_SECONDS = 0.1  # more than a frame: a video that ends so early was cut short


class Trim(NamedTuple):
    """When speech starts and ends, in seconds of the take's video."""

    start: float
    end: float


def frames_within(trim: Trim, landmarks: Landmarks) -> Array:
    """The indices of the tracked frames that a trim keeps. Raises if it is no fit utterance."""
    if not SHORTEST_TRIM - _ROUNDING_SECONDS <= trim.end - trim.start <= LONGEST:
        raise CorpusError(f"A trim must last from {SHORTEST_TRIM} to {LONGEST:.0f} seconds.")
    if _within(trim, landmarks.times, 0).sum() < 2:
        raise CorpusError("No face was seen between those marks.")
    return np.flatnonzero(_within(trim, landmarks.times, _REST_SECONDS))


def trimmed(trim: Trim, stored: Utterance | None, landmarks: Landmarks, video: Path) -> Utterance:
    """Frames of the stored utterance if it has them all, or else cut from the video."""
    indices = frames_within(trim, landmarks)
    times = landmarks.times[indices]
    start, end = max(trim.start, float(times[0])), min(trim.end, float(times[-1]))
    if stored and (kept := _within(trim, stored.times, _REST_SECONDS)).sum() == len(times):
        arrays = {name: value[kept] for name, value in vars(stored).items() if np.ndim(value)}
        return Utterance.from_arrays(arrays | {"start": np.array(start), "end": np.array(end)})
    with closing(nearest_frames(video, times)) as frames:
        lips = [
            cut_lips(Frame(float(time), frame.image), landmarks.faces[index])
            for frame, time, index in zip(frames, times, indices)
        ]
    return Utterance.of(lips, start, end)


def nearest_frames(video: Path, times: Iterable[float]) -> Generator[Frame]:
    """The video's nearest frame to each of the rising times."""
    try:
        with closing(VideoFile(video).frames()) as frames:
            before = after = next(frames)
            for time in times:
                while after.time < time - _ROUNDING_SECONDS and (following := next(frames, None)):
                    before, after = after, following
                if after.time < time - _MAX_SHORTFALL_SECONDS:
                    raise CorpusError(f"{video} ends before the speech does")
                yield before if abs(time - before.time) < abs(after.time - time) else after
    except SourceError as error:
        raise CorpusError(str(error)) from error


def _within(trim: Trim, times: Array, margin: float) -> Array:
    return (trim.start - margin <= times) & (times <= trim.end + margin)
