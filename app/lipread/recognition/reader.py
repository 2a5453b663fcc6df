"""The recogniser's second stage: an utterance in, a reading out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import numpy as np

from lipread.arrays import Array
from lipread.errors import ChoiceError
from lipread.labels import from_folder_name, spelled_as_in, tidy
from lipread.recognition.calibration import FUSION, MEMBERS, PAPER_CNN
from lipread.recognition.fusion import log_odds, probability
from lipread.recognition.lesson import Lesson
from lipread.recognition.model import Model, load_model
from lipread.recognition.reading import Guess, Reading
from lipread.recognition.revision import revise
from lipread.recognition.templates import Templates
from lipread.tracking.gate import LONG_PAUSE, PAUSE, Segment
from lipread.tracking.utterance import RATE, Utterance
from lipread.vocabulary import PHRASES, WORDS

Vocabulary: TypeAlias = str | Sequence[str]
"""`all`, `words`, `phrases`, `taught`, labels with commas between, or a list of labels."""

_GUESSES = 3
_TALK = 3.0  # an utterance this many times as long as a command is not that command
# A stranger's habits mislead the model time after time; lessons do not. At this confidence they
# are wrong less often than the model is at its own threshold (MIRACL-VC1's folds 1 and 2).
_TAUGHT_THRESHOLD = 0.6
_LONG_PHRASE = 1.8  # seconds
_SENSITIVITY_RANGE = 5.0  # in log odds of the threshold, from end to end


class Reader:
    """Its choices are fixed: to change one, make another reader."""

    def __init__(
        self,
        model: Model | str | Path | None = None,
        engine: str = FUSION,
        vocabulary: Vocabulary = "all",
        lessons: Sequence[Lesson] = (),
        sensitivity: float = 0.5,
    ) -> None:
        self.model = model = model if isinstance(model, Model) else load_model(model)
        if engine not in model.calibration.engines:
            offered = ", ".join(model.calibration.engines)
            raise ChoiceError(f"This model has no engine '{engine}'. Choose from: {offered}.")
        self.engine = engine
        self.templates = Templates(model, lessons)
        self.labels = self.templates.labels
        self.active = choose(vocabulary, self.labels, self.templates.taught)
        shift = _SENSITIVITY_RANGE * (0.5 - sensitivity)
        usual = np.minimum(model.calibration.threshold, [1, _TAUGHT_THRESHOLD])
        self.threshold, self.taught_threshold = map(float, probability(log_odds(usual) + shift))
        self._active = np.array([self.labels.index(label) for label in self.active])
        self._members = (*MEMBERS, PAPER_CNN) if engine == PAPER_CNN else MEMBERS
        self._last: Reading | None = None

    @property
    def pause(self) -> float:
        """How long the gate should wait before it ends an utterance."""
        longest = self.templates.lengths[self._active].max() / RATE
        return LONG_PAUSE if longest > _LONG_PHRASE else PAUSE

    def read_segment(self, cut: Segment) -> Reading:
        # The work done during the closing pause serves for the final answer too.
        if self._last is None or self._last.utterance is not cut.utterance:
            self._last = self.read(cut.utterance)
        return replace(self._last, final=cut.final, rested=cut.rested)

    def read(self, utterance: Utterance) -> Reading:
        chances, opinions = self.weigh(utterance)
        # Inactive labels keep their share: a command outside the vocabulary must not be accepted.
        guesses = self._best(chances)
        votes = {name: self._best(opinion)[0] for name, opinion in opinions.items()}
        label, confidence = guesses[0]
        taught = label in self.templates.taught
        accepted = confidence >= (self.taught_threshold if taught else self.threshold)
        return Reading(utterance, guesses, accepted, votes, taught)

    def weigh(self, utterance: Utterance) -> tuple[Array, dict[str, Array]]:
        """Every label's probability, and each member's own. What is left of 1 is "no command"."""
        calibration = self.model.calibration
        scores = self.model.members.scores(utterance, self._members)
        opinions = {name: calibration.posterior(name, scores) for name in self._members}
        chances = calibration.posterior(self.engine, scores)
        chances = chances * calibration.is_command(scores, utterance.length)
        if self.templates:
            chances, opinions["taught"] = revise(chances, self.templates, utterance)
        # Fades rather than cuts, so that the guesses at long talk keep their order.
        excess = np.maximum(utterance.length / (_TALK * self.templates.lengths), 1)
        return chances * np.exp(12 * (1 - excess)), opinions

    def _best(self, chances: Array) -> tuple[Guess, ...]:
        # The built-in members know nothing of newly taught labels.
        chances = np.pad(chances, (0, len(self.labels) - len(chances)))[self._active]
        order = np.argsort(-chances, kind="stable")[:_GUESSES]
        return tuple(Guess(self.active[index], float(chances[index])) for index in order)


def choose(vocabulary: Vocabulary, labels: Sequence[str], taught: Sequence[str]) -> list[str]:
    """The labels that a vocabulary names, in the order of `labels`."""
    groups = {"all": labels, "words": WORDS, "phrases": PHRASES, "taught": taught}
    if isinstance(vocabulary, str) and vocabulary in groups:
        chosen = [label for label in labels if label in groups[vocabulary]]
    else:
        if isinstance(vocabulary, str):
            vocabulary = [vocabulary] if vocabulary in labels else vocabulary.split(",")
        wanted = {_known(text, labels) for text in vocabulary if tidy(text)}
        chosen = [label for label in labels if label in wanted]
    if not chosen:
        raise ChoiceError(f"The vocabulary '{vocabulary}' holds no commands.")
    return chosen


def _known(text: str, labels: Sequence[str]) -> str:
    for spelling in (tidy(text), from_folder_name(text)):
        if (label := spelled_as_in(labels, spelling)) in labels:
            return label
    raise ChoiceError(f"There is no command '{tidy(text)}'. Choose from: {', '.join(labels)}.")
