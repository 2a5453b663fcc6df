"""The fusion paper's silence removal, made to work live.

Two measures of the lips' SIF distances drive it, both in eye distances. Motion (equation 2)
opens and closes the gate, so a held smile cannot jam it. Excursion from the resting shape
(equation 3) tells speech from jitter, and a pause inside a phrase from the end of one.
"""

from collections import deque
from dataclasses import dataclass, field, replace

import numpy as np

from lipread.arrays import Array
from lipread.features import sif
from lipread.tracking.patch import Lips
from lipread.tracking.utterance import LONGEST, RATE, Utterance

PAUSE = 0.3
"""Seconds of stillness that end a short utterance, once the mouth is back at rest."""
LONG_PAUSE = 0.55
"""The same while long phrases are expected, which may hold a pause of their own."""

_HELD_SHAPE_PAUSE = 0.14  # added while the mouth is away from rest
_GRACE, _LONG = 0.14, 1.3  # added once an utterance is longer than most commands
_HAND_PAUSE = 0.8  # in place of all that, while an utterance is marked by hand
_OFFERED = 3.0  # longer talk gets no provisional cut, which would be read at its every breath
_BRIDGED = 0.45  # the longest gap between two sightings within one utterance
_GAP = 2.5 / RATE  # frames further apart than this have a held picture between them
_LEAD_IN, _TAIL = 0.09, 0.09  # rest kept on either side
_SHORTEST = 0.17  # less is a twitch, or landmarks jumping under a hand
_APART, _FAINT = 0.36, 0.03  # seconds from the rest, and share of the energy, that make a twitch

_FLOOR, _CEILING = 0.009, 0.03  # bounds of the threshold
_ABOVE_NOISE = 3.0
_NOISE_MEMORY, _NOISE_QUANTILE = 10 * RATE, 0.2  # even talk is quiet for a fifth of its frames
_SUSTAIN = 0.75  # of the threshold: enough to keep the gate open
_SUSTAIN_OF_PEAK = 0.12  # a lively speaker's lips never quite settle, so it takes this much too
_EXCURSION = 1.8  # times the threshold: the least that speech strays from rest
_FOLLOW = 0.3  # how quickly the resting shape follows the speaker, per still frame


@dataclass(frozen=True)
class Segment:
    """An utterance as it stands. One that is not final may yet go on."""

    utterance: Utterance
    final: bool
    rested: float
    """For how many seconds before it the lips were seen, and silent."""


@dataclass
class _Burst:
    """The motion since the gate opened."""

    frames: list[Lips]
    start: float
    end: float
    rest: Array
    rested: float
    moves: list[tuple[float, float]] = field(default_factory=list)
    """The time of each frame with motion, and its energy above the threshold."""
    peak: float = 0.0
    excursion: float = 0.0
    offered: Utterance | None = None

    def cut(self, final: bool) -> Segment:
        # The final cut is the very object offered before, so its reading can be reused.
        if self.offered is None:
            start, end = self._without_twitches()
            kept = [lips for lips in self.frames if start - _LEAD_IN <= lips.time <= end + _TAIL]
            self.offered = Utterance.of(kept, start, min(end, kept[-1].time))
        return Segment(self.offered, final, self.rested)

    @property
    def energy(self) -> float:
        return sum(energy for _, energy in self.moves)

    def _without_twitches(self) -> tuple[float, float]:
        """Start and end, less the faint motion that a long pause let in on either side."""
        times, energies = np.transpose(self.moves)
        runs = np.cumsum(np.diff(times, prepend=times[0]) > _APART)
        shares = np.cumsum(energies) / energies.sum()
        first, last = runs[np.searchsorted(shares, [_FAINT, 1 - _FAINT])]
        speech = times[(first <= runs) & (runs <= last)]
        return max(lips.time for lips in self.frames if lips.time < speech[0]), float(speech[-1])


class Gate:
    def __init__(self) -> None:
        self.pause = PAUSE
        """Raise it while long phrases are active."""
        self.reset()

    def reset(self) -> None:
        self.motion, self.threshold = 0.0, _FLOOR
        # Seeded as calm, so that a clip which starts mid-word is not taken for a noisy camera.
        self._noise = deque([0.0] * 6, maxlen=_NOISE_MEMORY)
        self._recent: deque[Lips] = deque(maxlen=4)
        self._last: Array | None = None
        self._rest: Array | None = None
        self._burst: _Burst | None = None
        self._strongest: _Burst | None = None
        self._silent_since = 0.0
        self._by_hand = False

    @property
    def speaking(self) -> bool:
        return self._by_hand or self._burst is not None

    @property
    def moving(self) -> bool:
        """Whether speech may be going on. Unlike `speaking`, it is false in the closing pause."""
        return self._burst is not None and self._recent[-1].time - self._burst.end <= _TAIL

    @property
    def heard_speech(self) -> bool:
        """Whether the motion since the gate opened is already more than a twitch."""
        return self._burst is not None and self._is_speech(self._burst)

    def feed(self, lips: Lips) -> Segment | None:
        distances = sif.distances(lips.shape)
        self._measure(distances)
        if self._burst is None:
            cut = self._wait(lips, distances)
        else:
            cut = self._listen(self._burst, lips, distances)
        self._recent.append(lips)
        return cut

    def hold_until(self, time: float) -> Segment | None:
        """Call when a frame comes after one that showed lips, to bridge any gap between the two.

        Screen recorders write no frames while nothing moves, so the lips stayed as they were.
        A short gap within a word is more likely a few dropped frames, and is left alone.
        """
        if not self._recent:
            return None
        last = self._recent[-1]
        gap = time - last.time
        if gap < (_BRIDGED if self.moving else _GAP):
            return None
        # However long the gap, enough frames to end an utterance and to lead into the next will do.
        steps = round(gap * RATE)
        held = sorted({*range(1, min(steps, RATE)), steps - 2, steps - 1})
        cuts = [self.feed(replace(last, time=last.time + gap * step / steps)) for step in held]
        if gap >= _BRIDGED:
            self._silent_since = self._recent[-1].time  # a camera that stalled saw no silence
        return next(filter(None, reversed(cuts)), None)

    def wait_until(self, time: float) -> Segment | None:
        """Call on every frame. A face lost for a moment is bridged; longer ends a word."""
        if not self._recent or time - self._recent[-1].time < _BRIDGED:
            return None
        self.motion = 0.0
        self._last = self._rest = None
        self._recent.clear()
        return self._close()

    def press(self) -> None:
        """Begin to mark by hand: whatever is said until `release` is one utterance."""
        self._by_hand = True

    def release(self) -> Segment | None:
        """End the utterance now: the key is up, or the video is over."""
        cut = self._close()
        strongest, self._strongest, self._by_hand = self._strongest, None, False
        return strongest.cut(final=True) if strongest else cut

    def _measure(self, distances: Array) -> None:
        if self._last is not None:
            self.motion = sif.intensity(distances, self._last)
            self._noise.append(self.motion)
            noise = sorted(self._noise)[int(_NOISE_QUANTILE * len(self._noise))]
            self.threshold = min(max(_ABOVE_NOISE * noise, _FLOOR), _CEILING)
        self._last = distances

    def _wait(self, lips: Lips, distances: Array) -> Segment | None:
        if self._rest is None:
            self._rest, self._silent_since = distances, lips.time
        elif self.motion < self.threshold:
            self._rest = self._rest + _FOLLOW * (distances - self._rest)
        else:
            start = self._recent[-1].time
            lead_in = [earlier for earlier in self._recent if earlier.time >= start - _LEAD_IN]
            self._burst = _Burst(lead_in, start, lips.time, self._rest, start - self._silent_since)
            return self._listen(self._burst, lips, distances)
        return None

    def _listen(self, burst: _Burst, lips: Lips, distances: Array) -> Segment | None:
        # Endless talk keeps the gate open, so that its last words are not taken for a command.
        if has_room := lips.time - burst.start <= LONGEST:
            burst.frames.append(lips)
        excursion = sif.intensity(distances, burst.rest)
        burst.excursion = max(burst.excursion, excursion)
        burst.peak = max(burst.peak, self.motion)
        if self.motion >= max(_SUSTAIN * self.threshold, _SUSTAIN_OF_PEAK * burst.peak):
            burst.end, burst.offered = lips.time, None
            if has_room:
                burst.moves.append((lips.time, max(self.motion - self.threshold, 1e-6) ** 2))
            return None
        still = lips.time - burst.end
        if still >= self._closing_pause(burst, excursion):
            self._rest = distances
            return self._close()
        is_due = still > _TAIL and burst.offered is None and burst.end - burst.start < _OFFERED
        if is_due and self._is_speech(burst):
            return None if self._by_hand else burst.cut(final=False)
        return None

    def _closing_pause(self, burst: _Burst, excursion: float) -> float:
        if self._by_hand:
            return _HAND_PAUSE
        away_from_rest = excursion > max(0.4 * burst.excursion, _EXCURSION * self.threshold)
        is_long = burst.end - burst.start > _LONG
        return self.pause + _HELD_SHAPE_PAUSE * away_from_rest + _GRACE * is_long

    def _is_speech(self, burst: _Burst) -> bool:
        return (
            burst.end - burst.start >= _SHORTEST and burst.excursion >= _EXCURSION * self.threshold
        )

    def _close(self) -> Segment | None:
        burst, self._burst = self._burst, None
        if burst is None or not (burst.offered or self._is_speech(burst)):
            return None
        self._silent_since = burst.end
        if not self._by_hand:
            return burst.cut(final=True)
        # A breath or a smile well apart from the word does not belong to it.
        if self._strongest is None or burst.energy > self._strongest.energy:
            self._strongest = burst
        return None
