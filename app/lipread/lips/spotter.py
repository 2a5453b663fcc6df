"""The recogniser's first stage: frames in, utterances out."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2

from lipread.capture.frame import Frame
from lipread.lips.advice import Advice, advise, advise_without_face
from lipread.lips.face import Face, Tracker
from lipread.lips.gate import Cut, Gate
from lipread.lips.patch import Lips, cut_lips
from lipread.lips.trackers import make_tracker
from lipread.lips.utterance import RATE, Utterance

# Our pictures are tiny; OpenCV's thread pool would only spin between them. It is set before any
# of our threads run, because a change while another thread is inside OpenCV kills the process.
cv2.setNumThreads(1)

NO_FACE, NO_SPEECH = "no face", "no speech"

_EARLY = 0.022  # a frame this much before it is due will do: the next would be later still
_STILL = 0.1  # change in the patch, relative to its contrast, below which the lips have not moved
_RETRACK = 0.45  # seconds after which even still lips are tracked again


@dataclass(frozen=True)
class Sight:
    """What was made of one tracked frame, for display."""

    time: float
    face: Face | None
    lips: Lips | None
    size: float
    """The eye distance over the frame's shorter side; zero with no face."""
    advice: Advice | None
    motion: float
    threshold: float
    speaking: bool


class Spotter:
    """Not thread-safe: one thread at a time may call it."""

    def __init__(self, tracker: Tracker | None = None) -> None:
        self._tracker = tracker or make_tracker()
        self.gate = Gate()
        self.reset()

    def reset(self) -> None:
        self._tracker.reset()
        self.gate.reset()
        self.saw_face = False
        self._due = self._time = float("-inf")
        self._tracked: tuple[Face, Lips] | None = None

    def feed(self, frame: Frame) -> list[Sight | Cut]:
        if not self._is_due(frame.time):
            return []
        gate = self.gate
        cuts = [gate.wait_until(frame.time)]
        face, lips = self._track(frame) or (None, None)
        if face and lips:
            self.saw_face = True
            cuts.append(gate.feed(lips))
        advice = advise(frame, face, lips) if face and lips else advise_without_face(frame)
        size = face.eye_distance / min(frame.image.shape[:2]) if face else 0.0
        meter = gate.motion, gate.threshold, gate.speaking
        return [Sight(frame.time, face, lips, size, advice, *meter), *filter(None, cuts)]

    def spot_one(self, frames: Iterable[Frame]) -> Utterance | None:
        """The utterance in a clip that holds just one, with or without rest around it."""
        self.reset()
        self.gate.press()
        for frame in frames:
            self.feed(frame)
        cut = self.gate.release()
        return cut.utterance if cut else None

    @property
    def why_nothing(self) -> str:
        """Why no utterance was found since the last reset."""
        return NO_SPEECH if self.saw_face else NO_FACE

    def _is_due(self, time: float) -> bool:
        """Thin any frame rate to the model's, by the timestamps alone."""
        if time < self._time - 1:  # the clock was set back, so this is another recording
            self.reset()
        if time < self._due - _EARLY or time <= self._time:
            return False
        on_beat = time - self._due < 0.5 / RATE
        self._due = (self._due if on_beat else time) + 1 / RATE
        self._time = time
        return True

    def _track(self, frame: Frame) -> tuple[Face, Lips] | None:
        # The mesh is nearly all of our cost, and at rest it has nothing to add but jitter.
        is_fresh = self._tracked and frame.time - self._tracked[1].time < _RETRACK
        if self._tracked and is_fresh and not self.gate.moving:
            face, before = self._tracked
            lips = cut_lips(frame, face)
            if _change(before, lips) < _STILL:
                return face, lips
        moved = self._tracker.track(frame)
        self._tracked = (moved, cut_lips(frame, moved)) if moved else None
        return self._tracked


def _change(before: Lips, now: Lips) -> float:
    _, spread = cv2.meanStdDev(cv2.subtract(now.patch, before.patch, dtype=cv2.CV_16S))
    _, contrast = cv2.meanStdDev(before.patch)
    return float(spread[0, 0] / max(contrast[0, 0], 1.0))
