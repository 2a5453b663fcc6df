"""The figures of an evaluation, as plain data for JSON and for the report."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

import numpy as np
from scipy import stats
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from lipread.arrays import Array
from lipread.recognition.calibration import FUSION
from lipread.recognition.classifiers.registry import CLASSIFIERS
from lipread.training.data.examples import Examples
from lipread.vocabulary import PHRASES, WORDS

FORMAT = 1
UNTAUGHT = "untaught"
"""The name under which a teaching evaluation lists the model without lessons."""

_CONFIDENCE_BINS = 10


@dataclass(frozen=True)
class EvaluationContext:
    """What was evaluated, and how."""

    corpus: str
    protocol: str
    model: str
    notes: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Accuracy:
    right: int
    of: int
    accuracy: float
    interval: tuple[float, float]
    """At 95%, over speakers, whose own takes are far from independent.

    It is Student's interval, but never narrower than Wilson's over takes, which is all that one
    speaker allows.
    """

    @classmethod
    def from_hits(cls, hits: Array, speakers: Array) -> Accuracy:
        right, count = int(hits.sum()), len(hits)
        share = right / count
        low, high = stats.binomtest(right, count).proportion_ci(method="wilson")
        _, owners = np.unique(speakers, return_inverse=True)
        if freedom := int(owners.max()):
            surpluses = np.bincount(owners, hits - share)
            error = np.sqrt((surpluses**2).sum() * (freedom + 1) / freedom) / count
            reach = stats.t.ppf(0.975, freedom) * error
            low, high = max(min(low, share - reach), 0), min(max(high, share + reach), 1)
        return cls(right, count, round(share, 4), (round(float(low), 4), round(float(high), 4)))


@dataclass(frozen=True)
class LabelFigures:
    precision: float
    recall: float
    f: float
    gain_over: dict[str, float]
    """The fused recall less each classifier's: figure 5 of the fusion paper."""


@dataclass(frozen=True)
class Evaluation:
    format: int
    corpus: str
    date: str
    protocol: str
    model: str
    notes: list[str]
    engines: dict[str, Accuracy]
    vocabularies: dict[str, Accuracy]
    """This and what follows is for the fusion."""
    verdicts: dict[str, Accuracy]
    """The shares that were accepted and right, accepted and wrong, and rejected."""
    speakers: dict[str, dict[str, Accuracy]]
    labels: dict[str, LabelFigures]
    confusion: list[list[int]]
    """[truth][answer], in the order of `labels`."""
    weights: dict[str, float]
    """Each classifier's mean weight, times the spread of its scores so that they compare."""
    calibration_error: float
    unreadable: list[str]


def summarise(
    examples: Examples,
    tested: Array,
    posteriors: dict[str, Array],
    accepted: Array,
    weights: dict[str, float],
    setting: EvaluationContext,
) -> Evaluation:
    """`tested` are indices of takes. `accepted` and the posteriors have a row for each."""
    truths, fused = examples.truths[tested], posteriors[FUSION]
    speakers = np.array([examples.takes[row].speaker for row in tested])
    hits = {engine: values.argmax(axis=1) == truths for engine, values in posteriors.items()}
    verdicts = {
        "accepted and right": accepted & hits[FUSION],
        "accepted and wrong": accepted & ~hits[FUSION],
        "rejected": ~accepted,
    }

    def shares(by_name: dict[str, Array], rows: Array | slice) -> dict[str, Accuracy]:
        return {
            name: Accuracy.from_hits(own[rows], speakers[rows]) for name, own in by_name.items()
        }

    indices = np.arange(len(examples.labels))
    return Evaluation(
        format=FORMAT,
        date=date.today().isoformat(),
        **vars(setting),
        engines=shares(hits, slice(None)),
        vocabularies=_narrowed(examples.labels, fused, truths, speakers),
        verdicts=shares(verdicts, slice(None)),
        speakers={str(name): shares(hits, speakers == name) for name in np.unique(speakers)},
        labels=_by_label(examples.labels, truths, fused.argmax(axis=1), hits),
        confusion=confusion_matrix(truths, fused.argmax(axis=1), labels=indices).tolist(),
        weights=weights,
        calibration_error=calibration_error(fused.max(axis=1), hits[FUSION]),
    )


def calibration_error(confidences: Array, hits: Array) -> float:
    """The mean gap between confidence and accuracy, over ten bins of confidence."""
    bins = np.minimum(confidences * _CONFIDENCE_BINS, _CONFIDENCE_BINS - 1).astype(int)
    return round(float(np.abs(np.bincount(bins, confidences - hits)).sum() / len(hits)), 4)


def _narrowed(
    labels: Sequence[str], posterior: Array, truths: Array, speakers: Array
) -> dict[str, Accuracy]:
    """Accuracy when only the words, or only the phrases, are said and listened for."""
    figures = {}
    for name, group in (("words", WORDS), ("phrases", PHRASES)):
        active = np.isin(labels, group)
        if (said := active[truths]).any() and not active.all():
            hits = (posterior * active).argmax(axis=1) == truths
            figures[name] = Accuracy.from_hits(hits[said], speakers[said])
    return figures


def _by_label(
    labels: Sequence[str], truths: Array, answers: Array, hits: dict[str, Array]
) -> dict[str, LabelFigures]:
    indices = np.arange(len(labels))
    precision, recall, f, counts = precision_recall_fscore_support(
        truths, answers, labels=indices, average=None, zero_division=0
    )
    gains = {
        engine: np.bincount(truths, 1.0 * hits[FUSION] - own, len(labels)) / np.maximum(counts, 1)
        for engine, own in hits.items()
        if engine in (*CLASSIFIERS, UNTAUGHT)
    }
    return {
        label: LabelFigures(
            round(float(precision[at]), 4),
            round(float(recall[at]), 4),
            round(float(f[at]), 4),
            {engine: round(float(gain[at]), 4) for engine, gain in gains.items()},
        )
        for at, label in enumerate(labels)
    }
