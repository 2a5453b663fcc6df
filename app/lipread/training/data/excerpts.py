"""Cuts excerpts out of recordings, and says them again as people at a webcam do.

Such people speak up to twice as slowly as in conversation and at an uneven pace. They idle before
and after a word, and their camera may drop to ten frames a second.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from lipread.arrays import Array
from lipread.features.length import interpolate
from lipread.recognition.visemes import Visemes, to_visemes
from lipread.tracking.utterance import RATE
from lipread.training.data.talk import COMMANDS, ENGLISH, GRID, Recording

HEARD_DEPTH = 32

_WORD_COUNTS = (1, 2, 3, 4, 6, 8, 12)
_LONGEST_RUN, _DURATIONS = 3.5, (0.35, 5.0)  # seconds: of a run of words, and of any excerpt
_LIPS_LEAD = 0.06  # seconds by which the lips move before the sound
_MARGINS = 0.04, 0.5  # bounds on the seconds that are kept of the pause beside a word
_CUT_ERROR = -0.03, 0.05  # seconds that the gate may take off either end of a command

_SLOWING, _COMMAND_SLOWING = (0.9, 2.0), (0.85, 2.4)
_PACE_STRETCH, _PACE_SPREAD = 5, 0.25  # frames for which a pace holds; the spread of its log
_IDLE_SHARE, _IDLE_FRAMES = 0.35, (1, 12)  # at either end
_IDLE_CREEP = 0.12  # seconds of the recording that idle lips may creep through
_DRIFT_FRAMES, _DRIFT_REACH = (4, 12), (0.3, 1.0)  # towards another shape of the same mouth
_LOW_RATE_SHARE, _LOW_RATE_STEPS, _JITTER = 0.25, (1.1, 1.8), (0.8, 1.2)

_LENGTHS = np.array([12, 16, 20, 25, 32, 40, 50, 64, 80])  # all clips of a batch have one of these
_SOURCE_DAMPING = 0.4  # a source's weight grows as its amount to the power of 1 less this


class Excerpt(NamedTuple):
    recording: Recording
    start: float
    end: float
    visemes: Visemes


class AugmentedExcerpt(NamedTuple):
    excerpt: Excerpt
    rows: Array
    heard: Array
    """(frames, HEARD_DEPTH), NaN where it is not known."""


def draw_excerpt(recording: Recording, rng: Generator) -> Excerpt | None:
    """None if the draw fell on a word of unknown sound, or is too short or too long."""
    words, start, end = recording.words, recording.times[0], recording.times[-1]
    if recording.kind == COMMANDS:
        start, end = start + rng.uniform(*_CUT_ERROR), end - rng.uniform(*_CUT_ERROR)
    elif recording.kind in (ENGLISH, GRID):  # the others' word times are too rough to cut by
        first = last = int(rng.integers(len(words)))
        limit = min(first + rng.choice(_WORD_COUNTS), len(words))
        while (
            last < limit
            and words[last].phonemes
            and words[last].end - words[first].start < _LONGEST_RUN
        ):
            last += 1
        if last == first:
            return None
        before = words[first].start - words[first - 1].end if first else np.inf
        after = words[last].start - words[last - 1].end if last < len(words) else np.inf
        lead, tail = rng.uniform(0, np.clip([before, after], *_MARGINS))
        words = words[first:last]
        start, end = max(words[0].start - _LIPS_LEAD - lead, start), min(words[-1].end + tail, end)
    is_usable = recording.kind == COMMANDS or _DURATIONS[0] < end - start < _DURATIONS[1]
    visemes = to_visemes(phoneme for word in words for phoneme in word.phonemes)
    if is_usable and visemes and all(word.phonemes for word in words):
        return Excerpt(recording, start, end, visemes)
    return None


def draw_excerpts(
    recordings: Sequence[Recording], shares: Mapping[str, float], rng: Generator
) -> Iterator[Excerpt]:
    """Without end. `shares` are by kind of speech; within one, small sources count for more."""
    amounts = [np.ptp(each.times) if each.kind == ENGLISH else 1.0 for each in recordings]
    by_source = defaultdict[tuple[str, str], float](float)
    for each, amount in zip(recordings, amounts):
        by_source[each.kind, each.speaker] += amount
    totals = np.array([by_source[each.kind, each.speaker] for each in recordings])
    weights, kinds = amounts / totals**_SOURCE_DAMPING, np.array([each.kind for each in recordings])
    for kind in set(kinds):
        weights[kinds == kind] *= shares.get(kind, 0) / weights[kinds == kind].sum()
    while True:
        drawn = rng.choice(len(recordings), 1000, p=weights / weights.sum()).tolist()
        yield from filter(None, (draw_excerpt(recordings[index], rng) for index in drawn))


def batches_of_one_length(
    excerpts: Iterator[Excerpt], frames_per_batch: int, rng: Generator
) -> Iterator[list[AugmentedExcerpt]]:
    """Each excerpt's pace is rounded so that it fills one of a few lengths, with no padding."""
    waiting = defaultdict(list)
    for excerpt in excerpts:
        slowing = _COMMAND_SLOWING if excerpt.recording.kind == COMMANDS else _SLOWING
        speech = (excerpt.end - excerpt.start) * RATE * np.exp(rng.uniform(*np.log(slowing)))
        idle = rng.uniform(*_IDLE_FRAMES, 2) * (rng.random(2) < _IDLE_SHARE)
        wanted = max(speech, 1) + idle.sum()
        length = int(_LENGTHS[np.abs(np.log(_LENGTHS / wanted)).argmin()])
        before, after = (idle * (length - 1) / wanted).astype(int)
        waiting[length].append(_render(excerpt, before, length - before - after, after, rng))
        if len(waiting[length]) * length >= frames_per_batch:
            yield waiting.pop(length)


def _render(
    excerpt: Excerpt, before: int, speech: int, after: int, rng: Generator
) -> AugmentedExcerpt:
    """With this many frames of idling, of speech, and of idling again."""
    recording, start, end, _ = excerpt
    times = np.r_[
        start + np.linspace(rng.uniform(0, _IDLE_CREEP), 0, before),
        start + (end - start) * uneven_pace(speech, rng),
        end - np.linspace(0, rng.uniform(0, _IDLE_CREEP), after),
    ]
    places = np.interp(times, recording.times, np.arange(len(recording.times)))
    source = recording.rows()
    rows = interpolate(source, places)
    for idle in (rows[:before][::-1], rows[before + speech :]):
        if len(idle) and rng.random() < 0.5:
            way = np.minimum(np.arange(1, len(idle) + 1) / rng.uniform(*_DRIFT_FRAMES), 1)
            target = source[rng.integers(len(source))]
            idle += (way * rng.uniform(*_DRIFT_REACH))[:, None] * (target - idle)
    if rng.random() < _LOW_RATE_SHARE:
        rows = at_a_low_rate(rows, rng)
    heard, spoken = (
        np.full((len(rows), HEARD_DEPTH), np.nan, np.float32),
        slice(before, before + speech),
    )
    if recording.heard is not None:
        heard[spoken] = interpolate(recording.heard, places[spoken])
    return AugmentedExcerpt(excerpt, rows, heard)


def uneven_pace(count: int, rng: Generator) -> Array:
    """`count` places that rise from 0 to 1, now faster and now slower."""
    knots = max(count // _PACE_STRETCH, 2)
    log_paces = rng.normal(0, _PACE_SPREAD, knots + 1)
    steps = np.exp(np.interp(np.linspace(0, knots, max(count - 1, 1)), range(knots + 1), log_paces))
    return (np.r_[0, np.cumsum(steps)] / steps.sum())[:count]


def at_a_low_rate(rows: Array, rng: Generator) -> Array:
    """As a slow and unsteady camera would catch them, and as we would fill in its gaps."""
    steps = rng.uniform(*_JITTER, len(rows)) * rng.uniform(*_LOW_RATE_STEPS)
    caught, frames = np.cumsum(steps) - 2, np.arange(len(rows))
    return interpolate(interpolate(rows, caught), np.interp(frames, caught, frames))
