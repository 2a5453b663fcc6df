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

# The twitch limits were set on GRID's threshold sentences, where this gap gave the least error in
# an utterance's end. The other values in this file are judgements, not fits.
_TWITCH_GAP_SECONDS = 0.36  # a twitch lies at least this far from the speech
_TWITCH_ENERGY_SHARE = 0.03  # and holds less than this share of the motion's energy

_HELD_SHAPE_EXTRA_SECONDS = 0.14  # added to the pause while the mouth is away from rest
_HELD_SHAPE_SHARE = 0.4  # of the largest excursion: above it, the mouth is away from rest
_LONG_UTTERANCE_SECONDS = 1.3  # longer than most commands
_LONG_UTTERANCE_EXTRA_SECONDS = 0.14  # added to the pause after such an utterance
_BY_HAND_PAUSE_SECONDS = 0.8  # the whole pause, while an utterance is marked by hand
_MAX_PROVISIONAL_SECONDS = 3.0  # longer talk would be read again at its every breath
_MAX_PROVISIONAL_SEGMENTS = 3  # and so would talk with more pauses than this
_MAX_BRIDGED_SECONDS = 0.45  # the longest time without lips within one utterance
_HELD_PICTURE_SECONDS = 2.5 / RATE  # frames further apart have a held picture between them
_LEAD_IN_SECONDS = _TAIL_SECONDS = 0.09  # rest kept on either side
_MIN_SPEECH_SECONDS = 0.17  # less is a twitch, or landmarks jumping under a hand
_RECENT_FRAMES = 4  # enough to hold the lead-in

_MIN_THRESHOLD, _MAX_THRESHOLD = 0.009, 0.03  # eye distances a frame
_THRESHOLD_OVER_NOISE = 3.0
_NOISE_FRAMES = 10 * RATE
_NOISE_QUANTILE = 0.2  # even talk is quiet for a fifth of its frames
_CALM_SEED_FRAMES = 6  # so that a clip which starts mid-word is not taken for a noisy camera
_SUSTAIN_SHARE_OF_THRESHOLD = 0.75  # motion that keeps the gate open must reach this
_SUSTAIN_SHARE_OF_PEAK = 0.12  # and this, since a lively speaker's lips never quite settle
_MIN_EXCURSION_OVER_THRESHOLD = 1.8  # the least that speech strays from rest
_MIN_EXCURSION_BY_HAND = 1.4  # the same when the user has said that there is a word
_REST_UPDATE_RATE = 0.3  # how far the resting shape moves towards each still frame
_MIN_MOTION_OVER_THRESHOLD = 1e-6  # keeps a burst's energy above zero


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
    provisional: Utterance | None = None
    """What was last given out as a segment, unless the lips have moved since."""
    provisional_count: int = 0

    def segment(self, final: bool) -> Segment:
        # The final utterance is the provisional one itself, so its reading can be reused.
        if self.provisional is None:
            start, end = self._without_twitches()
            kept = [
                lips
                for lips in self.frames
                if start - _LEAD_IN_SECONDS <= lips.time <= end + _TAIL_SECONDS
            ]
            self.provisional = Utterance.of(kept, start, min(end, kept[-1].time))
        return Segment(self.provisional, final, self.rested)

    @property
    def energy(self) -> float:
        return sum(energy for _, energy in self.moves)

    def _without_twitches(self) -> tuple[float, float]:
        """Start and end, less the faint motion that a long pause let in on either side."""
        times, energies = np.transpose(self.moves)
        runs = np.cumsum(np.diff(times, prepend=times[0]) > _TWITCH_GAP_SECONDS)
        shares = np.cumsum(energies) / energies.sum()
        first, last = runs[
            np.searchsorted(shares, [_TWITCH_ENERGY_SHARE, 1 - _TWITCH_ENERGY_SHARE])
        ]
        speech = times[(first <= runs) & (runs <= last)]
        return max(lips.time for lips in self.frames if lips.time < speech[0]), float(speech[-1])


class Gate:
    """Splits one person's lips, frame by frame, into utterances and the silence between them."""

    def __init__(self) -> None:
        self.pause = PAUSE
        """Raise it while long phrases are active."""
        self.reset()

    def reset(self) -> None:
        self.motion, self.threshold = 0.0, _MIN_THRESHOLD
        self._noise = deque([0.0] * _CALM_SEED_FRAMES, maxlen=_NOISE_FRAMES)
        self._recent: deque[Lips] = deque(maxlen=_RECENT_FRAMES)
        self._last_distances: Array | None = None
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
        return self._burst is not None and self._recent[-1].time - self._burst.end <= _TAIL_SECONDS

    @property
    def heard_speech(self) -> bool:
        """Whether the motion since the gate opened is already more than a twitch."""
        return self._burst is not None and self._is_speech(self._burst)

    def feed(self, lips: Lips) -> Segment | None:
        """Take the next frame's lips. Returns a segment when speech pauses or ends."""
        distances = sif.distances(lips.shape)
        self._update_motion(distances)
        if self._burst is None:
            segment = self._feed_at_rest(lips, distances)
        else:
            segment = self._feed_in_burst(self._burst, lips, distances)
        self._recent.append(lips)
        return segment

    def hold_until(self, time: float) -> Segment | None:
        """Call when a frame comes after one that showed lips, to bridge any gap between the two.

        Screen recorders write no frames while nothing moves, so the lips stayed as they were.
        A short gap within a word is more likely a few dropped frames, and is left alone.
        """
        if not self._recent:
            return None
        last = self._recent[-1]
        gap = time - last.time
        if gap < (_MAX_BRIDGED_SECONDS if self.moving else _HELD_PICTURE_SECONDS):
            return None
        # However long the gap, enough frames to end an utterance and to lead into the next will do.
        steps = round(gap * RATE)
        held = sorted({*range(1, min(steps, RATE)), steps - 2, steps - 1})
        segments = [self.feed(replace(last, time=last.time + gap * step / steps)) for step in held]
        if gap >= _MAX_BRIDGED_SECONDS:
            self._silent_since = self._recent[-1].time  # a camera that stalled saw no silence
        return next(filter(None, reversed(segments)), None)

    def wait_until(self, time: float) -> Segment | None:
        """Call on every frame. A face lost for a moment is bridged; longer ends a word."""
        if not self._recent or time - self._recent[-1].time < _MAX_BRIDGED_SECONDS:
            return None
        self.motion = 0.0
        self._last_distances = self._rest = None
        self._recent.clear()
        return self._close()

    def press(self) -> None:
        """Begin to mark by hand: whatever is said until `release` is one utterance."""
        self._by_hand = True

    def release(self) -> Segment | None:
        """End the utterance now: the key is up, or the video is over."""
        segment = self._close()
        strongest, self._strongest, self._by_hand = self._strongest, None, False
        return strongest.segment(final=True) if strongest else segment

    def _update_motion(self, distances: Array) -> None:
        if self._last_distances is not None:
            self.motion = sif.intensity(distances, self._last_distances)
            self._noise.append(self.motion)
            noise = sorted(self._noise)[int(_NOISE_QUANTILE * len(self._noise))]
            self.threshold = min(max(_THRESHOLD_OVER_NOISE * noise, _MIN_THRESHOLD), _MAX_THRESHOLD)
        self._last_distances = distances

    def _feed_at_rest(self, lips: Lips, distances: Array) -> Segment | None:
        if self._rest is None:
            self._rest, self._silent_since = distances, lips.time
        elif self.motion < self.threshold:
            self._rest = self._rest + _REST_UPDATE_RATE * (distances - self._rest)
        else:
            start = self._recent[-1].time
            lead_in = [
                earlier for earlier in self._recent if earlier.time >= start - _LEAD_IN_SECONDS
            ]
            self._burst = _Burst(lead_in, start, lips.time, self._rest, start - self._silent_since)
            return self._feed_in_burst(self._burst, lips, distances)
        return None

    def _feed_in_burst(self, burst: _Burst, lips: Lips, distances: Array) -> Segment | None:
        # Endless talk keeps the gate open, so that its last words are not taken for a command.
        if has_room := lips.time - burst.start <= LONGEST:
            burst.frames.append(lips)
        excursion = sif.intensity(distances, burst.rest)
        burst.excursion = max(burst.excursion, excursion)
        burst.peak = max(burst.peak, self.motion)
        sustain = max(
            _SUSTAIN_SHARE_OF_THRESHOLD * self.threshold, _SUSTAIN_SHARE_OF_PEAK * burst.peak
        )
        if self.motion >= sustain:
            burst.end, burst.provisional = lips.time, None
            if has_room:
                burst.moves.append(
                    (lips.time, max(self.motion - self.threshold, _MIN_MOTION_OVER_THRESHOLD) ** 2)
                )
            return None
        still = lips.time - burst.end
        if still >= self._closing_pause(burst, excursion):
            self._rest = distances
            return self._close()
        if still > _TAIL_SECONDS and burst.provisional is None and self._may_be_command(burst):
            burst.provisional_count += 1
            return burst.segment(final=False)
        return None

    def _may_be_command(self, burst: _Burst) -> bool:
        """Whether it is worth reading before it is known to have ended."""
        return (
            not self._by_hand
            and burst.end - burst.start < _MAX_PROVISIONAL_SECONDS
            and burst.provisional_count < _MAX_PROVISIONAL_SEGMENTS
            and self._is_speech(burst)
        )

    def _closing_pause(self, burst: _Burst, excursion: float) -> float:
        if self._by_hand:
            return _BY_HAND_PAUSE_SECONDS
        away = max(
            _HELD_SHAPE_SHARE * burst.excursion, _MIN_EXCURSION_OVER_THRESHOLD * self.threshold
        )
        away_from_rest = excursion > away
        is_long = burst.end - burst.start > _LONG_UTTERANCE_SECONDS
        return (
            self.pause
            + _HELD_SHAPE_EXTRA_SECONDS * away_from_rest
            + _LONG_UTTERANCE_EXTRA_SECONDS * is_long
        )

    def _is_speech(self, burst: _Burst) -> bool:
        least = _MIN_EXCURSION_BY_HAND if self._by_hand else _MIN_EXCURSION_OVER_THRESHOLD
        return (
            burst.end - burst.start >= _MIN_SPEECH_SECONDS
            and burst.excursion >= least * self.threshold
        )

    def _close(self) -> Segment | None:
        burst, self._burst = self._burst, None
        if burst is None or not (burst.provisional or self._is_speech(burst)):
            return None
        self._silent_since = burst.end
        if not self._by_hand:
            return burst.segment(final=True)
        # A breath or a smile well apart from the word does not belong to it.
        if self._strongest is None or burst.energy > self._strongest.energy:
            self._strongest = burst
        return None
