"""Fits the fusion weights, the confusion matrices, rejection and the threshold.

Only predictions on takes that the members were not trained on may come in here.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix

from lipread.arrays import Array
from lipread.recognition.calibration import FUSION, MEMBERS, PAPER_CNN, Calibration
from lipread.recognition.classical import CLASSICAL
from lipread.recognition.fusion import Scores, normalised
from lipread.training.data.examples import OTHER

# The default threshold is the lowest, from an even chance up, that accepts no more than these.
_WRONG_COMMANDS, _MADE_UP, _REAL_TALK = 0.03, 0.05, 0.01
_COMMAND_PRIOR = 0.75  # the share of commands among all that is mouthed at the program


@dataclass(frozen=True, eq=False)
class Predictions:
    scores: dict[str, Array]
    """By member, (examples, labels)."""
    truths: Array
    lengths: Array
    is_talk: Array
    """Real speech that is no command, as against the made-up kind."""

    @classmethod
    def pooled(cls, parts: Sequence["Predictions"]) -> "Predictions":
        scores = {name: np.concatenate([p.scores[name] for p in parts]) for name in parts[0].scores}
        columns = zip(*((part.truths, part.lengths, part.is_talk) for part in parts))
        return cls(scores, *map(np.concatenate, columns))

    def only(self, rows: Array | slice) -> "Predictions":
        scores = {name: values[rows] for name, values in self.scores.items()}
        return Predictions(scores, self.truths[rows], self.lengths[rows], self.is_talk[rows])


def calibrate(predictions: Predictions) -> Calibration:
    commands = predictions.only(predictions.truths != OTHER)
    scores, truths = commands.scores, commands.truths
    labels = np.arange(next(iter(scores.values())).shape[1])
    fused = [name for name in scores if name != PAPER_CNN]
    engines = {FUSION: fused or [PAPER_CNN]} | {name: [name] for name in scores}
    usual = [commands.lengths[truths == label] for label in labels]
    calibration = Calibration(
        weights={engine: fit_weights(scores, names, truths) for engine, names in engines.items()},
        confusions={
            name: confusion_matrix(truths, scores[name].argmax(axis=1), labels=labels).tolist()
            for name in (CLASSICAL if set(CLASSICAL) <= set(scores) else ())
        },
        lengths=[
            round(float(np.median(own if len(own) else commands.lengths)), 1) for own in usual
        ],
        rejection=[],
        threshold=0.5,
    )
    if not set(MEMBERS) <= set(scores):
        return calibration
    calibration = replace(calibration, rejection=_fit_rejection(calibration, predictions))
    return replace(calibration, threshold=_fit_threshold(calibration, predictions))


def fit_weights(scores: Scores, members: Sequence[str], truths: Array) -> dict[str, float]:
    """The weights, none below zero, under which the Bayes product finds the truth likeliest."""
    stack = np.stack([scores[name] for name in members], axis=-1).astype(float)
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

    best = minimize(loss, np.ones(len(members)), jac=True, bounds=[(0, None)] * len(members)).x
    return {name: round(float(weight), 4) for name, weight in zip(members, best / scale)}


def _fit_rejection(calibration: Calibration, predictions: Predictions) -> list[float]:
    rejection_features = calibration.rejection_features(predictions.scores, predictions.lengths)[
        :, :-1
    ]
    is_command = predictions.truths != OTHER
    share = is_command.mean()
    weights = np.where(is_command, _COMMAND_PRIOR / share, (1 - _COMMAND_PRIOR) / (1 - share))
    fitted = LogisticRegression(C=0.1).fit(rejection_features, is_command, weights)
    return [round(float(value), 4) for value in (*fitted.coef_[0], *fitted.intercept_)]


def _fit_threshold(calibration: Calibration, predictions: Predictions) -> float:
    posterior = calibration.posterior(FUSION, predictions.scores)
    is_command = calibration.is_command(predictions.scores, predictions.lengths)
    harm = posterior.max(axis=1) * is_command * (posterior.argmax(axis=1) != predictions.truths)
    is_other = predictions.truths == OTHER
    limits = (
        (~is_other, _WRONG_COMMANDS),
        (is_other & ~predictions.is_talk, _MADE_UP),
        (predictions.is_talk, _REAL_TALK),
    )
    lowest = [np.quantile(harm[rows], 1 - share) for rows, share in limits if rows.any()]
    return round(float(np.clip(max(lowest), 0.5, 0.95)), 3)
