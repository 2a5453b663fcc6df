"""Takes as the live gate would hand them over, and things that are not commands at all.

A corpus is cut tight. People at a camera part their lips first, and smile afterwards.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from lipread.arrays import Array
from lipread.tracking.utterance import RATE, Utterance

Piece = tuple[Utterance, Array]
"""Some frames of an utterance, by index."""

# These shares are judgements.
_REVERSED, _FIDGETS = 0.2, 0.1  # of garbled takes; the rest are spliced from scraps
_SCRAP_SHARES = 0.3, 0.55  # how much of its take a scrap holds
_HELD, _RESTING = 0.4, 0.45  # of idle frames: the take's own end, or another's; the rest are any


def pick[T](items: Sequence[T], rng: Generator) -> T:
    return items[int(rng.integers(len(items)))]


def mirrored(utterance: Utterance) -> Utterance:
    return replace(utterance, patches=utterance.patches[..., ::-1])


def slowed(utterance: Utterance, rng: Generator) -> Utterance:
    """Up to twice as slow, as people speak to a program."""
    times = utterance.times * 2 ** rng.random()
    return replace(utterance, times=times, start=float(times[0]), end=float(times[-1]))


def loosened(take: Utterance, fellows: Sequence[Utterance], rng: Generator) -> Utterance:
    """Half of the time, either end drifts in from another of the speaker's mouth shapes."""
    pieces: list[Piece] = [(take, np.arange(len(take.times)))]
    times = take.times
    if rng.random() < 0.5:
        pieces.insert(0, _idle_frame(take, 0, fellows, rng))
        times = np.r_[times[0] - rng.uniform(1, 4) / RATE, times]
    if rng.random() < 0.5:
        pieces.append(_idle_frame(take, -1, fellows, rng))
        times = np.r_[times, times[-1] + rng.uniform(1, 4) / RATE]
    return _joined(pieces, times)


def garbled(fellows: Sequence[Utterance], rng: Generator) -> Utterance:
    """The same speaker saying no command: a take backwards, a fidget, or scraps of several."""
    kind, take = rng.random(), pick(fellows, rng)
    if kind < _REVERSED:
        return _joined([(take, np.arange(len(take.times))[::-1])])
    if kind < _REVERSED + _FIDGETS:
        frames = [_idle_frame(take, 0, fellows, rng) for _ in range(rng.integers(2, 4))]
        return _joined(frames, np.cumsum(rng.uniform(2, 6, len(frames))) / RATE)
    pieces = [_scrap(take, rng)]
    for _ in range(rng.integers(1, 5)):
        # The smoothest of a few joins: a jump between scraps would give the game away.
        last = pieces[-1][0].patches[pieces[-1][1][-1]].astype(np.int16)
        choices = [_scrap(pick(fellows, rng), rng) for _ in range(5)]
        pieces.append(min(choices, key=lambda c: float((c[0].patches[c[1][0]] - last).std())))
    return _joined(pieces)


def _idle_frame(take: Utterance, end: int, fellows: Sequence[Utterance], rng: Generator) -> Piece:
    kind, other = rng.random(), pick(fellows, rng)
    if kind < _HELD:
        return take, np.array([end])
    index = pick((0, -1), rng) if kind < _HELD + _RESTING else rng.integers(len(other.times))
    return other, np.array([index])


def _scrap(take: Utterance, rng: Generator) -> Piece:
    count = max(int(len(take.times) * rng.uniform(*_SCRAP_SHARES)), 2)
    first = rng.integers(len(take.times) - count + 1)
    return take, np.arange(first, first + count)[:: pick((1, 1, -1), rng)]


def _joined(pieces: Sequence[Piece], times: Array | None = None) -> Utterance:
    patches, aspects, widths, shapes = (
        np.concatenate([getattr(take, part)[frames] for take, frames in pieces])
        for part in ("patches", "aspects", "widths", "shapes")
    )
    times = np.arange(len(patches)) / RATE if times is None else times
    return Utterance(times, patches, aspects, widths, shapes, float(times[0]), float(times[-1]))
