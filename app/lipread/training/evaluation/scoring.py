"""Reads the test takes with each engine, for the figures."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lipread.arrays import Array
from lipread.errors import CorpusError
from lipread.recognition.calibration import FUSION
from lipread.recognition.classifiers.registry import CLASSICAL
from lipread.recognition.lesson import Lesson
from lipread.recognition.model import Model
from lipread.recognition.reader import Reader
from lipread.training.calibrating import fit_weights
from lipread.training.data.examples import Examples
from lipread.training.evaluation.figures import UNTAUGHT, Evaluation, EvaluationContext, summarise
from lipread.training.fold_result import FoldResult
from lipread.training.train import held_out_calibrations, predictions_outside

CLASSICAL_PRODUCT = "classical-product"


def evaluate_splits(
    examples: Examples, results: Sequence[FoldResult], setting: EvaluationContext
) -> Evaluation:
    posteriors, weights, tested, accepted = defaultdict(list), defaultdict(list), [], []
    for result, calibration in held_out_calibrations(results):
        scores = result.on_takes.scores
        for name, weight in calibration.weights[FUSION].items():
            weights[name].append(weight * scores[name].std(axis=1).mean())
        if set(CLASSICAL) < set(scores):
            others = predictions_outside(result.split.group, results).commands
            product = {CLASSICAL_PRODUCT: fit_weights(others.scores, CLASSICAL, others.truths)}
            calibration = replace(calibration, weights=calibration.weights | product)
        for engine in calibration.engines:
            posteriors[engine].append(calibration.posterior(engine, scores))
        confidences = calibration.confidences(FUSION, scores, result.on_takes.lengths)
        accepted += list(confidences.max(axis=1) >= calibration.threshold)
        tested += list(np.flatnonzero(result.split.test))
    by_engine = {engine: np.concatenate(parts) for engine, parts in posteriors.items()}
    mean_weights = {name: round(float(np.mean(values)), 2) for name, values in weights.items()}
    return summarise(
        examples, np.array(tested), by_engine, np.array(accepted), mean_weights, setting
    )


def evaluate_teaching(
    examples: Examples,
    models: Sequence[tuple[Model, Array]],
    taught: int,
    setting: EvaluationContext,
) -> Evaluation:
    """Each model comes with a mask of the takes whose speakers it has not seen.

    Each of those speakers teaches it their first takes. The second half of their takes tests.
    """
    takes, posteriors, tested, accepted = examples.takes, defaultdict(list), [], []
    first_tested = max(max(take.number for take in takes) // 2, taught) + 1
    for model, unseen in models:
        for speaker in dict.fromkeys(takes[row].speaker for row in np.flatnonzero(unseen).tolist()):
            own = {row: take for row, take in enumerate(takes) if take.speaker == speaker}
            lessons = [Lesson(t.label, t.utterance) for t in own.values() if t.number <= taught]
            readers = {FUSION: Reader(model, lessons=lessons)}
            if set(examples.labels) <= set(model.labels):
                readers[UNTAUGHT] = Reader(model)
            for row in (row for row, take in own.items() if take.number >= first_tested):
                tested.append(row)
                accepted.append(readers[FUSION].read(takes[row].utterance).accepted)
                for name, reader in readers.items():
                    chances = dict(zip(reader.labels, reader.weigh(takes[row].utterance)[0]))
                    posteriors[name].append([chances.get(label, 0) for label in examples.labels])
    if not tested:
        raise CorpusError(f"There are no takes after take {taught} to test on.")
    note = f"Takes 1 to {taught} teach; takes from {first_tested} on test."
    by_engine = {engine: np.array(rows) for engine, rows in posteriors.items()}
    setting = replace(setting, notes=[*setting.notes, note])
    return summarise(examples, np.array(tested), by_engine, np.array(accepted), {}, setting)
