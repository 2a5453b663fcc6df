"""Fits the members on each split's training takes, and scores its test takes with them."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from pathlib import Path

import joblib
import numpy as np

from lipread.arrays import Array
from lipread.corpus.take import Take
from lipread.errors import ChoiceError, ModelError
from lipread.recognition.calibration import MEMBERS, PAPER_CNN
from lipread.recognition.classifier_set import Features, Members
from lipread.recognition.linear import Linear
from lipread.recognition.networks import WINDOW, PaperNetwork
from lipread.tracking.utterance import Utterance
from lipread.training.calibrating import Predictions
from lipread.training.data.examples import OTHER, Examples, describe_all, describe_in_parallel
from lipread.training.data.splits import Split
from lipread.training.data.talk import Talk
from lipread.training.fold_result import FoldResult
from lipread.training.heads import fit_classical_head, fit_cnn_head
from lipread.training.progress import Run, report
from lipread.training.shape_regression import fit_regressor, labelled_patches

EPOCHS, PAPER_EPOCHS = 36, 6

_FIXED = ("mip", "lbp")  # their features depend on nothing that is learned
_SCRATCH_TAKES, _SCRATCH_SPEAKERS = 1000, 8  # with less, the bundled encoder is the better one
_FEWEST_SHAPES = 1000
_HEAD_PARTS = 4


@dataclass(frozen=True, eq=False)
class Recipe:
    base: Features
    """Borrowed whole unless `from_scratch`."""
    from_scratch: bool = False
    members: tuple[str, ...] = MEMBERS
    seed: int = 0
    epochs: int = EPOCHS
    paper_epochs: int = PAPER_EPOCHS
    talk: Talk = field(default_factory=Talk)

    def __post_init__(self) -> None:
        if self.from_scratch or PAPER_CNN in self.members:
            require_pytorch()


def has_pytorch() -> bool:
    return bool(find_spec("torch") and find_spec("onnx"))


def require_pytorch() -> None:
    if not has_pytorch():
        raise ChoiceError("Training a network needs PyTorch: pip install torch onnx")


def suits_scratch(takes: Sequence[Take]) -> bool:
    speakers = {take.speaker for take in takes}
    return len(takes) >= _SCRATCH_TAKES and len(speakers) >= _SCRATCH_SPEAKERS and has_pytorch()


def work_folder(cache: Path, examples: Examples, recipe: Recipe, job: str = "") -> Path:
    """Where this very job keeps what it has finished. All that shapes a fit is in the name."""
    return cache / "fitting" / joblib.hash((examples.fingerprint, recipe, job))[:16]


def fit_splits(
    examples: Examples, splits: Sequence[Split], recipe: Recipe, work: Path
) -> list[FoldResult]:
    work.mkdir(parents=True, exist_ok=True)
    if not recipe.from_scratch:
        recipe = replace(recipe, base=_sized_for(recipe.base, examples))
    masks = (hashlib.sha256(np.r_[s.train, s.test].tobytes()).hexdigest()[:16] for s in splits)
    stems = [work / name for name in masks]
    pending = [(s, stem) for s, stem in zip(splits, stems) if not FoldResult.load(stem, s)]
    if len(pending) < len(splits):
        report(f"Resuming: {len(splits) - len(pending)} of {len(splits)} fits are done.")
    table = _shared_features(examples, recipe) if pending else {}
    is_heavy = recipe.from_scratch or PAPER_CNN in recipe.members
    # Networks need a process each. Linear fits release the GIL, and so can share the features.
    pool = joblib.Parallel(
        -1, prefer="processes" if is_heavy else "threads", return_as="generator_unordered"
    )
    jobs = (joblib.delayed(_fit_and_keep)(examples, table, recipe, *job) for job in pending)
    for count, name in enumerate(pool(jobs), len(splits) - len(pending) + 1):
        report(f"Fitted {count} of {len(splits)}: {name}")
    results = [each for s, stem in zip(splits, stems) if (each := FoldResult.load(stem, s))]
    if len(results) < len(splits):
        raise ModelError(f"{work} was changed during training. Run this again.")
    return results


def _sized_for(base: Features, examples: Examples) -> Features:
    """Long phrases get a longer window, and a head that can tell their start from their end."""
    usual = np.median([take.utterance.length for take in examples.takes])
    return replace(base, window=max(WINDOW, round(float(usual))), parts=_HEAD_PARTS)


def _shared_features(examples: Examples, recipe: Recipe) -> dict[str, Array]:
    table = {}
    for member in _FIXED if recipe.from_scratch else MEMBERS:
        if member in recipe.members:
            report(f"Describing {len(examples.takes)} takes and their variants: {member}")
            table[member] = describe_in_parallel(recipe.base, member, examples.utterances)
    return table


def _fit_and_keep(
    examples: Examples, table: dict[str, Array], recipe: Recipe, split: Split, stem: Path
) -> str:
    members = _fit(examples, table, recipe, split, stem)
    rows = examples.made_from(split.test)
    talk = recipe.talk.for_threshold if len(rows) else ()
    utterances = [*(examples.utterances[row] for row in rows), *talk]

    def score(name: str, index: int, utterance: Utterance) -> Array:
        if name in table and index < len(rows):
            return members.heads[name](table[name][rows[index]].astype(np.float32))
        return members.scores(utterance, [name])[name]

    predictions = Predictions(
        {n: np.array([score(n, *job) for job in enumerate(utterances)]) for n in recipe.members},
        truths=np.r_[examples.truths[rows], np.full(len(talk), OTHER)],
        lengths=np.array([utterance.length for utterance in utterances]),
        is_talk=np.arange(len(utterances)) >= len(rows),
    )
    FoldResult(split, members, predictions).save(stem)
    return split.name


def _fit(
    examples: Examples, table: dict[str, Array], recipe: Recipe, split: Split, stem: Path
) -> Members:
    takes = [take for take, used in zip(examples.takes, split.train) if used]
    features, heads = recipe.base, dict[str, Linear]()
    if recipe.from_scratch:
        features, heads = _from_scratch(takes, examples.labels, recipe, split.name, stem)
    for member in (name for name in MEMBERS if name in recipe.members and name not in heads):
        rows = examples.made_from(split.train)
        if member != "cnn":
            rows = rows[examples.truths[rows] != OTHER]
        if member in table:
            described = table[member][rows]
        else:
            described = describe_all(features, member, [examples.utterances[row] for row in rows])
        fit = fit_cnn_head if member == "cnn" else fit_classical_head
        heads[member] = fit(described, examples.truths[rows], len(examples.labels))
    paper = None
    if PAPER_CNN in recipe.members:
        paper = fit_paper_network(takes, examples.labels, recipe, split.name, stem)
    return Members(examples.labels, features, heads, paper)


def _from_scratch(
    takes: Sequence[Take], labels: Sequence[str], recipe: Recipe, name: str, stem: Path
) -> tuple[Features, dict[str, Linear]]:
    from lipread.training.networks.train_encoder import train_network

    features, heads = recipe.base, {}
    sentences = [sentence.utterance for sentence in recipe.talk.sentences[::20]]
    patches, shapes = labelled_patches([*(take.utterance for take in takes), *sentences])
    if len(patches) >= _FEWEST_SHAPES:
        features = replace(features, regressor=fit_regressor(patches, shapes, recipe.seed))
    if "cnn" in recipe.members:
        run = Run(name, recipe.epochs, recipe.seed, stem.with_suffix(".cnn"))
        encoder, heads["cnn"] = train_network(takes, labels, recipe.talk, run)
        features = Features(encoder, features.regressor, _words_by_speaker(takes, recipe.talk))
    return features, heads


def _words_by_speaker(takes: Sequence[Take], talk: Talk) -> dict[str, str]:
    said = defaultdict(set)
    for take in takes:
        said[take.speaker].update(take.label.lower().split())
    for sentence in talk.sentences:
        said[sentence.speaker].update(word.text.lower() for word in sentence.words)
    return {speaker: " ".join(sorted(words)) for speaker, words in sorted(said.items())}


def fit_paper_network(
    takes: Sequence[Take], labels: Sequence[str], recipe: Recipe, name: str, stem: Path
) -> PaperNetwork:
    from lipread.training.networks.paper_network import train_paper_network

    run = Run(f"{name}, paper's CNN", recipe.paper_epochs, recipe.seed, stem.with_suffix(".paper"))
    return train_paper_network(takes, labels, run)
