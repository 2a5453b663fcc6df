"""The papers' own experiments, on the data that is at hand."""

import shutil
import time
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from benchmarks.common import DATA, WORK, Figures, fold0, run, share, unseen_speakers
from lipread import open_source
from lipread.arrays import Array
from lipread.corpus.clips import clips_of_corpus
from lipread.corpus.loading import load_corpora
from lipread.corpus.take import Take
from lipread.recognition.classical import CLASSICAL, describe_lbp
from lipread.tracking.patch import HEIGHT, WIDTH, cut_mouth
from lipread.tracking.trackers import make_tracker
from lipread.training.bundled import bundled_recipe
from lipread.training.data import splits
from lipread.training.data.examples import Examples
from lipread.training.evaluation.figures import evaluate
from lipread.training.fitting import Recipe, fit_splits, work_folder
from lipread.training.heads import fit_classical_head
from lipread.training.shape_regression import labelled_patches
from lipread.vocabulary import COMMANDS, WORDS


def _load(name: str) -> list[Take]:
    return load_corpora([DATA / name]).takes


def _accuracies(takes: list[Take], parts: list[splits.Split], recipe: Recipe) -> Figures:
    examples = Examples.of(takes, seed=0)
    results = fit_splits(examples, parts, recipe, work := work_folder(WORK, examples, recipe))
    shutil.rmtree(work)
    engines = evaluate(examples, results, "").engines
    return {name: f"{each.accuracy:.1%} of {each.of}" for name, each in engines.items()}


def _borrowing(*members: str) -> Recipe:
    return Recipe(fold0().members.features, members=members)


def paper_cnn_random() -> Figures:
    """the paper's network on miracl/mouths, random 85/15 split of the words"""
    takes = _load("miracl/mouths")
    return _accuracies(takes, splits.random_split(takes, 0), _borrowing("paper-cnn"))


def paper_cnn_folds() -> Figures:
    """the paper's network on miracl/mouths, five speaker folds of the words"""
    takes = _load("miracl/mouths")
    return _accuracies(takes, splits.speaker_folds(takes), _borrowing("paper-cnn"))


def default_random() -> Figures:
    """the default engine, trained from scratch on a random 85/15 split of the words"""
    takes = [take for take in _load("miracl/lips") if take.label in WORDS]
    # The words have no lip points, so the shape regressor is borrowed.
    recipe = replace(bundled_recipe(DATA, WORK), base=fold0().members.features)
    return _accuracies(takes, splits.random_split(takes, 0), recipe)


def speaker_dependent() -> Figures:
    """the classical members on miracl/lips, leaving one take out"""
    takes = _load("miracl/lips")
    return _accuracies(takes, splits.speaker_dependent(takes), _borrowing(*CLASSICAL))


def avletters() -> Figures:
    """the classical members on AVLetters; takes 1 and 2 train, and take 3 tests"""
    takes = _load("avletters")
    return _accuracies(takes, splits.later_takes(takes, 2), _borrowing(*CLASSICAL))


def shape_regression() -> Figures:
    """mean distance from the model-labelled points, in pixels of the 48x30 patch; five folds"""
    errors: dict[str, list[Array]] = {"mean shape": [], "no restart": [], "smart restarts": []}
    seconds = 0.0
    for model, takes in unseen_speakers():
        regressor = model.members.features.regressor
        patches, truths = labelled_patches(take.utterance for take in takes)
        began = time.process_time()
        restarted = np.concatenate([regressor(part) for part in np.array_split(patches, 100)])
        seconds += time.process_time() - began
        for name, shapes in zip(errors, (regressor.mean, regressor(patches, False), restarted)):
            errors[name].append(np.abs(shapes - truths).mean(axis=1))
    means: Figures = {name: float(np.concatenate(parts).mean()) for name, parts in errors.items()}
    return means | {"ms per patch": 1000 * seconds / sum(map(len, errors["mean shape"]))}


@cache
def _cascade(name: str) -> cv2.CascadeClassifier:
    return cv2.CascadeClassifier(f"{cv2.data.haarcascades}haarcascade_{name}.xml")


def _haar_mouth(image: Array) -> Array | None:
    """The mouth's usual place within the cascade's face."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    faces = _cascade("frontalface_alt2").detectMultiScale(grey, 1.1, minSize=(60, 60))
    if not len(faces):
        return None
    x, y, side, _ = max(faces, key=lambda box: box[2])
    return image[
        y + side * 62 // 100 : y + side * 98 // 100, x + side * 28 // 100 : x + side * 72 // 100
    ]


def crops() -> Figures:
    """LBP-TOP on miracl/faces, leaving one take out: the fusion paper's table I"""
    tracker, clips = make_tracker(), list(clips_of_corpus(DATA / "miracl" / "faces"))
    rows: dict[str, list[Array]] = {"landmarks": [], "Haar cascade": []}
    for clip in clips:
        tracker.reset()
        frames = list(open_source(clip.path).frames())
        by_points = [cut_mouth(f.image, face) for f in frames if (face := tracker.track(f))]
        by_cascade = [mouth for f in frames if (mouth := _haar_mouth(f.image)) is not None]
        for name, mouths in zip(rows, (by_points, by_cascade or [frames[0].image * 0])):
            small = [
                cv2.resize(mouth, (WIDTH, HEIGHT), None, 0, 0, cv2.INTER_AREA) for mouth in mouths
            ]
            rows[name].append(describe_lbp(np.mean(small, axis=3)))
    truths = np.array([COMMANDS.index(clip.label) for clip in clips])
    speakers, numbers = np.array([(clip.speaker, clip.number) for clip in clips]).T
    figures: Figures = {}
    for name, features in zip(rows, map(np.array, rows.values())):
        hits = []
        for speaker, number in sorted(set(zip(speakers, numbers))):
            train, test = (speakers == speaker) & [numbers != number, numbers == number]
            head = fit_classical_head(features[train], truths[train], len(COMMANDS))
            hits += list(head(features[test]).argmax(axis=1) == truths[test])
        figures[name] = share(hits)
    return figures


if __name__ == "__main__":
    run(
        *(paper_cnn_random, paper_cnn_folds, default_random),
        *(speaker_dependent, avletters, shape_regression, crops),
    )
