"""One stretch of speech: what the gate cuts, a corpus stores and every classifier reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lipread.arrays import Array
from lipread.features.length import interpolate
from lipread.features.sif import OUTER
from lipread.tracking.patch import HEIGHT, WIDTH, Lips

RATE = 15
"""Frames a second in the training data, and so the rate at which lips are tracked."""
LONGEST = 8.0
"""Seconds. The gate cuts no longer utterance."""


class Resampled(NamedTuple):
    """An utterance's frames at chosen times, as floats."""

    patches: Array
    aspects: Array
    widths: Array


@dataclass(frozen=True, eq=False, repr=False)
class Utterance:
    """At least two frames, a little rest on either side included."""

    times: Array
    """(n,) seconds, rising, not always evenly."""
    patches: Array
    """(n, 30, 48) bytes: see `Lips.patch`."""
    aspects: Array
    """(n,): see `Lips.aspect`."""
    widths: Array
    """(n,): the mouth's width in any one unit; all 1 where a corpus does not have it."""
    shapes: Array
    """(n, 20, 2) in any one unit, or NaN where a corpus has no points."""
    start: float
    end: float
    """When the lips began and ceased to move."""

    def __repr__(self) -> str:
        return f"Utterance({len(self.times)} frames, start={self.start:.2f}, end={self.end:.2f})"

    @classmethod
    def of(cls, frames: Sequence[Lips], start: float, end: float) -> Utterance:
        shapes = np.array([lips.shape for lips in frames], np.float32)
        return cls(
            np.array([lips.time for lips in frames]),
            np.stack([lips.patch for lips in frames]),
            np.array([lips.aspect for lips in frames], np.float32),
            _widths_of(shapes),
            shapes,
            start,
            end,
        )

    @classmethod
    def from_arrays(cls, stored: Mapping[str, Array]) -> Utterance:
        """The inverse of `vars`, for a tracked utterance. Raises ValueError or KeyError."""
        times, patches = stored["times"].astype(float), stored["patches"]
        aspects, shapes = (stored[key].astype(np.float32) for key in ("aspects", "shapes"))
        start, end, count = float(stored["start"]), float(stored["end"]), len(times)
        found = times.shape, patches.shape, aspects.shape, shapes.shape
        if found != ((count,), (count, HEIGHT, WIDTH), (count,), (count, 20, 2)):
            raise ValueError("its arrays have the wrong shapes")
        if count < 2 or not ((np.diff(times) > 0).all() and times[-1] - times[0] < 2 * LONGEST):
            raise ValueError("its times are out of order or too far apart")
        if patches.dtype != np.uint8 or not ((aspects > 0) & (aspects < 1e4)).all():
            raise ValueError("its patches are not lips")
        return cls(times, patches, aspects, _widths_of(shapes), shapes, start, end)

    @property
    def duration(self) -> float:
        return self.end - self.start

    @property
    def length(self) -> float:
        """How many frames it spans at the model's rate."""
        return float(self.times[-1] - self.times[0]) * RATE + 1

    def only(self, frames: Array | slice) -> Utterance:
        """A part of it, by a mask or a slice of its frames."""
        times = self.times[frames]
        parts = (part[frames] for part in (self.patches, self.aspects, self.widths, self.shapes))
        patches, aspects, widths, shapes = parts
        return Utterance(times, patches, aspects, widths, shapes, float(times[0]), float(times[-1]))

    def at(self, times: Array) -> Resampled:
        """The frames at any times, blended from their neighbours."""
        positions = np.interp(times, self.times, np.arange(len(self.times)))
        parts = self.patches, self.aspects, self.widths
        return Resampled(*(interpolate(part, positions) for part in parts))

    def evenly(self, count: int | None = None) -> Resampled:
        """The frames in `count` even steps from end to end; by default at `RATE`."""
        count = count or max(round(self.length), 2)
        return self.at(np.linspace(self.times[0], self.times[-1], count))


def _widths_of(shapes: Array) -> Array:
    widths = np.ptp(shapes[:, OUTER, 0], axis=1)
    return (
        widths if (np.isfinite(widths) & (widths > 0)).all() else np.ones(len(shapes), np.float32)
    )
