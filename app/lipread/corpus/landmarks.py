"""The face's points throughout a recorded take, margins included."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np

from lipread.arrays import Array
from lipread.errors import CorpusError
from lipread.features import sif
from lipread.features.length import interpolate
from lipread.storage import DAMAGE, read_arrays
from lipread.tracking.face import Face

PARTS = {"lips": (20, 2), "eyes": (2, 2), "nose": (2,)}
"""The fields of a `Face`, with their shapes."""


@dataclass(frozen=True, eq=False)
class Landmarks:
    """One face for each tracked frame that showed one."""

    times: Array
    """Seconds of the take's video, rising."""
    faces: list[Face]

    @classmethod
    def read(cls, path: Path) -> Landmarks:
        try:
            stored = read_arrays(path)
            times = stored["times"]
            parts = (stored[part].reshape(len(times), *shape) for part, shape in PARTS.items())
            return cls(times, [Face(*points) for points in zip(*parts)])
        except DAMAGE as error:
            raise CorpusError(f"{path} is damaged or missing") from error

    def face_at(self, time: float) -> Face:
        """A blend of the faces that were tracked before and after that moment."""
        position = np.array(np.interp(time, self.times, np.arange(len(self.times))))
        return Face(*(interpolate(points, position) for points in self._parts))

    @cached_property
    def _parts(self) -> list[Array]:
        return [np.array([getattr(face, part) for face in self.faces]) for part in PARTS]

    def motion(self) -> Array:
        """How far the lips moved to reach each frame, as the silence gate measures it."""
        distances = [sif.distances(face.shape) for face in self.faces]
        return np.array([sif.intensity(*pair) for pair in pairwise(distances[:1] + distances)])
