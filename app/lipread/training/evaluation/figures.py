"""The figures of an evaluation, as plain data for JSON and for the report."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from lipread.arrays import Array
from lipread.errors import CorpusError
from lipread.recognition.calibration import FUSION, MEMBERS
from lipread.recognition.classical import CLASSICAL
from lipread.recognition.lesson import Lesson
from lipread.recognition.model import Model
from lipread.recognition.reader import Reader
from lipread.training.calibrating import Predictions, fit_weights
from lipread.training.data.examples import OTHER, Examples
from lipread.training.fold_result import FoldResult
from lipread.training.train import held_out_models
from lipread.vocabulary import PHRASES, WORDS

FORMAT = 1
CLASSICAL_PRODUCT = "classical-product"

Posteriors = dict[str, Array]
"""By engine, (takes, labels)."""


@dataclass(frozen=True)
class Accuracy:
    right: int
    of: int
    accuracy: float
    interval: tuple[float, float]
    """Wilson's, at 95%. It counts takes as independent, which one speaker's are not."""

    @classmethod
    def from_hits(cls, hits: Array) -> "Accuracy":
        right, count = int(hits.sum()), len(hits)
        low, high = binomtest(right, count).proportion_ci(method="wilson")
        return cls(
            right, count, round(right / count, 4), (round(float(low), 4), round(float(high), 4))
        )


@dataclass(frozen=True)
class LabelFigures:
    precision: float
    recall: float
    f: float
    gain_over: dict[str, float]
    """The fused recall less each member's: figure 5 of the fusion paper."""


@dataclass(frozen=True)
class Evaluation:
    format: int
    protocol: str
    notes: list[str]
    engines: dict[str, Accuracy]
    vocabularies: dict[str, Accuracy]
    """This and what follows is for the fusion."""
    speakers: dict[str, dict[str, Accuracy]]
    labels: dict[str, LabelFigures]
    confusion: list[list[int]]
    """[truth][answer], in the order of `labels`."""
    weights: dict[str, float]
    """Each member's mean weight, times the spread of its scores so that they compare."""
    calibration_error: float
    unreadable: list[str]


def evaluate(
    examples: Examples,
    results: Sequence[FoldResult],
    protocol: str,
    notes: Sequence[str] = (),
    unreadable: Sequence[str] = (),
) -> Evaluation:
    posteriors, weights, tested = defaultdict(list), defaultdict(list), []
    for result, model in held_out_models(results):
        scores, calibration = result.on_takes.scores, model.calibration
        for name, weight in calibration.weights[FUSION].items():
            weights[name].append(weight * scores[name].std(axis=1).mean())
        if set(MEMBERS) <= set(scores):
            product = {CLASSICAL_PRODUCT: _classical_weights(result, results)}
            calibration = replace(calibration, weights=calibration.weights | product)
        for engine in calibration.engines:
            posteriors[engine].append(calibration.posterior(engine, scores))
        tested += list(np.flatnonzero(result.split.test))
    return _summarise(
        examples,
        np.array(tested),
        {engine: np.concatenate(parts) for engine, parts in posteriors.items()},
        {name: round(float(np.mean(values)), 2) for name, values in weights.items()},
        (protocol, notes, unreadable),
    )


def evaluate_teaching(
    examples: Examples,
    models: Sequence[tuple[Model, Array]],
    taught: int,
    protocol: str,
    unreadable: Sequence[str] = (),
) -> Evaluation:
    """Each model comes with a mask of the takes whose speakers it has not seen.

    Each of them teaches it their first takes; the second half of their takes tests.
    """
    takes, posteriors, tested = examples.takes, defaultdict(list), []
    first_tested = max(max(take.number for take in takes) // 2, taught) + 1
    for model, unseen in models:
        for speaker in dict.fromkeys(takes[row].speaker for row in np.flatnonzero(unseen)):
            own = {row: take for row, take in enumerate(takes) if take.speaker == speaker}
            lessons = [Lesson(t.label, t.utterance) for t in own.values() if t.number <= taught]
            readers = {FUSION: Reader(model, lessons=lessons)}
            if set(examples.labels) <= set(model.labels):
                readers["untaught"] = Reader(model)
            for row in (row for row, take in own.items() if take.number >= first_tested):
                tested.append(row)
                for name, reader in readers.items():
                    chances = dict(zip(reader.labels, reader.weigh(takes[row].utterance)[0]))
                    posteriors[name].append([chances.get(label, 0) for label in examples.labels])
    if not tested:
        raise CorpusError(f"There are no takes after take {taught} to test on.")
    notes = [f"Takes 1 to {taught} teach; takes from {first_tested} on test."]
    arrays = {engine: np.array(rows) for engine, rows in posteriors.items()}
    return _summarise(examples, np.array(tested), arrays, {}, (protocol, notes, unreadable))


def calibration_error(confidences: Array, hits: Array) -> float:
    """The mean gap between confidence and accuracy, over ten bins of confidence."""
    bins = np.minimum(confidences * 10, 9).astype(int)
    return round(float(np.abs(np.bincount(bins, confidences - hits)).sum() / len(hits)), 4)


def _classical_weights(result: FoldResult, results: Sequence[FoldResult]) -> dict[str, float]:
    others = Predictions.pooled(
        [o.predictions for o in results if o.split.group != result.split.group]
    )
    commands = others.only(others.truths != OTHER)
    return fit_weights(commands.scores, CLASSICAL, commands.truths)


def _summarise(
    examples: Examples,
    tested: Array,
    posteriors: Posteriors,
    weights: dict[str, float],
    about: tuple[str, Sequence[str], Sequence[str]],
) -> Evaluation:
    protocol, notes, unreadable = about
    truths, fused = examples.truths[tested], posteriors[FUSION]
    speakers = np.array([examples.takes[row].speaker for row in tested])
    hits = {engine: values.argmax(axis=1) == truths for engine, values in posteriors.items()}
    indices = np.arange(len(examples.labels))
    return Evaluation(
        FORMAT,
        protocol,
        list(notes),
        engines={engine: Accuracy.from_hits(values) for engine, values in hits.items()},
        vocabularies=_narrowed(examples.labels, fused, truths),
        speakers={
            str(name): {
                engine: Accuracy.from_hits(hits[engine][speakers == name]) for engine in hits
            }
            for name in np.unique(speakers)
        },
        labels=_by_label(examples.labels, truths, fused.argmax(axis=1), hits),
        confusion=confusion_matrix(truths, fused.argmax(axis=1), labels=indices).tolist(),
        weights=weights,
        calibration_error=calibration_error(fused.max(axis=1), hits[FUSION]),
        unreadable=list(unreadable),
    )


def _narrowed(labels: Sequence[str], posterior: Array, truths: Array) -> dict[str, Accuracy]:
    """Accuracy when only the words, or only the phrases, are said and listened for."""
    figures = {}
    for name, group in (("words", WORDS), ("phrases", PHRASES)):
        active = np.isin(labels, group)
        if (said := active[truths]).any() and not active.all():
            figures[name] = Accuracy.from_hits((posterior * active).argmax(1)[said] == truths[said])
    return figures


def _by_label(
    labels: Sequence[str], truths: Array, answers: Array, hits: dict[str, Array]
) -> dict[str, LabelFigures]:
    indices = np.arange(len(labels))
    precision, recall, f, counts = precision_recall_fscore_support(
        truths, answers, labels=indices, zero_division=0
    )
    gains = {
        engine: np.bincount(truths, 1.0 * hits[FUSION] - own, len(labels)) / np.maximum(counts, 1)
        for engine, own in hits.items()
        if engine in (*MEMBERS, "untaught")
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
