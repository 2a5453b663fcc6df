"""Trains a whole model: classifiers on every take, calibration on predictions for unseen ones."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from lipread.recognition.calibration import Calibration
from lipread.recognition.classifiers.base import Classifier
from lipread.recognition.model import Model
from lipread.training.calibrating import Predictions, calibrate
from lipread.training.data.examples import Examples
from lipread.training.data.splits import Split, speaker_folds, take_folds
from lipread.training.fitting import fit_paper_cnn, fit_splits
from lipread.training.fold_result import FoldResult
from lipread.training.progress import TrainingRun
from lipread.training.recipe import Recipe

# With fewer speakers than this, a model is for those speakers, and is calibrated on their takes.
_SPEAKERS_FOR_STRANGERS = 5


def calibration_splits(examples: Examples) -> tuple[str, list[Split]]:
    """The protocol's name, and its splits."""
    if len({take.speaker for take in examples.takes}) >= _SPEAKERS_FOR_STRANGERS:
        return "speaker folds", speaker_folds(examples.takes)
    return "known speakers, takes left out", take_folds(examples.takes)


def train_model(
    examples: Examples, splits: Sequence[Split], recipe: Recipe, work: Path, paper_cnn: bool = False
) -> tuple[Model, list[FoldResult]]:
    """The model, and the results on the splits that calibrated it."""
    everything = np.ones(len(examples.takes), bool)
    whole = Split("all takes", everything, ~everything, "all")
    final, *results = fit_splits(examples, [whole, *splits], recipe, work)
    model = Model(final.classifiers, calibrate(_pooled(results)))
    if paper_cnn:
        run = TrainingRun(whole.name, recipe.paper_epochs, recipe.seed, work / whole.group)
        model = with_unfused(model, fit_paper_cnn(examples.takes, examples.labels, recipe, run))
    return model, results


def with_unfused(model: Model, classifier: Classifier) -> Model:
    """Adds an engine that was spared the folds. It keeps its softmax, and fusion's threshold."""
    name, calibration = classifier.name, model.calibration
    return Model(
        replace(model.classifiers, by_name=model.classifiers.by_name | {name: classifier}),
        replace(
            calibration,
            weights=calibration.weights | {name: {name: 1.0}},
            thresholds=calibration.thresholds | {name: calibration.threshold},
        ),
    )


def held_out_calibrations(results: Sequence[FoldResult]) -> list[tuple[FoldResult, Calibration]]:
    """For each scored split, one that is fitted only on the predictions of other groups."""
    scored = [result for result in results if result.split.scored]
    calibrations = {
        group: calibrate(predictions_outside(group, results))
        for group in {result.split.group for result in scored}
    }
    return [(each, calibrations[each.split.group]) for each in scored]


def held_out_models(results: Sequence[FoldResult]) -> list[tuple[FoldResult, Model]]:
    """Each scored split's classifiers with that calibration. The networks must have been tuned."""
    return [(each, Model(each.classifiers, own)) for each, own in held_out_calibrations(results)]


def predictions_outside(group: str, results: Sequence[FoldResult]) -> Predictions:
    return _pooled([result for result in results if result.split.group != group])


def _pooled(results: Sequence[FoldResult]) -> Predictions:
    return Predictions.pooled([result.predictions for result in results])
