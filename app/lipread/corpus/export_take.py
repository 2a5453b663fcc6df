"""Writes one take of an export: its pictures, and the sound and landmarks that go with them."""

import errno
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import av
import cv2
import numpy as np
from PIL import Image

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.capture.microphone import Sound
from lipread.corpus.landmarks import Landmarks
from lipread.corpus.movie import MovieWriter, read_sound, write_wav
from lipread.corpus.stored_take import VIDEO, StoredTake
from lipread.corpus.trimming import Trim, nearest_frames
from lipread.errors import LipreadError
from lipread.features.length import path_graph
from lipread.storage import DAMAGE
from lipread.tables import write_table
from lipread.tracking.patch import cut_mouth
from lipread.tracking.utterance import RATE

_MOUTH_FRAMES = _MOUTH_FPS = 30  # the `mouths` layout makes every take one second long
_JPEG_QUALITY = 92  # a judgement
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT)
# The lips are numbered as dlib numbers them.
_POINTS = (*(f"lip{number}" for number in range(48, 68)), "left_eye", "right_eye", "nose")


@dataclass(frozen=True)
class ExportPaths:
    """A take's paths within an export. None stands for what is not written."""

    clip: Path
    """An MP4 of the mouth, or with no suffix a folder of frames."""
    sound: Path | None
    landmarks: Path | None


@dataclass(frozen=True)
class ExportedTake:
    take: StoredTake
    places: ExportPaths
    trim: Trim


def export_take(folder: Path, take: StoredTake, places: ExportPaths) -> ExportedTake | str:
    """What was written under the folder, or a line that says why nothing was."""
    try:
        return _write(folder, take, places)
    except (LipreadError, *DAMAGE, av.FFmpegError) as error:
        if isinstance(error, OSError) and error.errno in _DISK_FULL:
            raise  # every other take would fail too
        for place in filter(None, vars(places).values()):
            shutil.rmtree(folder / place, ignore_errors=True)
            (folder / place).unlink(missing_ok=True)
        return str(error) if isinstance(error, LipreadError) else f"{take.folder}: {error}"


def _write(folder: Path, take: StoredTake, places: ExportPaths) -> ExportedTake:
    def prepared(place: Path) -> Path:
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        return folder / place

    speech, video, is_mouth = take.utterance(), take.folder / VIDEO, bool(places.clip.suffix)
    start, end, rate = speech.times[0], speech.times[-1], _MOUTH_FPS if is_mouth else RATE
    times = start + np.arange(round((end - start) * rate) + 1) / rate
    if is_mouth:
        _write_mouths(prepared(places.clip), nearest_frames(video, times), take.landmarks())
        times = np.linspace(times[0], times[-1], _MOUTH_FRAMES)
    else:
        _write_frames(prepared(places.clip), nearest_frames(video, times))
    if places.sound and (sound := read_sound(video)):
        write_wav(prepared(places.sound), _between(sound, times[0], times[-1] + 1 / rate))
    else:
        places = replace(places, sound=None)
    if places.landmarks:
        _write_landmarks(prepared(places.landmarks), take.landmarks(), times)
    return ExportedTake(take, places, Trim(round(speech.start, 3), round(speech.end, 3)))


def _write_frames(folder: Path, frames: Iterable[Frame]) -> None:
    folder.mkdir()
    for count, frame in enumerate(frames, 1):
        picture = Image.fromarray(cv2.cvtColor(frame.image, cv2.COLOR_BGR2RGB))
        picture.save(folder / f"color_{count:03}.jpg", quality=_JPEG_QUALITY)


def _write_mouths(path: Path, frames: Iterable[Frame], landmarks: Landmarks) -> None:
    mouths = [cut_mouth(frame.image, landmarks.face_at(frame.time)) for frame in frames]
    clip = np.clip(path_graph(np.array(mouths), _MOUTH_FRAMES), 0, 255).astype(np.uint8)
    movie = MovieWriter(path, Frame(0, clip[0]), _MOUTH_FPS)
    for index, mouth in enumerate(clip):
        movie.add(Frame(index / _MOUTH_FPS, mouth))
    movie.finish()


def _between(sound: Sound, start: float, end: float) -> Sound:
    return Sound(sound.samples[round(start * sound.rate) : round(end * sound.rate)], sound.rate)


def _write_landmarks(path: Path, landmarks: Landmarks, times: Array) -> None:
    rows = []
    for count, time in enumerate(times, 1):
        face = landmarks.face_at(time)
        points = np.vstack([face.lips, face.eyes, face.nose]).astype(float).round(2)
        rows.append([count, round(float(time - times[0]), 3), *points.ravel().tolist()])
    write_table(path, ["frame", "time", *(f"{p}_{axis}" for p in _POINTS for axis in "xy")], rows)
