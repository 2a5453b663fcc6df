"""A take in memory, so that a player can show any moment of it at once."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import av
import cv2
import numpy as np

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.capture.microphone import Sound
from lipread.capture.video import VideoFile
from lipread.corpus.landmarks import Landmarks
from lipread.corpus.movie import read_sound
from lipread.corpus.stored_take import LANDMARKS, VIDEO, read_notes
from lipread.corpus.trimming import Trim
from lipread.errors import CorpusError

_WIDEST_PICTURE = 960  # pixels: more than the player is given on most screens
_WAVEFORM_STEP = 0.005  # seconds: about a pixel of the timeline


@dataclass(frozen=True, eq=False)
class Curve:
    times: Array
    values: Array


@dataclass(frozen=True, eq=False)
class Playback:
    folder: Path
    times: Array
    pictures: list[Array]
    """As JPEG: decoded, the longest take at 60 fps would fill a gigabyte."""
    sound: Sound | None
    waveform: Curve | None
    """The sound's peaks."""
    motion: Curve | None
    """The lips'. None if no face was seen."""
    found_trim: Trim | None

    @classmethod
    def load(cls, folder: Path) -> Playback:
        """Slow. Raises `LipreadError` if the video or the notes are damaged."""
        frames = [(f.time, _compressed(f.image)) for f in VideoFile(folder / VIDEO).frames()]
        try:
            sound = read_sound(folder / VIDEO)
        except av.FFmpegError as error:
            raise CorpusError(f"{folder / VIDEO}: its sound is damaged") from error
        times, pictures = np.array([time for time, _ in frames]), [jpeg for _, jpeg in frames]
        waveform = _peaks(sound) if sound else None
        trim = read_notes(folder).trim
        return cls(folder, times, pictures, sound, waveform, _motion(folder), trim)

    @property
    def duration(self) -> float:
        return float(self.times[-1])

    def index_at(self, time: float) -> int:
        """That of the nearest frame."""
        return int(np.abs(self.times - time).argmin())

    def frame(self, index: int) -> Frame:
        image = cv2.imdecode(self.pictures[index], cv2.IMREAD_COLOR)
        assert image is not None
        return Frame(float(self.times[index]), image)

    def sound_from(self, time: float) -> Sound | None:
        if self.sound is None:
            return None
        return Sound(self.sound.samples[round(time * self.sound.rate) :], self.sound.rate)


def _compressed(image: Array) -> Array:
    scale = min(_WIDEST_PICTURE / image.shape[1], 1)
    return cv2.imencode(".jpg", cv2.resize(image, None, fx=scale, fy=scale))[1]


def _peaks(sound: Sound) -> Curve:
    starts = np.arange(0, len(sound.samples), round(_WAVEFORM_STEP * sound.rate))
    return Curve(starts / sound.rate, np.maximum.reduceat(np.abs(sound.samples), starts))


def _motion(folder: Path) -> Curve | None:
    with suppress(CorpusError):  # the video is still worth seeing
        if (landmarks := Landmarks.read(folder / LANDMARKS)).faces:
            return Curve(landmarks.times, landmarks.motion())
    return None
