"""Rebuilds everything in models/ from the data sets. See docs/training.md.

python -m lipread.training.bundled DATA models build/models
"""

import sys
from dataclasses import fields
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed

from lipread.corpus.loading import load_corpora
from lipread.recognition.classifier_set import Features
from lipread.recognition.model import MODEL_FILES, Model, save_model
from lipread.recognition.networks import Encoder
from lipread.storage import new_folder, resumable_folder
from lipread.tracking.shape_regression import ShapeRegressor
from lipread.training.data.examples import Examples
from lipread.training.data.splits import speaker_folds
from lipread.training.data.talk import Talk, grid_talk, letter_sentences
from lipread.training.evaluation.figures import evaluate
from lipread.training.evaluation.report import REPORT_FILES, summary, write_report
from lipread.training.fitting import Recipe, work_folder
from lipread.training.train import held_out_models, train_model

# MIRACL-VC1 has enough takes and lip points to train every part, so nothing is borrowed.
_NO_BASE = Features(
    Encoder(b""), ShapeRegressor(*(np.empty(0) for _ in fields(ShapeRegressor))), {}
)


def bundled_recipe(data: Path, work: Path) -> Recipe:
    grid = grid_talk(data / "grid", work / "tracking")
    files = sorted((data / "avletters").glob("*.npz"))
    letters = Parallel(-1)(delayed(letter_sentences)(path) for path in files)
    sentences = [*grid.sentences, *(sentence for own in letters for sentence in own)]
    return Recipe(_NO_BASE, from_scratch=True, talk=Talk(sentences, grid.for_threshold))


def rebuild(data: Path, models: Path, work: Path) -> None:
    """`work` keeps the checkpoints, the report, and each fold's model for the benchmarks."""
    examples = Examples.of(load_corpora([data / "miracl" / "lips"]).takes, seed=0)
    folds, recipe = speaker_folds(examples.takes), bundled_recipe(data, work)
    with resumable_folder(work_folder(work, examples, recipe)) as fits:
        model, results = train_model(examples, folds, recipe, fits, paper_cnn=True)
        _replace_model(model, models / "default")
        for result, held_out in held_out_models(results):
            _replace_model(held_out, work / result.split.name)
            if result.split.name == "fold0":
                _replace_model(held_out, models / "fold0")
        evaluation = evaluate(examples, results, "speaker folds (unseen speakers)")
        with new_folder(work, REPORT_FILES, overwrite=True) as draft:
            write_report(evaluation, draft)
    print(summary(evaluation))


def _replace_model(model: Model, folder: Path) -> None:
    with new_folder(folder, MODEL_FILES, overwrite=True) as draft:
        save_model(model, draft)


if __name__ == "__main__":
    rebuild(*map(Path, sys.argv[1:]))
