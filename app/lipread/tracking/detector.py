"""The recogniser's first stage: frames in, utterances out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import cv2

from lipread.capture.frame import Frame
from lipread.tracking.advice import Advice, advise, advise_without_face
from lipread.tracking.face import Face, Tracker
from lipread.tracking.gate import Gate, Segment
from lipread.tracking.patch import Lips
from lipread.tracking.subject import Subject
from lipread.tracking.trackers import make_tracker
from lipread.tracking.utterance import RATE, Utterance

# Our pictures are tiny; OpenCV's thread pool would only spin between them. It is set before any
# of our threads run, because a change while another thread is inside OpenCV kills the process.
cv2.setNumThreads(1)

NO_FACE, NO_SPEECH = "no face", "no speech"

_EARLY = 0.022  # a frame this much before it is due will do: the next would be later still
_OTHERS_EVERY = 1.0  # seconds between searches for more faces in a recording
_MOST_OTHERS = 3  # each costs as much to follow as the nearest face does
_TURN = 5.0  # seconds after the nearest face has spoken in which others are only background
_OFTEN = 1 / 3  # the share of the frames that advice must fit to be given for a whole recording


@dataclass(frozen=True)
class TrackedFrame:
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


class UtteranceDetector:
    """Not thread-safe: one thread at a time may call it."""

    def __init__(self, tracker: Tracker | None = None) -> None:
        self._tracker = tracker or make_tracker()
        self.gate = Gate()
        self.reset()

    def reset(self, everyone: bool = False) -> None:
        """Begin another recording.

        With `everyone`, other faces are read while the nearest is silent. That suits a file; at a
        camera, somebody in the background must not be able to give commands.
        """
        self._tracker.reset()
        self.gate.reset()
        self.saw_face = False
        self._everyone, self._by_hand = everyone, False
        self._due = self._time = self._others_due = float("-inf")
        self._shown = self._nearest = Subject(self._tracker.track, self.gate)
        self._others: list[Subject] = []
        self._advice_counts: Counter[Advice | None] = Counter()

    def feed(self, frame: Frame) -> list[TrackedFrame | Segment]:
        if not self._is_due(frame.time):
            return []
        if cuts := self._nearest.feed(frame):
            self._shown = self._nearest
        if self._everyone:
            cuts += self._feed_others(frame)
        return [self._tracked(frame), *cuts]

    def press(self) -> None:
        """Begin to mark by hand: whatever is said until `release` is one utterance."""
        self._by_hand = True
        for subject in (self._nearest, *self._others):
            subject.gate.press()

    def release(self) -> Segment | None:
        """End the utterance now: the key is up, or the video is over."""
        self._by_hand = False
        nearest = self.gate.release()
        others = [cut for other in self._others if (cut := other.gate.release())]
        return nearest or next(filter(self._is_in_turn, others), None)

    def detect_one(self, frames: Iterable[Frame]) -> Utterance | None:
        """The utterance in a clip that holds just one, with or without rest around it."""
        self.reset(everyone=True)
        self.press()
        for frame in frames:
            self.feed(frame)
        cut = self.release()
        return cut.utterance if cut else None

    @property
    def advice(self) -> Advice | None:
        """What most needed changing in the frames since the last reset."""
        counts = self._advice_counts
        often = (a for a, count in counts.most_common() if count >= _OFTEN * counts.total())
        return next(filter(None, often), None)

    @property
    def why_nothing(self) -> str:
        """Why no utterance was found since the last reset."""
        return NO_SPEECH if self.saw_face else NO_FACE

    def _is_due(self, time: float) -> bool:
        """Thin any frame rate to the model's, by the timestamps alone."""
        if time < self._time - 1:  # the clock was set back, so this is another recording
            self.reset(self._everyone)
        if time < self._due - _EARLY or time <= self._time:
            return False
        on_beat = time - self._due < 0.5 / RATE
        self._due = (self._due if on_beat else time) + 1 / RATE
        self._time = time
        return True

    def _tracked(self, frame: Frame) -> TrackedFrame:
        face, lips, gate = self._shown.face, self._shown.lips, self._shown.gate
        advice = advise(frame, face, lips) if face and lips else advise_without_face(frame)
        self._advice_counts[advice] += 1
        self.saw_face |= face is not None
        size = face.eye_distance / min(frame.image.shape[:2]) if face else 0.0
        meter = gate.motion, gate.threshold, gate.speaking
        return TrackedFrame(frame.time, face, lips, size, advice, *meter)

    def _feed_others(self, frame: Frame) -> list[Segment]:
        """Follow the other faces, and return what they said in their turn."""
        known = [self._nearest.face] if self._nearest.face else []
        candidates, self._others = self._others + self._newcomers(frame), []
        cuts: list[Segment] = []
        for other in candidates:
            if len(self._others) == _MOST_OTHERS:
                break
            other.gate.pause = self.gate.pause
            said = other.feed(frame)
            if other.face is None or any(face.covers(other.face.nose) for face in known):
                continue
            known.append(other.face)
            self._others.append(other)
            if not cuts and (cuts := list(filter(self._is_in_turn, said))):
                self._shown = other
        if self._shown not in self._others:
            self._shown = self._nearest
        return cuts

    def _newcomers(self, frame: Frame) -> list[Subject]:
        if frame.time < self._others_due or self._nearest.face is None:
            return []
        self._others_due = frame.time + _OTHERS_EVERY
        known = [subject.face for subject in (self._nearest, *self._others) if subject.face]
        newcomers = [Subject(each, Gate()) for each in self._tracker.find_others(frame, known)]
        if self._by_hand:
            for newcomer in newcomers:
                newcomer.gate.press()
        return newcomers

    def _is_in_turn(self, cut: Segment) -> bool:
        """Whether the nearest face was silent while another said this, and for a while before."""
        turn_ends = self._nearest.spoke_until + _TURN
        return cut.utterance.start > turn_ends and not self.gate.heard_speech
