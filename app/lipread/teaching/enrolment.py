"""The guided flow in which a person mouths each command a few times."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from lipread.recognition.lesson import LONGEST_LESSON, Lesson
from lipread.recognition.model import Model
from lipread.teaching.refresh import SECONDS_BETWEEN_TAKES, has_usual_pace
from lipread.teaching.resemblance import look_alike_takes
from lipread.teaching.take_agreement import agreeing
from lipread.tracking.utterance import Utterance

TAKES = 3
SECONDS_PER_TAKE = 1 + SECONDS_BETWEEN_TAKES
"""For telling the user how long teaching takes: a usual command lasts about a second."""
Keep = Callable[[Sequence[Lesson]], None]
"""Saves a command's takes. If it raises, the enrolment stays at that command."""


@dataclass(frozen=True)
class Step:
    """One command to mouth, and how many takes of it must look alike."""

    label: str
    takes: int = TAKES
    is_counter_example: bool = False
    """Whether it is asked for only so that it is not mistaken for a command that has a key."""


@dataclass(frozen=True)
class Assessment:
    """How the attempts at the present command stand, with one more among them."""

    attempts: tuple[Lesson, ...] = ()
    agreeing: tuple[Lesson, ...] = ()
    """Those that look alike."""
    look_alike: str | None = None
    """Another command that they resemble, once there are enough of them."""
    refusal: str = ""
    """Why the attempt does not count at all."""


class Enrolment:
    """For each utterance, run its `assessment_job` and `apply` the result."""

    def __init__(
        self, model: Model, steps: Sequence[Step], known: Sequence[Lesson], keep: Keep
    ) -> None:
        self.steps = list(steps)
        self.position = 0
        self.lessons: tuple[Lesson, ...] = ()
        """The takes of the commands that are complete."""
        self.takes: tuple[Lesson, ...] = ()
        """Those of the present command that look alike."""
        self._model, self._known, self._keep = model, tuple(known), keep
        self._attempts: tuple[Lesson, ...] = ()

    @property
    def step(self) -> Step | None:
        """None at the end."""
        return self.steps[self.position] if self.position < len(self.steps) else None

    @property
    def label(self) -> str | None:
        """What to mouth now; None at the end."""
        return self.step.label if self.step else None

    @property
    def takes_left(self) -> int:
        return sum(step.takes for step in self.steps[self.position :]) - len(self.takes)

    def skip(self) -> None:
        self.position += 1
        self.restart_command()

    def restart_command(self) -> None:
        self.takes = self._attempts = ()

    def assessment_job(self, utterance: Utterance) -> Callable[[], Assessment]:
        """The slow part of taking an utterance as the present command. Any thread may run it."""
        step = self.step
        assert step is not None
        recent = 2 * step.takes - 1  # those that count, so that the takes learned are most of them
        attempts = (*self._attempts, Lesson(step.label, utterance))[-recent:]
        return partial(_assess, self._model, step, attempts, self._known + self.lessons)

    def apply(self, assessment: Assessment) -> str:
        """Count the attempt, and learn the command if it is complete. Returns what to say."""
        assert self.step is not None
        if assessment.refusal:
            return assessment.refusal
        self._attempts, takes = assessment.attempts, assessment.agreeing
        if len(takes) < self.step.takes:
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
    model: Model, step: Step, attempts: tuple[Lesson, ...], known: Sequence[Lesson]
) -> Assessment:
    latest = attempts[-1].utterance
    if latest.duration > LONGEST_LESSON:
        return Assessment(refusal="That was too long: a command can take five seconds at most.")
    earlier = [lesson for lesson in known if lesson.label == step.label]
    # A lone take has no fellows to agree with, and on a new day it need not match the old ones.
    if step.takes == 1 and earlier and not has_usual_pace(latest, earlier):
        return Assessment(refusal="That was much longer or shorter than before. Once more, please.")
    takes = tuple(agreeing(model, attempts))
    if len(takes) < step.takes or step.is_counter_example:
        return Assessment(attempts, takes)
    rivals = [lesson for lesson in known if lesson.label != step.label]
    pairs = look_alike_takes(model, [*rivals, *takes], [step.label])
    return Assessment(attempts, takes, next((other for _, other in pairs), None))
