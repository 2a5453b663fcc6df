"""The rules of the event game: who is there, what they are asked, and their score.

The game only watches the recogniser. The prompt never reaches it, so it cannot steer an answer.
"""

import random
from collections.abc import Sequence
from enum import Enum, auto

from lipread.recognition.reading import Reading
from lipread.tracking.advice import Advice
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.status import State, Status

ROUNDS = 5

# Eye distance over the picture's height. Smaller is an onlooker; a visitor is asked to come nearer.
_SMALLEST_VISITOR = 0.065
# Seconds, all set by hand to pace the game.
_PRESENCE_TO_ARRIVE, _ABSENCE_TO_LEAVE = 0.6, 3.0
_SETTLED_AFTER = 0.6  # without advice
_LONGEST_POSITIONING = 6.0  # with advice, which never refuses a visitor
_VERDICT_DURATION, _SCORE_DURATION = 2.2, 6.0


class Stage(Enum):
    NO_CAMERA = auto()
    WAITING = auto()
    POSITIONING = auto()
    ASKING = auto()
    VERDICT = auto()
    SCORE = auto()


class EventGame:
    def __init__(self, vocabulary: Sequence[str], seed: int | None = None) -> None:
        self.vocabulary = list(vocabulary)
        self.reading: Reading | None = None
        self.advice: Advice | None = None
        self._random = random.Random(seed)
        self._time = self._last_present = self._last_absent = self._last_advised = 0.0
        self._reset(Stage.WAITING)

    @property
    def prompt(self) -> str:
        return self._prompts[len(self.results) - (self.stage is not Stage.ASKING)]

    def note_status(self, status: Status) -> None:
        if status.state in (State.LOST, State.FAILED):
            self._reset(Stage.NO_CAMERA)
        elif status.state is State.RUNNING:
            self._reset(Stage.WAITING)

    def note_tracked(self, tracked: TrackedFrame) -> None:
        now = self._time = tracked.time
        is_visitor = tracked.size >= _SMALLEST_VISITOR
        if is_visitor:
            self._last_present = now
        else:
            self._last_absent = now
        self.advice = tracked.advice if is_visitor or not tracked.face else Advice.TOO_FAR
        if self.advice:
            self._last_advised = now
        shown = now - self._stage_began
        match self.stage:
            case Stage.NO_CAMERA:
                pass
            case Stage.WAITING:
                if now - self._last_absent >= _PRESENCE_TO_ARRIVE and is_visitor:
                    self._enter(Stage.POSITIONING)
            case _ if now - self._last_present >= _ABSENCE_TO_LEAVE:
                self._reset(Stage.WAITING)
            case Stage.POSITIONING:
                if (
                    min(shown, now - self._last_advised) >= _SETTLED_AFTER
                    or shown >= _LONGEST_POSITIONING
                ):
                    self._enter(Stage.ASKING)
            case Stage.VERDICT if shown >= _VERDICT_DURATION:
                self._enter(Stage.SCORE if len(self.results) == ROUNDS else Stage.ASKING)
            case Stage.SCORE if shown >= _SCORE_DURATION:
                self._reset(Stage.ASKING)

    def note_reading(self, reading: Reading) -> None:
        is_by_visitor = self._last_present >= reading.utterance.end
        if self.stage in (Stage.NO_CAMERA, Stage.WAITING) or not is_by_visitor:
            return
        if self.stage is Stage.VERDICT:
            return  # the smile at a verdict must not wipe it out
        self.reading = reading
        # Only what began after the prompt was shown is an answer to it.
        if (
            self.stage is Stage.ASKING
            and reading.final
            and reading.utterance.start > self._stage_began
        ):
            self.results.append(reading.accepted and reading.label == self.prompt)
            self._enter(Stage.VERDICT)

    def _enter(self, stage: Stage) -> None:
        self.stage, self._stage_began = stage, self._time
        if stage is Stage.ASKING:
            self.reading = None

    def _reset(self, stage: Stage) -> None:
        """Forget all about the last visitor."""
        self.results: list[bool] = []
        self.reading = self.advice = None
        deck = self._random.sample(self.vocabulary, len(self.vocabulary))
        self._prompts = (deck * ROUNDS)[:ROUNDS]
        self._enter(stage)
