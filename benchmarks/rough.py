"""Rough conditions: fixed, seeded distortions that training never uses.

A hard shadow across the mouth, flickering light, motion blur, frozen frames and coarse JPEG.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import cv2
import numpy as np

from lipread import Frame
from lipread.arrays import Array
from lipread.tracking.utterance import Utterance


def rough_frames(frames: Iterable[Frame], seed: int) -> Iterator[Frame]:
    frames = list(frames)
    spoiled = _spoiled([frame.image for frame in frames], seed)
    return (Frame(frame.time, image) for frame, (_, image) in zip(frames, spoiled))


def slow_frames(
    frames: Iterable[Frame], before: list[Frame], after: list[Frame]
) -> Iterator[Frame]:
    """A clip of 15 fps at half speed, with half a second of idle movement at either end.

    The idling morphs from the end of one of the speaker's other takes, and to the start of another.
    """
    images = [frame.image for frame in frames]
    size = images[0].shape[1::-1]
    keys = [cv2.resize(before[-1].image, size), *images, cv2.resize(after[0].image, size)]
    times = np.r_[0, 0.5 + np.arange(len(images)) * 2 / 15, 1 + (len(images) - 1) * 2 / 15]
    for time in np.arange(0, times[-1], 1 / 15):
        whole, part = divmod(float(np.interp(time, times, range(len(keys)))), 1)
        yield Frame(
            time, cv2.addWeighted(keys[int(whole)], 1 - part, keys[int(whole) + 1], part, 0)
        )


def rough_utterance(utterance: Utterance, seed: int) -> Utterance:
    """Spoiled at the size that the mouth had in the picture."""
    small = [cv2.resize(p, (24, 15), interpolation=cv2.INTER_AREA) for p in utterance.patches]
    shown, images = zip(*_spoiled(small, seed))
    patches = np.array([cv2.resize(image, (48, 30)) for image in images])
    sizes = {name: getattr(utterance, name)[list(shown)] for name in ("aspects", "widths")}
    return replace(utterance, patches=patches, **sizes)


def _spoiled(images: list[Array], seed: int) -> Iterator[tuple[int, Array]]:
    """Each with the index of the picture that it shows."""
    rng, shown = np.random.default_rng(seed), 0
    width = images[0].shape[1]
    shadow = np.where(np.arange(width) < width / 2 + rng.uniform(-6, 6), 0.8, 1.0)
    shadow = shadow[:: rng.choice([-1, 1])].reshape(-1, *[1] * (images[0].ndim - 2))
    for index in range(len(images)):
        shown = shown if rng.random() < 0.1 else index
        lit = np.clip(images[shown] * shadow * rng.uniform(0.9, 1.1), 0, 255).astype(np.uint8)
        blurred = cv2.blur(lit, (3, 1)) if rng.random() < 0.3 else lit
        _, packed = cv2.imencode(".jpg", blurred, [cv2.IMWRITE_JPEG_QUALITY, 60])
        yield shown, cv2.imdecode(packed, cv2.IMREAD_UNCHANGED)
