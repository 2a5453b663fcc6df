"""The recogniser's first stage: frames in, utterances out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from lipread.capture.frame import Frame
from lipread.tracking.advice import Advice, advise, advise_without_face
from lipread.tracking.face import Face, Tracker
from lipread.tracking.gate import Gate, Segment
from lipread.tracking.patch import Lips
from lipread.tracking.subject import Subject
from lipread.tracking.trackers import make_tracker
from lipread.tracking.utterance import RATE, Utterance

NO_FACE, NO_SPEECH = "no face", "no speech"

# These values are judgements, not fits.
_EARLY_FRAME_SECONDS = 0.022  # a frame this much before it is due is used: a third of a period
_CLOCK_RESET_SECONDS = 1.0  # a longer step back in time means that another recording has begun
_FACE_SEARCH_INTERVAL_SECONDS = 1.0  # between searches for more faces in a recording
_MAX_OTHER_FACES = 3  # each costs as much to follow as the nearest face does
_TURN_SECONDS = 5.0  # after the nearest face has spoken, others are ignored for this long
_MIN_ADVICE_SHARE = 1 / 3  # of the frames, for advice to be given about a whole recording


@dataclass(frozen=True)
class TrackedFrame:
    """The face, lips and state of the silence gate in one frame, for display."""

    time: float
    face: Face | None
    lips: Lips | None
    size: float
    """The eye distance over the frame's shorter side; zero with no face."""
    advice: Advice | None
    motion: float
    threshold: float
    """Speech begins when `motion` reaches it. Both are in eye distances a frame."""
    speaking: bool


class UtteranceDetector:
    """Tracks the lips in a stream of frames, and cuts out the stretches of speech.

    Not thread-safe: one thread at a time may call it.
    """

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
        self._due = self._time = self._next_face_search = float("-inf")
        self._shown = self._nearest = Subject(self._tracker.track, self.gate)
        self._others: list[Subject] = []
        self._advice_counts: Counter[Advice | None] = Counter()

    def feed(self, frame: Frame) -> list[TrackedFrame | Segment]:
        """The tracked frame and any segments that it ends; nothing if the frame is skipped."""
        if frame.time < self._time - _CLOCK_RESET_SECONDS:
            self.reset(self._everyone)
        if not self.is_due(frame.time):
            return []
        on_schedule = frame.time - self._due < 0.5 / RATE
        self._due = (self._due if on_schedule else frame.time) + 1 / RATE
        self._time = frame.time
        if segments := self._nearest.feed(frame):
            self._shown = self._nearest
        if self._everyone:
            segments += self._feed_others(frame)
        return [self._describe_frame(frame), *segments]

    def is_due(self, time: float) -> bool:
        """Whether a frame at this time would be tracked. Any frame rate is thinned to the model's.

        It changes nothing, so another thread may ask.
        """
        return time >= self._due - _EARLY_FRAME_SECONDS and time > self._time

    def press(self) -> None:
        """Begin to mark by hand: whatever is said until `release` is one utterance."""
        self._by_hand = True
        for subject in (self._nearest, *self._others):
            subject.gate.press()

    def release(self) -> Segment | None:
        """End the utterance now: the key is up, or the video is over."""
        self._by_hand = False
        nearest = self.gate.release()
        others = [segment for other in self._others if (segment := other.gate.release())]
        return nearest or next(filter(self._is_in_turn, others), None)

    def detect_one(self, frames: Iterable[Frame]) -> Utterance | None:
        """The utterance in a clip that holds just one, with or without rest around it."""
        self.reset(everyone=True)
        self.press()
        for frame in frames:
            self.feed(frame)
        segment = self.release()
        return segment.utterance if segment else None

    def detect_all(self, frames: Iterable[Frame]) -> list[Utterance]:
        """Every utterance in a recording, in order."""
        self.reset(everyone=True)
        events = (event for frame in frames for event in self.feed(frame))
        segments = [event for event in events if isinstance(event, Segment) and event.final]
        return [segment.utterance for segment in (*segments, self.release()) if segment]

    @property
    def advice(self) -> Advice | None:
        """What most needed changing in the frames since the last reset."""
        counts = self._advice_counts
        least = _MIN_ADVICE_SHARE * counts.total()
        frequent = (advice for advice, count in counts.most_common() if count >= least)
        return next(filter(None, frequent), None)

    @property
    def why_nothing(self) -> str:
        """Why no utterance was found since the last reset."""
        return NO_SPEECH if self.saw_face else NO_FACE

    def _describe_frame(self, frame: Frame) -> TrackedFrame:
        face, lips, gate = self._shown.face, self._shown.lips, self._shown.gate
        advice = advise(frame, face, lips) if face and lips else advise_without_face(frame)
        self._advice_counts[advice] += 1
        self.saw_face |= face is not None
        size = face.eye_distance / min(frame.size) if face else 0.0
        return TrackedFrame(
            frame.time, face, lips, size, advice, gate.motion, gate.threshold, gate.speaking
        )

    def _feed_others(self, frame: Frame) -> list[Segment]:
        """Follow the other faces, and return what they said in their turn."""
        known = [self._nearest.face] if self._nearest.face else []
        candidates, self._others = self._others + self._find_new_faces(frame), []
        segments: list[Segment] = []
        for other in candidates:
            if len(self._others) == _MAX_OTHER_FACES:
                break
            other.gate.pause = self.gate.pause
            said = other.feed(frame)
            if other.face is None or any(face.covers(other.face.nose) for face in known):
                continue
            known.append(other.face)
            self._others.append(other)
            if not segments and (segments := list(filter(self._is_in_turn, said))):
                self._shown = other
        if self._shown not in self._others:
            self._shown = self._nearest
        return segments

    def _find_new_faces(self, frame: Frame) -> list[Subject]:
        if frame.time < self._next_face_search or self._nearest.face is None:
            return []
        self._next_face_search = frame.time + _FACE_SEARCH_INTERVAL_SECONDS
        known = [subject.face for subject in (self._nearest, *self._others) if subject.face]
        subjects = [Subject(each, Gate()) for each in self._tracker.find_others(frame, known)]
        if self._by_hand:
            for subject in subjects:
                subject.gate.press()
        return subjects

    def _is_in_turn(self, segment: Segment) -> bool:
        """Whether the nearest face was silent while another said this, and for a while before."""
        turn_ends = self._nearest.spoke_until + _TURN_SECONDS
        return segment.utterance.start > turn_ends and not self.gate.heard_speech
