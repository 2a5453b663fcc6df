"""Rebuilds everything in models/ from the data sets. See docs/training.md.

python -m lipread.training.bundled DATA models build/models
"""

import sys
from pathlib import Path

from lipread.corpus.loading import load_corpora
from lipread.recognition.model import Model
from lipread.recognition.model_files import MODEL_FILES, load_model, save_model
from lipread.recognition.networks import SoundsNetwork
from lipread.recognition.sounds import SoundsCalibration, VisemeScorer
from lipread.storage import new_folder, resumable_folder
from lipread.training.data.examples import Examples
from lipread.training.data.splits import speaker_folds
from lipread.training.data.talk import Talk, load_talk
from lipread.training.evaluation.figures import EvaluationContext
from lipread.training.evaluation.protocols import PROTOCOLS
from lipread.training.evaluation.report import REPORT_FILES, summary, write_report
from lipread.training.evaluation.scoring import evaluate_splits
from lipread.training.fitting import work_folder
from lipread.training.networks.export import export_lip_network
from lipread.training.networks.lip_network import LipNetwork
from lipread.training.networks.pretrained import save_pretrained
from lipread.training.networks.train_sounds import PRETRAINING_EPOCHS, pretrain
from lipread.training.pretraining_facts import PretrainingFacts, bundled_pretrained
from lipread.training.progress import TrainingRun
from lipread.training.recipe import Recipe, usual_classifiers
from lipread.training.sounds_calibration import (
    MATCHING,
    calibrated,
    viseme_log_priors,
    words_by_speaker,
)
from lipread.training.train import held_out_models, train_model
from lipread.vocabulary import COMMANDS


def bundled_recipe(talk: Talk) -> Recipe:
    """MIRACL-VC1 has enough takes and lip points to train every part, so none of the base stays."""
    return Recipe(load_model().backbone, usual_classifiers(COMMANDS, talk), True, talk=talk)


def pretraining_facts(network: LipNetwork, talk: Talk) -> PretrainingFacts:
    uncalibrated = SoundsCalibration(viseme_log_priors(talk.for_training), scale=1, bias=0)
    sounds = VisemeScorer(SoundsNetwork(export_lip_network(network)), uncalibrated, MATCHING)
    sayings = ((each.speaker, word.text) for each in talk.for_training for word in each.words)
    return PretrainingFacts(
        calibrated(sounds, talk.held_out).calibration, words_by_speaker(sayings)
    )


def rebuild(data: Path, models: Path, work: Path) -> None:
    """`work` keeps the checkpoints, the report, and each fold's model for the benchmarks."""
    work.mkdir(parents=True, exist_ok=True)
    talk = load_talk(data, work / "tracking")
    if not bundled_pretrained().exists():
        run = TrainingRun("pretraining", PRETRAINING_EPOCHS, 0, work / "pretraining")
        network = pretrain(talk.for_training, run)
        save_pretrained(bundled_pretrained(), network, pretraining_facts(network, talk))
        run.checkpoint.unlink()
    examples = Examples.of(load_corpora([data / "miracl" / "lips"]).takes, seed=0)
    folds, recipe = speaker_folds(examples.takes), bundled_recipe(talk)
    with resumable_folder(work_folder(work, examples, recipe)) as fits:
        model, results = train_model(examples, folds, recipe, fits, paper_cnn=True)
        for result, held_out in held_out_models(results):
            _replace_model(held_out, work / result.split.name)
            if result.split.name == "fold0":
                _replace_model(held_out, models / "fold0")
        setting = EvaluationContext("MIRACL-VC1", PROTOCOLS["folds"], ", ".join(recipe.classifiers))
        evaluation = evaluate_splits(examples, results, setting)
        with new_folder(work, REPORT_FILES, overwrite=True) as draft:
            write_report(evaluation, draft)
        _replace_model(model, models / "default")
    print(summary(evaluation))


def _replace_model(model: Model, folder: Path) -> None:
    with new_folder(folder, MODEL_FILES, overwrite=True) as draft:
        save_model(model, draft)


if __name__ == "__main__":
    rebuild(*map(Path, sys.argv[1:]))
