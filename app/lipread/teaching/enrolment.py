"""The guided flow in which a person mouths each command a few times."""

from collections import deque
from collections.abc import Callable, Sequence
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
"""Saves a command's takes. If it raises, the course stays where it was."""

_RECENT = 2 * TAKES - 1  # attempts that count, so that the takes learned are most of them


class Enrolment:
    def __init__(self, model: Model, labels: Sequence[str], known: Templates, keep: Keep) -> None:
        self.labels = list(labels)
        self.lessons: list[Lesson] = []
        """The takes of the commands that are complete."""
        self.takes: list[Lesson] = []
        """Those of the present command that look alike."""
        self.position = 0
        self._model, self._known, self._keep = model, known, keep
        self._attempts: deque[Lesson] = deque(maxlen=_RECENT)

    @property
    def label(self) -> str | None:
        """What to mouth now; None at the end."""
        return self.labels[self.position] if self.position < len(self.labels) else None

    def skip(self) -> None:
        self.position += 1
        self.start_again()

    def start_again(self) -> None:
        self.takes = []
        self._attempts.clear()

    def offer(self, utterance: Utterance) -> str:
        """Take an utterance as the present command. Returns what to tell the user."""
        assert self.label is not None
        if utterance.duration > LONGEST_LESSON:
            return "That was too long: a command can take five seconds at most. Once more."
        self._attempts.append(Lesson(self.label, utterance))
        alike = agreeing(self._model, self._attempts)
        if len(alike) < TAKES:
            has_gained, self.takes = len(alike) > len(self.takes), alike
            if has_gained:
                return "Good. Rest your lips, then say it again."
            return "That looked unlike the others. Once more, please."
        self._keep(alike)
        self.takes = alike
        label, twin = self.label, self._look_alike()
        self.lessons += self.takes
        self.skip()
        if twin is not None:
            return f"“{label}” looks like “{twin}” on the lips. A longer wording would help."
        return f"Learned “{label}”."

    def _look_alike(self) -> str | None:
        """Another command that these takes resemble about as much as they do each other."""
        rivals = [self._known, Templates(self._model, self.lessons)]
        labels = np.array([lesson.label for group in rivals for lesson in group.lessons])
        others = ~np.isin(labels, [self.takes[0].label, NOT_A_COMMAND])
        if not others.any():
            return None
        fellows = Templates(self._model, self.takes)
        within = median(np.sort(fellows.distances(take.utterance))[1] for take in self.takes)
        between = np.mean(
            [
                np.concatenate([group.distances(take.utterance) for group in rivals if group])
                for take in self.takes
            ],
            axis=0,
        )[others]
        is_close = between.min() < max(1.1 * within, 0.6 * EVEN)
        return str(labels[others][between.argmin()]) if is_close else None
