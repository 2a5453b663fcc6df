"""Fits the classifiers that see an example alike in every split, and so describe it only once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from lipread.arrays import Array
from lipread.recognition.classifiers.base import Classifier, LinearClassifier
from lipread.recognition.classifiers.registry import CLASSIFIERS
from lipread.recognition.classifiers.sounds import SoundsClassifier
from lipread.tracking.utterance import Utterance
from lipread.training.data.examples import OTHER, Examples
from lipread.training.data.splits import Split
from lipread.training.describing import describe, describe_all
from lipread.training.feature_table import FeatureTable
from lipread.training.heads import fit_head
from lipread.training.memory import release_freed_memory
from lipread.training.progress import report
from lipread.training.recipe import Recipe
from lipread.training.threads import in_threads


@dataclass(frozen=True, eq=False)
class SharedFit:
    """One classifier, as fitted on one split."""

    classifier: Classifier | None
    """None where the split only has to give scores."""
    scores: Array
    """(rows, labels), for the split's `tested_rows`."""


def fit_shared(
    examples: Examples, splits: Sequence[Split], recipe: Recipe
) -> list[dict[str, SharedFit]]:
    """For each split, by name, those classifiers that use nothing that the recipe tunes."""
    utterances = [*examples.utterances, *recipe.talk.for_rejection]
    describers: dict[str, Callable[[Utterance], Array]] = {}
    for name in recipe.classifiers:
        kind = CLASSIFIERS[name]
        if issubclass(kind, LinearClassifier):
            if not (recipe.tunes_networks and kind.uses_backbone):
                describers[name] = partial(describe, kind, recipe.base)
        elif kind is SoundsClassifier and not recipe.tunes_networks:
            sounds = SoundsClassifier.for_labels(recipe.base, examples.labels)
            describers[name] = sounds.scores  # it learns nothing from takes
    fits: list[dict[str, SharedFit]] = [{} for _ in splits]
    if not describers:
        return fits
    report(f"Describing {len(examples.takes)} takes and their variants")
    tables = describe_all(describers, utterances)
    # The largest first, so that its memory is free for the others' work.
    for name in sorted(tables, key=lambda name: -tables[name].nbytes):
        if issubclass(kind := CLASSIFIERS[name], LinearClassifier):
            report(f"Fitting {name}")
            fitted = _fit_on_each(kind, tables.pop(name), examples, splits, recipe)
        else:
            rows = (tested_rows(examples, split, recipe) for split in splits)
            fitted = [SharedFit(sounds, tables[name][each]) for each in rows]
        for own, fit in zip(fits, fitted):
            own[name] = fit
        release_freed_memory()
    return fits


def training_rows(kind: type[LinearClassifier], examples: Examples, takes: Array) -> Array:
    """The examples that this kind of head learns from, given a mask of takes."""
    rows = examples.made_from(takes)
    # Only the logistic head learns "something else".
    return rows if kind.head_fit == "logistic" else rows[examples.truths[rows] != OTHER]


def tested_rows(examples: Examples, split: Split, recipe: Recipe) -> Array:
    """What a split scores. The recipe's talk for rejection is numbered after the examples."""
    rows = examples.made_from(split.test)
    talk = len(examples.utterances) + np.arange(len(recipe.talk.for_rejection))
    return np.r_[rows, talk] if len(rows) else rows


def keeps_classifiers(split: Split, recipe: Recipe) -> bool:
    """A fold on borrowed networks is there only for its scores, and a protocol may have many."""
    return recipe.tunes_networks or not split.test.any()


def _fit_on_each(
    kind: type[LinearClassifier],
    features: Array,
    examples: Examples,
    splits: Sequence[Split],
    recipe: Recipe,
) -> list[SharedFit]:
    trained = np.any([split.train for split in splits], axis=0)
    table = FeatureTable(features, training_rows(kind, examples, trained))
    overlaps = sum(int(split.train.sum()) ** 2 for split in splits) > int(trained.sum()) ** 2
    if kind.head_fit == "ridge" and overlaps:
        table = table.sharing_products()
        release_freed_memory()

    def fit(split: Split) -> SharedFit:
        rows = training_rows(kind, examples, split.train)
        head = fit_head(
            kind.head_fit, table.only(rows), examples.truths[rows], len(examples.labels)
        )
        classifier = kind(recipe.base, *head)
        tested = FeatureTable(features, tested_rows(examples, split, recipe))
        scores = np.empty((len(tested), len(examples.labels)), np.float32)
        for part, block in tested.blocks():
            scores[part] = classifier.score_features(block)
        return SharedFit(classifier if keeps_classifiers(split, recipe) else None, scores)

    return list(in_threads(fit, splits))
