"""The guided flow in which a person mouths each command a few times."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median

import numpy as np

from lipread.recognition.lesson import LONGEST_LESSON, NOT_A_COMMAND, Lesson
from lipread.recognition.model import Model
from lipread.recognition.revision import EVEN
from lipread.recognition.templates import Templates
from lipread.teaching.take_agreement import agreeing
from lipread.tracking.utterance import Utterance

TAKES = 3
Keep = Callable[[Sequence[Lesson]], None]
"""Saves a command's takes. If it raises, the enrolment stays at that command."""

_RECENT_ATTEMPTS = 2 * TAKES - 1  # those that count, so that the takes learned are most of them
# Another command is a look-alike if it is nearer than either of these. Both were set by hand.
_LOOK_ALIKE_SPREADS = 1.1  # times the usual distance between the command's own takes
_LOOK_ALIKE_DISTANCE = 0.6 * EVEN


@dataclass(frozen=True)
class Assessment:
    """How the attempts at the present command stand, with one more among them."""

    attempts: tuple[Lesson, ...] = ()
    agreeing: tuple[Lesson, ...] = ()
    """Those that look alike."""
    look_alike: str | None = None
    """Another command that they resemble, once there are enough of them."""
    is_too_long: bool = False


class Enrolment:
    """For each utterance, run its `assessment_job` and `apply` the result."""

    def __init__(self, model: Model, labels: Sequence[str], known: Templates, keep: Keep) -> None:
        self.labels = list(labels)
        self.position = 0
        self.lessons: tuple[Lesson, ...] = ()
        """The takes of the commands that are complete."""
        self.takes: tuple[Lesson, ...] = ()
        """Those of the present command that look alike."""
        self._model, self._known, self._keep = model, known, keep
        self._attempts: tuple[Lesson, ...] = ()

    @property
    def label(self) -> str | None:
        """What to mouth now; None at the end."""
        return self.labels[self.position] if self.position < len(self.labels) else None

    def skip(self) -> None:
        self.position += 1
        self.restart_command()

    def restart_command(self) -> None:
        self.takes = self._attempts = ()

    def assessment_job(self, utterance: Utterance) -> Callable[[], Assessment]:
        """The slow part of taking an utterance as the present command. Any thread may run it."""
        assert self.label is not None
        attempts = (*self._attempts, Lesson(self.label, utterance))[-_RECENT_ATTEMPTS:]
        return partial(_assess, self._model, attempts, self._known, self.lessons)

    def apply(self, assessment: Assessment) -> str:
        """Count the attempt, and learn the command if it is complete. Returns what to say."""
        if assessment.is_too_long:
            return "That was too long: a command can take five seconds at most. Once more."
        self._attempts, takes = assessment.attempts, assessment.agreeing
        if len(takes) < TAKES:
            has_gained, self.takes = len(takes) > len(self.takes), takes
            if has_gained:
                return "Good. Rest your lips, then say it again."
            return "That looked unlike the others. Once more, please."
        self._keep(takes)
        label, other = self.label, assessment.look_alike
        self.lessons += takes
        self.skip()
        if other is not None:
            return f"“{label}” looks like “{other}” on the lips. A longer wording would help."
        return f"Learned “{label}”."


def _assess(
    model: Model, attempts: tuple[Lesson, ...], known: Templates, just_taught: Sequence[Lesson]
) -> Assessment:
    if attempts[-1].utterance.duration > LONGEST_LESSON:
        return Assessment(is_too_long=True)
    takes = tuple(agreeing(model, attempts))
    if len(takes) < TAKES:
        return Assessment(attempts, takes)
    rivals = known, Templates(model, just_taught)
    return Assessment(attempts, takes, _look_alike(model, takes, rivals))


def _look_alike(model: Model, takes: Sequence[Lesson], rivals: Sequence[Templates]) -> str | None:
    """Another command that these takes resemble about as much as they do each other."""
    labels = np.array([lesson.label for group in rivals for lesson in group.lessons])
    others = ~np.isin(labels, [takes[0].label, NOT_A_COMMAND])
    if not others.any():
        return None
    own = Templates(model, takes)
    within = median(np.sort(own.distances(take.utterance))[1] for take in takes)
    between = np.mean(
        [
            np.concatenate([group.distances(take.utterance) for group in rivals if group])
            for take in takes
        ],
        axis=0,
    )[others]
    is_close = between.min() < max(_LOOK_ALIKE_SPREADS * within, _LOOK_ALIKE_DISTANCE)
    return str(labels[others][between.argmin()]) if is_close else None
