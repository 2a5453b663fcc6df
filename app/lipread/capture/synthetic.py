"""The synthetic speaker: an average of ten faces, moved by averages of ten mouths.

It is a picture of nobody, and it proves nothing about accuracy: its mouth was averaged from the
takes that the model was trained on. `training.data.synthetic_speaker` makes it.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.features.length import interpolate

NAME = "synthetic speaker"
DEMO = ("hello", "next", "previous", "start", "stop", "i am sorry", "how are you", "good bye")

_MOUTH_FPS = 15  # of the stored mouths


@dataclass(frozen=True, eq=False)
class SyntheticFace:
    """A still face, and the moving mouths that can be set into it."""

    face: Array
    """(side, side, 3) bytes."""
    box: Array
    """Left, top, width and height of the place where a mouth goes."""
    tint: Array
    """(height, width, 3): what turns a grey mouth into this face's colours."""
    mask: Array
    """(height, width): how much of the mouth shows, fading out to the skin."""
    rest: Array
    """A grey mouth at rest."""
    sayings: dict[str, Array]
    """Each command's grey mouths, from rest to rest."""

    def wearing(self, mouth: Array) -> Array:
        """The face with any grey picture of a mouth, framed from nostrils to chin, set into it."""
        left, top, width, height = self.box
        picture = self.face.copy()
        place = picture[top : top + height, left : left + width]
        grey = cv2.resize(mouth.astype(np.float32), (width, height), interpolation=cv2.INTER_CUBIC)
        coloured = cv2.convertScaleAbs(cv2.merge([np.maximum(grey, 0)] * 3) * self.tint)
        place[:] = cv2.blendLinear(coloured, place, self.mask, 1 - self.mask)
        return picture

    def saying(self, command: str, time: float) -> Array:
        """The face `time` seconds into a command; at rest before and after."""
        return self.wearing(interpolate(self.sayings[command], np.array(time * _MOUTH_FPS)))

    def seconds_to_say(self, command: str) -> float:
        return (len(self.sayings[command]) - 1) / _MOUTH_FPS


@cache
def load_synthetic_face() -> SyntheticFace:
    with files("lipread.resources").joinpath("speaker.npz").open("rb") as file:
        stored = dict(np.load(file))
    mouths = np.split(stored.pop("mouths"), np.cumsum(stored.pop("lengths"))[:-1])
    return SyntheticFace(sayings=dict(zip(stored.pop("labels").tolist(), mouths)), **stored)


class SyntheticSpeaker:
    """Says a script of commands, with rest between them."""

    name = NAME
    live = False

    def __init__(
        self,
        script: Sequence[str] = DEMO,
        fps: float = 30,
        size: tuple[int, int] = (800, 480),
        rest: float = 1.2,
    ) -> None:
        self._synthetic_face = load_synthetic_face()
        self._fps, self._size = fps, size
        self.cues: list[tuple[float, str]] = []
        """When each command begins."""
        clock = rest
        for command in script:
            self.cues.append((clock, command))
            clock += self._synthetic_face.seconds_to_say(command) + rest
        self.duration: float | None = clock

    def frames(self) -> Generator[Frame]:
        return self.frames_from(0)

    def frames_from(self, start: float) -> Generator[Frame]:
        times = np.arange(0, self.duration or 0, 1 / self._fps)
        yield from self.frames_at(times[times >= start])

    def frames_at(self, times: Sequence[float] | Array) -> Iterator[Frame]:
        return (Frame(float(time), self.picture(time)) for time in times)

    def picture(self, time: float) -> Array:
        begun = [(start, command) for start, command in self.cues if start <= time]
        if begun:
            start, command = begun[-1]
            face = self._synthetic_face.saying(command, time - start)
        else:
            face = self._synthetic_face.wearing(self._synthetic_face.rest)
        return widened(face, self._size)


def widened(face: Array, size: tuple[int, int]) -> Array:
    """The square picture of the face, in the middle of one of this width and height."""
    side = min(size)
    x, y = size[0] - side, size[1] - side
    borders = y // 2, y - y // 2, x // 2, x - x // 2
    return cv2.copyMakeBorder(cv2.resize(face, (side, side)), *borders, cv2.BORDER_REPLICATE)
