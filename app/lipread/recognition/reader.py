"""The recogniser's second stage: an utterance in, a reading out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from lipread.arrays import Array
from lipread.errors import ChoiceError
from lipread.labels import checked, spelled_as_in
from lipread.recognition.calibration import FUSION
from lipread.recognition.fusion import log_odds, normalised, probability
from lipread.recognition.lesson import Lesson
from lipread.recognition.model import Model
from lipread.recognition.model_files import load_model
from lipread.recognition.reading import Guess, Reading
from lipread.recognition.revision import revise
from lipread.recognition.templates import Templates
from lipread.recognition.typed import MOST_TYPED, TypedCommands
from lipread.recognition.vocabularies import TYPED, Vocabulary, active_labels
from lipread.tracking.gate import LONG_PAUSE, PAUSE, Segment
from lipread.tracking.utterance import RATE, Utterance

LESSONS = "taught"
"""The name under which the lessons' own guess stands among a reading's votes."""

_GUESSES = 3
# An utterance is talk, and not a command, beyond this many times the command's usual length plus
# these seconds of idling. Its confidence then falls by this much log per share of excess.
_TALK_FACTOR, _IDLE_SECONDS, _TALK_FADE = 3.0, 1.5, 12
# The highest threshold for taught and for typed commands. A model's own may be higher, since a
# stranger's habits mislead it time after time.
_TAUGHT_THRESHOLD, _TYPED_THRESHOLD = 0.6, 0.5
_LONG_PHRASE = 1.8  # seconds
_SENSITIVITY_RANGE = 5.0  # in log odds of the threshold, from end to end


class Reader:
    """Classifies utterances. Its choices are fixed: to change one, make another reader.

    Args:
        model: A loaded model or its folder. By default, the bundled one.
        engine: `fusion`, one classifier's name, or `paper-fusion`.
        vocabulary: The commands to listen for: `all`, `words`, `phrases`, `taught`, `typed`,
            labels with commas between, or a list of labels. A command that is left out is
            rejected, not taken for its neighbour. Only `typed` sets the model's own aside.
        lessons: A person's takes, from `Profile.lessons`.
        sensitivity: From 0 to 1. Higher accepts more, wrong guesses too.
        typed: English words or phrases to read from their spelling.

    Raises:
        LipreadError: The model does not load, has no such engine or command, a typed word has no
            known pronunciation, or the sensitivity is out of range.
    """

    def __init__(
        self,
        model: Model | str | Path | None = None,
        engine: str = FUSION,
        vocabulary: Vocabulary = "all",
        lessons: Sequence[Lesson] = (),
        sensitivity: float = 0.5,
        typed: Sequence[str] = (),
    ) -> None:
        if not 0 <= sensitivity <= 1:
            raise ChoiceError(f"The sensitivity must be from 0 to 1, not {sensitivity}.")
        self.model = model = model if isinstance(model, Model) else load_model(model)
        calibration = model.calibration
        if engine not in calibration.engines:
            offered = ", ".join(calibration.engines)
            raise ChoiceError(f"This model has no engine '{engine}'. Choose from: {offered}.")
        self.engine = engine
        self.typed = _typed_labels(typed, Templates.labels_of(model, lessons))
        self.templates = Templates(model, lessons, self.typed)
        self.labels = self.templates.labels
        self.active = active_labels(vocabulary, self.labels, self.templates.taught, self.typed)
        self._active = self._places(self.active)
        self._only_typed = bool(self.typed) and vocabulary == TYPED
        spelled = [name for name in self.typed if self._only_typed or name not in model.labels]
        self._spelled = TypedCommands(model.backbone.sounds, spelled)
        self._classifiers = [*(calibration.weights[FUSION] | calibration.weights.get(engine, {}))]
        self._lengths = self._usual_lengths()
        own = calibration.thresholds[engine]
        usual = np.array([own, min(own, _TAUGHT_THRESHOLD), _TYPED_THRESHOLD])
        shifted = probability(log_odds(usual) + _SENSITIVITY_RANGE * (0.5 - sensitivity))
        self.threshold, self.taught_threshold, self.typed_threshold = map(float, shifted)
        self._last: Reading | None = None

    @property
    def pause(self) -> float:
        """How long the gate should wait before it ends an utterance."""
        return LONG_PAUSE if self._lengths[self._active].max() / RATE > _LONG_PHRASE else PAUSE

    def read_segment(self, segment: Segment) -> Reading:
        # The work done during the closing pause serves for the final answer too.
        if self._last is None or self._last.utterance is not segment.utterance:
            self._last = self.read(segment.utterance)
        return replace(self._last, final=segment.final, rested=segment.rested)

    def read(self, utterance: Utterance) -> Reading:
        """The best guesses among the active commands, and whether the first is accepted."""
        chances, opinions = self.weigh(utterance)
        # Inactive labels keep their share: a command outside the vocabulary must not be accepted.
        guesses = self._best(chances)
        votes = {name: self._best(opinion)[0] for name, opinion in opinions.items()}
        label, confidence = guesses[0]
        taught = label in self.templates.taught
        untaught = self.typed_threshold if label in self._spelled.labels else self.threshold
        accepted = confidence >= (self.taught_threshold if taught else untaught)
        return Reading(utterance, guesses, accepted, votes, taught)

    def weigh(self, utterance: Utterance) -> tuple[Array, dict[str, Array]]:
        """The probability of each of `labels`, and each classifier's own.

        What is left of 1 is the probability of "no command".
        """
        chances, opinions = np.zeros(len(self.labels)), {}
        if not self._only_typed:
            calibration = self.model.calibration
            scores = self.model.classifiers.scores(utterance, self._classifiers)
            opinions = {name: calibration.posterior(name, scores) for name in scores}
            own = calibration.confidences(self.engine, scores, utterance.length)
            chances[: len(own)] = own
        if self._spelled.labels:
            chances = self._with_typed(chances, utterance)
        if self.templates:
            match = self.templates.match(utterance, chances)
            chances, opinions[LESSONS] = revise(match, self.templates.matching)
        # Fades rather than cuts, so that the guesses at long talk keep their order.
        longest = _TALK_FACTOR * self._lengths + _IDLE_SECONDS * RATE
        return chances * np.exp(
            _TALK_FADE * np.minimum(1 - utterance.length / longest, 0)
        ), opinions

    def _with_typed(self, chances: Array, utterance: Utterance) -> Array:
        """The model and the spelling both give odds against "no command", so the two compare."""
        log_support = np.log(np.maximum(np.r_[chances, 1 - chances.sum()], np.finfo(float).tiny))
        against = max(log_support[-1], log_odds(0))
        log_support[-1] = against
        log_support[self._places(self._spelled.labels)] = against + self._spelled.log_odds(
            utterance
        )
        return normalised(log_support)[:-1]

    def _usual_lengths(self) -> Array:
        """Each label's length in frames: the model's, its spelling's, or its longest lesson's."""
        lengths = np.zeros(len(self.labels))
        lengths[: len(self.model.labels)] = self.model.calibration.lengths
        lengths[self._places(self._spelled.labels)] = self._spelled.lengths
        for lesson in self.templates.lessons:
            if lesson.label in self.templates.taught:
                place = self.labels.index(lesson.label)
                lengths[place] = max(lengths[place], lesson.utterance.length)
        return lengths

    def _places(self, labels: Sequence[str]) -> Array:
        return np.array([self.labels.index(label) for label in labels], int)

    def _best(self, chances: Array) -> tuple[Guess, ...]:
        # The classifiers know nothing of labels that were typed or newly taught.
        chances = np.append(chances, np.zeros(len(self.labels) - len(chances)))[self._active]
        order = np.argsort(-chances, kind="stable")[:_GUESSES]
        return tuple(Guess(self.active[index], float(chances[index])) for index in order)


def _typed_labels(typed: Sequence[str], known: Sequence[str]) -> list[str]:
    """Each once, and spelled as the known label that differs from it only in case."""
    if len(typed) > MOST_TYPED:
        raise ChoiceError(f"At most {MOST_TYPED} commands can be typed, not {len(typed)}.")
    labels: list[str] = []
    for text in [typed] if isinstance(typed, str) else typed:
        labels.append(spelled_as_in([*known, *labels], checked(text)))
    return list(dict.fromkeys(labels))
