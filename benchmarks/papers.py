"""The papers' own experiments, on the data that is at hand."""

import shutil
from collections import defaultdict
from dataclasses import replace

import cv2
import numpy as np

from benchmarks.common import DATA, WORK, Figures, fold0, run, share, unseen_speakers
from benchmarks.peer_process import peer
from lipread import open_source
from lipread.arrays import Array
from lipread.corpus.clips import clips_of_corpus
from lipread.corpus.loading import load_corpora
from lipread.corpus.take import Take
from lipread.recognition.classifiers.lbp import describe_volume
from lipread.recognition.classifiers.registry import CLASSICAL
from lipread.tracking.patch import HEIGHT, WIDTH, cut_mouth
from lipread.tracking.trackers import make_tracker
from lipread.training.bundled import bundled_recipe
from lipread.training.data import splits
from lipread.training.data.examples import Examples
from lipread.training.data.talk import load_talk
from lipread.training.evaluation.figures import EvaluationContext
from lipread.training.evaluation.scoring import evaluate_splits
from lipread.training.fitting import fit_splits, work_folder
from lipread.training.heads import fit_head
from lipread.training.recipe import Recipe
from lipread.training.shape_regression import labelled_patches, slipped
from lipread.vocabulary import COMMANDS, WORDS


def _load(name: str) -> list[Take]:
    return load_corpora([DATA / name]).takes


def _accuracies(takes: list[Take], parts: list[splits.Split], recipe: Recipe) -> Figures:
    examples = Examples.of(takes, seed=0)
    results = fit_splits(examples, parts, recipe, work := work_folder(WORK, examples, recipe))
    shutil.rmtree(work)
    engines = evaluate_splits(examples, results, EvaluationContext("", "", "")).engines
    return {name: f"{each.accuracy:.1%} of {each.of}" for name, each in engines.items()}


def _borrowing(*classifiers: str) -> Recipe:
    return Recipe(fold0().backbone, classifiers)


def paper_cnn_random() -> Figures:
    """the paper's network on miracl/mouths, random 85/15 split of the words"""
    takes = _load("miracl/mouths")
    return _accuracies(takes, splits.random_split(takes, 0), _borrowing("paper-cnn"))


def paper_cnn_folds() -> Figures:
    """the paper's network on miracl/mouths, five speaker folds of the words"""
    takes = _load("miracl/mouths")
    return _accuracies(takes, splits.speaker_folds(takes), _borrowing("paper-cnn"))


def paper_cnn_shipped() -> Figures:
    """the paper's network as it is shipped: on miracl/lips, all 20 commands; fold 0"""
    takes = _load("miracl/lips")
    first = splits.speaker_folds(takes)[0]
    examples, recipe = Examples.of(takes, seed=0), _borrowing("paper-cnn")
    [result] = fit_splits(examples, [first], recipe, work := work_folder(WORK, examples, recipe))
    shutil.rmtree(work)
    hits = result.on_takes.scores["paper-cnn"].argmax(axis=1) == result.on_takes.truths
    return {"right": share(hits, np.array([take.speaker for take in takes])[first.test])}


def default_random() -> Figures:
    """the default engine, tuned on a random 85/15 split of the words"""
    takes = [take for take in _load("miracl/lips") if take.label in WORDS]
    recipe = bundled_recipe(load_talk(DATA, WORK / "tracking"))
    return _accuracies(takes, splits.random_split(takes, 0), recipe)


def speaker_dependent() -> Figures:
    """the fusion paper's classifiers on miracl/lips, leaving one take out"""
    takes = _load("miracl/lips")
    return _accuracies(takes, splits.speaker_dependent(takes), _borrowing(*CLASSICAL))


def avletters() -> Figures:
    """the fusion paper's classifiers on AVLetters; takes 1 and 2 train, and take 3 tests"""
    takes = _load("avletters")
    return _accuracies(takes, splits.later_takes(takes, 2), _borrowing(*CLASSICAL))


def shape_regression() -> Figures:
    """mean distance from the model-labelled points, in pixels of the 48x30 patch; five folds"""
    errors, rng = defaultdict(list), np.random.default_rng(0)
    for model, takes in unseen_speakers():
        regressor = model.backbone.regressor
        true_boxes = labelled_patches(take.utterance for take in takes)
        for boxes, (patches, truths) in (
            ("true", true_boxes),
            ("slipped", slipped(*true_boxes, rng)),
        ):
            for name, shapes in (
                ("mean shape", regressor.first.mean),
                ("no restart", replace(regressor, restart=None)(patches)),
                ("smart restarts", regressor(patches)),
            ):
                errors[f"{boxes} boxes, {name}"].append(np.abs(shapes - truths).mean(axis=1))
    return {name: float(np.concatenate(parts).mean()) for name, parts in errors.items()}


def _haar_mouth(image: Array, faces: list[list[int]]) -> Array:
    """The mouth's usual place within the largest of the cascade's faces."""
    x, y, side, _ = max(faces, key=lambda box: box[2])
    return image[
        y + side * 62 // 100 : y + side * 98 // 100, x + side * 28 // 100 : x + side * 72 // 100
    ]


def crops() -> Figures:
    """LBP-TOP on miracl/faces, leaving one take out: the fusion paper's table I"""
    tracker, clips = make_tracker(), list(clips_of_corpus(DATA / "miracl" / "faces"))
    rows: dict[str, list[Array]] = {"landmarks": [], "Haar cascade": []}
    with peer("haar_cascade") as faces_in:
        for clip in clips:
            tracker.reset()
            frames = list(open_source(clip.path).frames())
            images = [frame.image for frame in frames]
            by_points = [cut_mouth(f.image, face) for f in frames if (face := tracker.track(f))]
            by_cascade = [_haar_mouth(each, faces) for each in images if (faces := faces_in(each))]
            for name, mouths in zip(rows, (by_points, by_cascade or [images[0] * 0])):
                small = [cv2.resize(m, (WIDTH, HEIGHT), None, 0, 0, cv2.INTER_AREA) for m in mouths]
                rows[name].append(describe_volume(np.mean(small, axis=3)))
    truths = np.array([COMMANDS.index(clip.label) for clip in clips])
    speakers, numbers = np.array([(clip.speaker, clip.number) for clip in clips]).T
    figures: Figures = {}
    for name, features in zip(rows, map(np.array, rows.values())):
        hits = []
        for speaker, number in sorted(set(zip(speakers, numbers))):
            train, test = (speakers == speaker) & [numbers != number, numbers == number]
            weights, bias = fit_head("ridge", features[train], truths[train], len(COMMANDS))
            hits += list((features[test] @ weights + bias).argmax(axis=1) == truths[test])
        figures[name] = share(hits)
    return figures


if __name__ == "__main__":
    run(
        *(paper_cnn_random, paper_cnn_folds, paper_cnn_shipped, default_random),
        *(speaker_dependent, avletters, shape_regression, crops),
    )
