"""Fits the classifiers on each split's training takes, and scores its test takes with them."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import joblib
import numpy as np

from lipread.corpus.take import Take
from lipread.errors import ModelError
from lipread.recognition.backbone import Backbone
from lipread.recognition.classifiers.base import Classifier, LinearClassifier
from lipread.recognition.classifiers.paper_cnn import PaperCnnClassifier
from lipread.recognition.classifiers.registry import CLASSIFIERS
from lipread.recognition.classifiers.sounds import SoundsClassifier
from lipread.recognition.model import Classifiers
from lipread.training.calibrating import Predictions
from lipread.training.data.examples import OTHER, Examples
from lipread.training.data.splits import Split
from lipread.training.describing import describe
from lipread.training.fold_result import FoldResult
from lipread.training.heads import fit_head
from lipread.training.pretraining_facts import bundled_pretrained
from lipread.training.progress import TrainingRun, report
from lipread.training.recipe import Recipe
from lipread.training.shape_regression import fit_regressor, labelled_patches
from lipread.training.shared_fits import (
    SharedFit,
    fit_shared,
    keeps_classifiers,
    tested_rows,
    training_rows,
)
from lipread.training.sounds_calibration import MATCHING

_SHORTEST_WINDOW = 18  # frames: a typical command, slowed to the pace of the pretraining
_BORROWED_PARTS = 4  # a head on a borrowed encoder must tell a phrase's start from its end itself
_FEWEST_SHAPES = 1000  # with fewer labelled patches, the base's shape regressor is the better one


def work_folder(cache: Path, examples: Examples, recipe: Recipe, job: str = "") -> Path:
    """Where this very job keeps what it has finished. All that shapes a fit is in the name."""
    start = (bundled_pretrained().read_bytes(), MATCHING) if recipe.tunes_networks else None
    return cache / "fitting" / joblib.hash((examples.fingerprint, recipe, start, job))[:16]


def fit_splits(
    examples: Examples, splits: Sequence[Split], recipe: Recipe, work: Path
) -> list[FoldResult]:
    """One result for each split. Those that an earlier run left in `work` are reused."""
    work.mkdir(parents=True, exist_ok=True)
    recipe = replace(recipe, base=_sized_for(recipe.base, examples))
    masks = (hashlib.sha256(np.r_[s.train, s.test].tobytes()).hexdigest()[:16] for s in splits)
    paths = [work / name for name in masks]
    pending = [(s, path) for s, path in zip(splits, paths) if not FoldResult.load(path, s)]
    if len(pending) < len(splits):
        report(f"Resuming: {len(splits) - len(pending)} of {len(splits)} fits are done.")
    shared = fit_shared(examples, [split for split, _ in pending], recipe) if pending else []
    uses_pytorch = recipe.tunes_networks or PaperCnnClassifier.name in recipe.classifiers
    pool = joblib.Parallel(
        -1 if uses_pytorch else 1,  # networks need a process each, and without them little is left
        return_as="generator_unordered",
        max_nbytes=None,  # or joblib would spill lip patches into temporary files
    )
    finish = joblib.delayed(_fit_and_keep)
    jobs = (finish(examples, fits, recipe, *job) for fits, job in zip(shared, pending))
    for count, name in enumerate(pool(jobs), len(splits) - len(pending) + 1):
        report(f"Fitted {count} of {len(splits)}: {name}")
    results = [each for s, path in zip(splits, paths) if (each := FoldResult.load(path, s))]
    if len(results) < len(splits):
        raise ModelError(f"{work} was changed during training. Run this again.")
    return results


def fit_paper_cnn(
    takes: Sequence[Take], labels: Sequence[str], recipe: Recipe, run: TrainingRun
) -> Classifier:
    from lipread.training.networks.paper_network import train_paper_network

    own_run = replace(run.part("paper's CNN"), epochs=recipe.paper_epochs)
    return train_paper_network(takes, labels, own_run)


def _sized_for(base: Backbone, examples: Examples) -> Backbone:
    """Long phrases get a longer window."""
    usual = np.median([take.utterance.length for take in examples.takes])
    return replace(base, window=max(_SHORTEST_WINDOW, round(float(usual))), parts=_BORROWED_PARTS)


def _fit_and_keep(
    examples: Examples, shared: Mapping[str, SharedFit], recipe: Recipe, split: Split, path: Path
) -> str:
    """Fits the classifiers that are not among `shared`, and saves what all of them give."""
    run = TrainingRun(split.name, recipe.epochs, recipe.seed, path)
    names = [name for name in recipe.classifiers if name not in shared]
    backbone, fitted = _fit(examples, names, recipe, split, run)
    rows, talk = tested_rows(examples, split, recipe), recipe.talk.for_rejection
    utterances = [*examples.utterances, *talk]
    scores = {name: fit.scores for name, fit in shared.items()}
    scores |= {
        name: np.array([fitted[name].scores(utterances[at]) for at in rows]) for name in names
    }
    predictions = Predictions(
        {name: scores[name] for name in recipe.classifiers},
        truths=np.r_[examples.truths, np.full(len(talk), OTHER)][rows],
        lengths=np.array([utterances[at].length for at in rows]),
        is_talk=rows >= len(examples.utterances),
    )
    classifiers = None
    if keeps_classifiers(split, recipe):
        fitted |= {name: fit.classifier for name, fit in shared.items() if fit.classifier}
        by_name = {name: fitted[name] for name in recipe.classifiers}
        classifiers = Classifiers(examples.labels, backbone, by_name)
    FoldResult(split, classifiers, predictions).save(path)
    return split.name


def _fit(
    examples: Examples, names: Sequence[str], recipe: Recipe, split: Split, run: TrainingRun
) -> tuple[Backbone, dict[str, Classifier]]:
    takes = [take for take, used in zip(examples.takes, split.train) if used]
    backbone, fitted = recipe.base, dict[str, Classifier]()
    if recipe.tunes_networks:
        backbone = _with_own_regressor(backbone, takes, recipe)
        if any(CLASSIFIERS[name].uses_networks for name in names):
            from lipread.training.networks.tuning import tune_networks

            cnn = tune_networks(backbone, takes, examples.labels, recipe.talk, run)
            backbone, fitted[cnn.name] = cnn.backbone, cnn
    for name in (name for name in names if name not in fitted):
        kind = CLASSIFIERS[name]
        if issubclass(kind, LinearClassifier):
            fitted[name] = _fit_linear(kind, backbone, examples, split)
        elif kind is SoundsClassifier:
            fitted[name] = SoundsClassifier.for_labels(backbone, examples.labels)
        elif kind is PaperCnnClassifier:
            fitted[name] = fit_paper_cnn(takes, examples.labels, recipe, run)
        else:
            raise NotImplementedError(f"nothing here fits the classifier {name}")
    return backbone, fitted


def _fit_linear(
    kind: type[LinearClassifier], backbone: Backbone, examples: Examples, split: Split
) -> LinearClassifier:
    rows = training_rows(kind, examples, split.train)
    features = np.array([describe(kind, backbone, examples.utterances[row]) for row in rows])
    return kind(
        backbone, *fit_head(kind.head_fit, features, examples.truths[rows], len(examples.labels))
    )


def _with_own_regressor(base: Backbone, takes: Sequence[Take], recipe: Recipe) -> Backbone:
    utterances = [*(take.utterance for take in takes), *recipe.talk.with_points]
    patches, shapes = labelled_patches(utterances)
    if len(patches) < _FEWEST_SHAPES:
        return base
    return replace(base, regressor=fit_regressor(patches, shapes, recipe.seed))
