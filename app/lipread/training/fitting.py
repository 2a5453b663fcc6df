"""Fits the classifiers on each split's training takes, and scores its test takes with them."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import joblib
import numpy as np

from lipread.arrays import Array
from lipread.corpus.take import Take
from lipread.errors import ModelError
from lipread.recognition.backbone import Backbone
from lipread.recognition.classifiers.base import Classifier, LinearClassifier
from lipread.recognition.classifiers.paper_cnn import PaperCnnClassifier
from lipread.recognition.classifiers.registry import CLASSIFIERS
from lipread.recognition.classifiers.sounds import SoundsClassifier
from lipread.recognition.model import Classifiers
from lipread.training.calibrating import Predictions
from lipread.training.data.examples import OTHER, Examples, describe_all, describe_in_parallel
from lipread.training.data.splits import Split
from lipread.training.fold_result import FoldResult
from lipread.training.heads import fit_head
from lipread.training.pretraining_facts import bundled_pretrained
from lipread.training.progress import TrainingRun, report
from lipread.training.recipe import Recipe
from lipread.training.shape_regression import fit_regressor, labelled_patches
from lipread.training.sounds_calibration import MATCHING

Features = dict[str, Array]
"""By classifier, a row for each example."""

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
    shared = _shared_features(examples, recipe) if pending else {}
    uses_pytorch = recipe.tunes_networks or PaperCnnClassifier.name in recipe.classifiers
    # Networks need a process each. Linear fits release the GIL, and so can share the features.
    pool = joblib.Parallel(
        -1,
        prefer="processes" if uses_pytorch else "threads",
        return_as="generator_unordered",
        max_nbytes=None,  # or joblib would spill lip patches into temporary files
    )
    jobs = (joblib.delayed(_fit_and_keep)(examples, shared, recipe, *job) for job in pending)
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


def _shared_features(examples: Examples, recipe: Recipe) -> Features:
    """Those that are the same in every split."""
    shared = {}
    for name in recipe.classifiers:
        kind = CLASSIFIERS[name]
        if issubclass(kind, LinearClassifier) and not (
            recipe.tunes_networks and kind.uses_backbone
        ):
            report(f"Describing {len(examples.takes)} takes and their variants: {name}")
            shared[name] = describe_in_parallel(kind, recipe.base, examples.utterances)
    return shared


def _fit_and_keep(
    examples: Examples, shared: Features, recipe: Recipe, split: Split, path: Path
) -> str:
    run = TrainingRun(split.name, recipe.epochs, recipe.seed, path)
    classifiers = _fit(examples, shared, recipe, split, run)
    rows = examples.made_from(split.test)
    talk = recipe.talk.for_rejection if len(rows) else ()
    utterances = [*(examples.utterances[row] for row in rows), *talk]

    def score(index: int, name: str) -> Array:
        classifier = classifiers.by_name[name]
        if name in shared and index < len(rows) and isinstance(classifier, LinearClassifier):
            return classifier.score_features(shared[name][rows[index]].astype(np.float32))
        return classifier.scores(utterances[index])

    predictions = Predictions(
        {n: np.array([score(at, n) for at in range(len(utterances))]) for n in recipe.classifiers},
        truths=np.r_[examples.truths[rows], np.full(len(talk), OTHER)],
        lengths=np.array([utterance.length for utterance in utterances]),
        is_talk=np.arange(len(utterances)) >= len(rows),
    )
    FoldResult(split, classifiers, predictions).save(path)
    return split.name


def _fit(
    examples: Examples, shared: Features, recipe: Recipe, split: Split, run: TrainingRun
) -> Classifiers:
    takes = [take for take, used in zip(examples.takes, split.train) if used]
    backbone, fitted = recipe.base, dict[str, Classifier]()
    if recipe.tunes_networks:
        backbone = _with_own_regressor(backbone, takes, recipe)
        if any(CLASSIFIERS[name].uses_networks for name in recipe.classifiers):
            from lipread.training.networks.tuning import tune_networks

            cnn = tune_networks(backbone, takes, examples.labels, recipe.talk, run)
            backbone, fitted[cnn.name] = cnn.backbone, cnn
    for name in (name for name in recipe.classifiers if name not in fitted):
        kind = CLASSIFIERS[name]
        if issubclass(kind, LinearClassifier):
            fitted[name] = _fit_linear(kind, backbone, examples, split, shared.get(name))
        elif kind is SoundsClassifier:
            fitted[name] = SoundsClassifier.for_labels(backbone, examples.labels)
        elif kind is PaperCnnClassifier:
            fitted[name] = fit_paper_cnn(takes, examples.labels, recipe, run)
        else:
            raise NotImplementedError(f"nothing here fits the classifier {name}")
    return Classifiers(
        examples.labels, backbone, {name: fitted[name] for name in recipe.classifiers}
    )


def _fit_linear(
    kind: type[LinearClassifier],
    backbone: Backbone,
    examples: Examples,
    split: Split,
    shared: Array | None,
) -> LinearClassifier:
    rows = examples.made_from(split.train)
    if kind.head_fit != "logistic":  # the only head that learns "something else"
        rows = rows[examples.truths[rows] != OTHER]
    if shared is None:
        features = describe_all(kind, backbone, [examples.utterances[row] for row in rows])
    else:
        features = shared[rows]
    return kind(
        backbone, *fit_head(kind.head_fit, features, examples.truths[rows], len(examples.labels))
    )


def _with_own_regressor(base: Backbone, takes: Sequence[Take], recipe: Recipe) -> Backbone:
    utterances = [*(take.utterance for take in takes), *recipe.talk.with_points]
    patches, shapes = labelled_patches(utterances)
    if len(patches) < _FEWEST_SHAPES:
        return base
    return replace(base, regressor=fit_regressor(patches, shapes, recipe.seed))
