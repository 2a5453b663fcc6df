"""Real footage, made to look like a webcam's."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from benchmarks.common import DATA, grid_for_measuring
from benchmarks.peers.mjpg_camera import encoded
from lipread import Frame, open_source
from lipread.capture.mjpg import MjpgDecoder
from lipread.training.data.talk import grid_words


def as_webcam(frames: Iterable[Frame]) -> Iterator[Frame]:
    """At 720p and 30 fps, with fresh noise on every frame."""
    noise, clock = np.zeros((720, 1280 * 3), np.int8), 0
    cv2.setRNGSeed(0)
    for frame in frames:
        scaled = cv2.resize(frame.image, (720 * frame.image.shape[1] // len(frame.image), 720))
        left, right = (1280 - scaled.shape[1]) // 2, (1281 - scaled.shape[1]) // 2
        picture = cv2.copyMakeBorder(scaled, 0, 0, left, right, cv2.BORDER_REPLICATE)
        while clock / 30 < frame.time + 0.04:
            grain = cv2.randn(noise, 0, 3).reshape(picture.shape)
            yield Frame(clock / 30, cv2.add(picture, grain, dtype=cv2.CV_8U))
            clock += 1


def as_mjpg_webcam(frames: Iterable[Frame]) -> Iterator[Frame]:
    decoder = MjpgDecoder()
    return (decoder.frame(frame.time, encoded(frame.image)) for frame in as_webcam(frames))


def unbroken_speech(count: int) -> Iterator[Frame]:
    """GRID's sentences end to end, with the rest between them cut out."""
    words, clock = grid_words(DATA / "grid"), 0
    for clip in grid_for_measuring()[:count]:
        first, *_, last = words[f"s1/{clip.name}"]
        for frame in open_source(clip).frames():
            if first.start <= frame.time <= last.end:
                yield Frame((clock := clock + 1) / 25, frame.image)
