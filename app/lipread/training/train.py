"""Trains a whole model: members on every take, calibration on predictions for unseen ones."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from lipread.recognition.calibration import PAPER_CNN
from lipread.recognition.model import Model
from lipread.training.calibrating import Predictions, calibrate
from lipread.training.data.examples import Examples
from lipread.training.data.splits import Split, speaker_folds, take_folds
from lipread.training.fitting import Recipe, fit_paper_network, fit_splits
from lipread.training.fold_result import FoldResult

# With fewer speakers than this, a model is for those speakers, and is calibrated on their takes.
_FOR_STRANGERS = 5


def calibration_splits(examples: Examples) -> tuple[str, list[Split]]:
    """The protocol's name, and its splits."""
    if len({take.speaker for take in examples.takes}) >= _FOR_STRANGERS:
        return "speaker folds", speaker_folds(examples.takes)
    return "known speakers, takes left out", take_folds(examples.takes)


def train_model(
    examples: Examples, splits: Sequence[Split], recipe: Recipe, work: Path, paper_cnn: bool = False
) -> tuple[Model, list[FoldResult]]:
    """The model, and the outcomes on the splits that calibrated it."""
    everything = np.ones(len(examples.takes), bool)
    whole = Split("all takes", everything, ~everything, "all")
    final, *results = fit_splits(examples, [whole, *splits], recipe, work)
    members = final.members
    calibration = calibrate(Predictions.pooled([result.predictions for result in results]))
    if paper_cnn:
        # It takes no part in the fusion, so it is spared the folds and keeps its own softmax.
        network = fit_paper_network(
            examples.takes, examples.labels, recipe, whole.name, work / "all"
        )
        members = replace(members, paper_network=network)
        weights = calibration.weights | {PAPER_CNN: {PAPER_CNN: 1.0}}
        calibration = replace(calibration, weights=weights)
    return Model(members, calibration), results


def held_out_models(results: Sequence[FoldResult]) -> list[tuple[FoldResult, Model]]:
    """Each scored split's members, calibrated only on the splits of other groups."""
    scored = [result for result in results if result.split.scored]
    calibrations = {
        group: calibrate(
            Predictions.pooled([o.predictions for o in results if o.split.group != group])
        )
        for group in {result.split.group for result in scored}
    }
    return [(o, Model(o.members, calibrations[o.split.group])) for o in scored]
