"""Fits the fusion weights, the confusion matrices, rejection and the thresholds.

Only predictions on takes that the classifiers were not trained on may come in here.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix

from lipread.arrays import Array
from lipread.recognition.calibration import (
    BIAS,
    COMMAND_PRIOR,
    FUSION,
    MARGIN,
    Calibration,
)
from lipread.recognition.classifiers.cnn import CnnClassifier
from lipread.recognition.classifiers.registry import CLASSICAL, CLASSIFIERS
from lipread.recognition.classifiers.sounds import SoundsClassifier
from lipread.recognition.fusion import Scores, bayes_product, normalised
from lipread.training.data.examples import OTHER

# An engine's threshold is the lowest that accepts no more than these shares.
_WRONG_COMMANDS, _REAL_TALK, _MADE_UP = 0.033, 0.008, 0.05
_FUSION_THRESHOLDS, _ENGINE_THRESHOLDS = (0.5, 0.95), (0.2, 0.95)
_ACCURACY_TO_SPARE = 0.008  # that the corpus's speakers may lose, for everyone else's sake
_BIAS_SHIFTS = np.arange(0, 5, 0.05)  # in log odds
_RULED_OUT = 1e3  # taken off a score, it puts that label last


@dataclass(frozen=True, eq=False)
class Predictions:
    scores: dict[str, Array]
    """By classifier, (examples, labels)."""
    truths: Array
    lengths: Array
    is_talk: Array
    """Real speech that is no command, as against the made-up kind."""

    @classmethod
    def pooled(cls, parts: Sequence[Predictions]) -> Predictions:
        scores = {name: np.concatenate([p.scores[name] for p in parts]) for name in parts[0].scores}
        columns = zip(*((part.truths, part.lengths, part.is_talk) for part in parts))
        return cls(scores, *map(np.concatenate, columns))

    def only(self, rows: Array | slice) -> Predictions:
        scores = {name: values[rows] for name, values in self.scores.items()}
        return Predictions(scores, self.truths[rows], self.lengths[rows], self.is_talk[rows])

    @property
    def commands(self) -> Predictions:
        return self.only(self.truths != OTHER)

    def as_unknown_words(self) -> Predictions:
        """Each command as if its own label were not there: a real word that is no command."""
        commands = self.commands
        own = np.eye(next(iter(self.scores.values())).shape[1])[commands.truths]
        scores = {name: values - _RULED_OUT * own for name, values in commands.scores.items()}
        return replace(commands, scores=scores, truths=np.full_like(commands.truths, OTHER))


def calibrate(predictions: Predictions) -> Calibration:
    commands = predictions.commands
    scores, truths = commands.scores, commands.truths
    labels = np.arange(next(iter(scores.values())).shape[1])
    fused = [name for name in scores if CLASSIFIERS[name].is_fused] or list(scores)
    weights = {FUSION: fit_weights(scores, fused, truths)}
    if predictions.is_talk.any() and SoundsClassifier.name in fused:
        weights[FUSION] = _favouring_sounds(weights[FUSION], scores, truths)
    usual = [commands.lengths[truths == label] for label in labels]
    calibration = Calibration(
        weights=weights | {name: fit_weights(scores, [name], truths) for name in scores},
        confusions={
            name: confusion_matrix(truths, scores[name].argmax(axis=1), labels=labels).tolist()
            for name in (CLASSICAL if set(CLASSICAL) <= set(scores) else ())
        },
        lengths=[
            round(float(np.median(own if len(own) else commands.lengths)), 1) for own in usual
        ],
        rejection={},
        thresholds={},
    )
    calibration = replace(calibration, rejection=_fit_rejection(calibration, predictions))
    if predictions.is_talk.any():
        calibration = _biased_against_talk(calibration, predictions)
    thresholds = {
        name: _fit_threshold(calibration, name, predictions) for name in calibration.engines
    }
    return replace(calibration, thresholds=thresholds)


def fit_weights(scores: Scores, names: Sequence[str], truths: Array) -> dict[str, float]:
    """The weights, none below zero, under which the Bayes product finds the truth likeliest."""
    stack = np.stack([scores[name] for name in names], axis=-1).astype(float)
    stack -= stack.mean(axis=1, keepdims=True)
    scale = stack.std(axis=(0, 1)) + 1e-9
    stack /= scale
    # Laplace's rule: a few takes, all read right, are no ground for certainty.
    doubt = 1 / (len(truths) + 2)
    wanted = (1 - doubt) * np.eye(stack.shape[1])[truths] + doubt / stack.shape[1]

    def loss(weights: Array) -> tuple[float, Array]:
        posterior = normalised(stack @ weights)
        value = -np.sum(wanted * np.log(posterior + 1e-300)) / len(truths)
        return value, np.tensordot(posterior - wanted, stack) / len(truths)

    best = minimize(loss, np.ones(len(names)), jac=True, bounds=[(0, None)] * len(names)).x
    return {name: round(float(weight), 4) for name, weight in zip(names, best / scale)}


def _favouring_sounds(weights: dict[str, float], scores: Scores, truths: Array) -> dict[str, float]:
    """Gives the sounds network the largest say that costs the corpus's speakers little.

    The others learn the habits of one corpus, so weights that are fitted on it overrate them.
    """
    sounds = SoundsClassifier.name

    def with_others_at(share: float) -> dict[str, float]:
        return {name: weight * (1 if name == sounds else share) for name, weight in weights.items()}

    def accuracy(share: float) -> float:
        return float(np.mean(bayes_product(scores, with_others_at(share)).argmax(axis=1) == truths))

    shares = np.linspace(0.05, 1, 20)
    favoured = with_others_at(
        next(s for s in shares if accuracy(s) >= accuracy(1) - _ACCURACY_TO_SPARE)
    )
    fused = {FUSION: sum(weight * scores[name] for name, weight in favoured.items())}
    scale = fit_weights(fused, [FUSION], truths)[FUSION]  # type: ignore[arg-type]
    return {name: round(scale * float(weight), 4) for name, weight in favoured.items()}


def _fit_rejection(calibration: Calibration, predictions: Predictions) -> dict[str, float]:
    """A logistic regression of "is a command" on the scores that mean something by themselves."""
    fused = calibration.weights[FUSION]
    names = [name for name in fused if CLASSIFIERS[name].is_open_set] or [MARGIN]
    if not predictions.is_talk.any():
        predictions = Predictions.pooled([predictions, predictions.as_unknown_words()])
    elif CnnClassifier.name in fused:
        # Only real talk can show how far its odds against "something else" may be trusted.
        names.append(CnnClassifier.name)
    features = calibration.rejection_features(predictions.scores, predictions.lengths, names)
    is_command = predictions.truths != OTHER
    share, scale = is_command.mean(), features.std(axis=0) + 0.01
    balance = np.where(is_command, COMMAND_PRIOR / share, (1 - COMMAND_PRIOR) / (1 - share))
    fitted = LogisticRegression(alpha=0.1).fit(features / scale, is_command, balance)
    weights = (*fitted.coef_[0] / scale, *fitted.intercept_)
    return {name: round(float(weight), 4) for name, weight in zip([*names, BIAS], weights)}


def _biased_against_talk(calibration: Calibration, predictions: Predictions) -> Calibration:
    """Lowers the odds of "is a command" until talk calls for no higher a threshold than errors do.

    Keeping talk out by the threshold alone would also turn away every command with a near rival.
    """
    for shift in _BIAS_SHIFTS:
        bias = round(calibration.rejection[BIAS] - float(shift), 4)
        shifted = replace(calibration, rejection=calibration.rejection | {BIAS: bias})
        for_commands, for_others = _lowest_thresholds(shifted, FUSION, predictions)
        if for_others <= max(for_commands, _FUSION_THRESHOLDS[0]):
            break
    return shifted


def _fit_threshold(calibration: Calibration, engine: str, predictions: Predictions) -> float:
    bounds = _FUSION_THRESHOLDS if engine == FUSION else _ENGINE_THRESHOLDS
    lowest = max(_lowest_thresholds(calibration, engine, predictions))
    return round(float(np.clip(lowest, *bounds)), 3)


def _lowest_thresholds(
    calibration: Calibration, engine: str, predictions: Predictions
) -> tuple[float, float]:
    """The lowest that keeps the limit on wrong commands, and that on what is no command."""
    confidences = calibration.confidences(engine, predictions.scores, predictions.lengths)
    if_wrong = confidences.max(axis=1) * (confidences.argmax(axis=1) != predictions.truths)

    def lowest(rows: Array, share: float) -> float:
        return float(np.quantile(if_wrong[rows], 1 - share)) if rows.any() else 0.0

    is_other, is_talk = predictions.truths == OTHER, predictions.is_talk
    for_others = lowest(is_talk, _REAL_TALK) if is_talk.any() else lowest(is_other, _MADE_UP)
    return lowest(~is_other, _WRONG_COMMANDS), for_others
