"""Writes a take as an ordinary MP4: H.264 with true timestamps, and AAC."""

import wave
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

from lipread.capture.frame import Frame
from lipread.capture.microphone import USUAL_RATE, Sound

_TIME_BASE = Fraction(1, 90_000)  # MPEG's usual clock
# No slower preset keeps up with 1080p on two cores.
_X264_OPTIONS = {"preset": "ultrafast", "crf": "20"}
_BT601 = 6  # FFmpeg's number for the colour matrix that OpenCV converts with


class MovieWriter:
    """The first frame sets the size, and is at time zero."""

    def __init__(self, path: Path, first: Frame, fps: float, sound_rate: int | None = None) -> None:
        self._container = av.open(str(path.absolute()), "w", format="mp4")
        self._began, self._last_tick = first.time, -1
        self._video = self._container.add_stream("libx264", round(fps), _X264_OPTIONS)
        self._codec = codec = self._video.codec_context
        # H.264 halves the colours' resolution, so it wants even sides.
        codec.height, codec.width = (side // 2 * 2 for side in first.image.shape[:2])
        codec.pix_fmt, codec.colorspace = "yuv420p", _BT601
        codec.time_base = self._video.time_base = _TIME_BASE
        codec.thread_count = 1
        self._audio = None
        if sound_rate:
            # AAC knows only some rates, up to 96 kHz. The encoder resamples what it is given.
            known = av.Codec("aac", "w").audio_rates or ()
            rate = sound_rate if sound_rate in known else USUAL_RATE
            self._audio = self._container.add_stream("aac", rate, layout="mono")

    def add(self, frame: Frame) -> None:
        pixels = frame.image[: self._codec.height, : self._codec.width]
        planes = cv2.cvtColor(pixels, cv2.COLOR_BGR2YUV_I420).astype(np.uint8, copy=False)
        picture = av.VideoFrame.from_numpy_buffer(planes, format="yuv420p")
        self._last_tick = max(round((frame.time - self._began) / _TIME_BASE), self._last_tick + 1)
        picture.pts, picture.time_base = self._last_tick, _TIME_BASE
        self._container.mux(self._video.encode(picture))

    def finish(self, sound: Sound | None = None) -> None:
        """`sound` starts with the first frame."""
        self._container.mux(self._video.encode())
        if self._audio and sound:
            block = av.AudioFrame.from_ndarray(sound.samples[None], format="fltp", layout="mono")
            block.sample_rate, block.pts = sound.rate, 0
            self._container.mux([*self._audio.encode(block), *self._audio.encode()])
        self.close()

    def close(self) -> None:
        self._container.close()


def write_wav(path: Path, sound: Sound) -> None:
    """Mono, with 16 bits a sample."""
    samples = np.round(np.clip(sound.samples, -1, 1) * np.iinfo(np.int16).max).astype(np.int16)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, samples.itemsize, sound.rate, len(samples), "NONE", ""))
        file.writeframes(samples.tobytes())


def read_sound(path: Path) -> Sound | None:
    with av.open(str(path.absolute())) as container:
        blocks = list(container.decode(audio=0)) if container.streams.audio else []
    if not blocks:
        return None
    return Sound(np.concatenate([b.to_ndarray()[0] for b in blocks]), blocks[0].sample_rate)
