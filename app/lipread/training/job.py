"""What `lipread train` and `lipread evaluate` do, from corpora to a model and its figures."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from lipread.arrays import Array
from lipread.corpus.loading import cache_folder, load_corpora
from lipread.errors import ChoiceError
from lipread.recognition.classifiers.registry import CLASSIFIERS
from lipread.recognition.model import Model
from lipread.recognition.model_files import load_model
from lipread.storage import resumable_folder
from lipread.training.data import splits
from lipread.training.data.examples import Examples
from lipread.training.data.talk import Talk, load_talk
from lipread.training.evaluation.figures import Evaluation, EvaluationContext
from lipread.training.evaluation.protocols import PROTOCOLS
from lipread.training.evaluation.scoring import evaluate_splits, evaluate_teaching
from lipread.training.fitting import fit_splits, work_folder
from lipread.training.pretraining_facts import bundled_pretrained, read_facts
from lipread.training.recipe import (
    EPOCHS,
    PAPER_EPOCHS,
    Recipe,
    has_pytorch,
    is_enough_to_tune,
    usual_classifiers,
)
from lipread.training.train import calibration_splits, held_out_models, train_model


@dataclass(frozen=True)
class TrainingOptions:
    """The command line's options of these names."""

    corpora: Sequence[Path]
    network: str = "auto"
    base: str | None = None
    talk: Path | None = None
    epochs: int | None = None
    seed: int = 0
    tracker: str = "mediapipe"
    fps: float = 15


@dataclass(frozen=True)
class TrainingJob:
    options: TrainingOptions
    base: Model
    examples: Examples
    recipe: Recipe
    left_out: Sequence[str]
    """A line for each take that could not be used."""

    @classmethod
    def prepare(
        cls,
        options: TrainingOptions,
        tell_left_out: Callable[[str], None],
        protocol: str = "",
        classifiers: Sequence[str] = (),
    ) -> Self:
        """Load the corpora, and choose the recipe. With no `classifiers`, the usual ones."""
        if unknown := set(classifiers) - set(CLASSIFIERS):
            raise ChoiceError(
                f"There is no classifier '{unknown.pop()}'. Choose from: {', '.join(CLASSIFIERS)}."
            )
        if classifiers and protocol == "teaching":
            raise ChoiceError("Teaching is measured with all classifiers. Leave out --members.")
        base, loaded = (
            load_model(options.base),
            load_corpora(options.corpora, options.tracker, options.fps),
        )
        for line in loaded.unreadable:
            tell_left_out(line)
        # One speaker's takes are too few for a whole network.
        suits_tuning = is_enough_to_tune(loaded.takes) and protocol != "speaker-dependent"
        is_automatic = options.network == "auto" and suits_tuning and has_pytorch()
        tunes_networks = options.network == "scratch" or is_automatic
        # Tuning takes far longer than any variants, and one speaker's model needs all of theirs.
        varies_all = tunes_networks or protocol == "speaker-dependent"
        examples = Examples.of(loaded.takes, options.seed, varies_all)
        talk = load_talk(options.talk, cache_folder([]) / "tracking") if options.talk else Talk()
        recipe = Recipe(
            base.backbone,
            tuple(dict.fromkeys(classifiers)) or usual_classifiers(examples.labels, talk),
            tunes_networks=tunes_networks,
            seed=options.seed,
            epochs=options.epochs or EPOCHS,
            paper_epochs=options.epochs or PAPER_EPOCHS,
            talk=talk,
        )
        return cls(options, base, examples, recipe, loaded.unreadable)

    def work_folder(self, purpose: str) -> AbstractContextManager[Path]:
        """For the fits. It is kept for the next run if the block fails."""
        cache = cache_folder(self.options.corpora)
        return resumable_folder(work_folder(cache, self.examples, self.recipe, purpose))

    def train(self, work: Path, paper_cnn: bool = False) -> tuple[Model, Evaluation]:
        protocol, parts = calibration_splits(self.examples)
        model, results = train_model(self.examples, parts, self.recipe, work, paper_cnn)
        setting = self._setting(protocol, self.recipe, self._leak)
        return model, evaluate_splits(self.examples, results, setting)

    def evaluate(self, protocol: str, train_takes: int, work: Path) -> Evaluation:
        """No network is tested on speakers whom it was trained on."""
        recipe, note = self._without_leak()
        setting, takes = self._setting(PROTOCOLS[protocol], recipe, note), self.examples.takes
        if protocol == "teaching":
            if note:
                raise ChoiceError(f"Teaching is measured with the networks. {note}")
            return evaluate_teaching(
                self.examples, self._models_to_teach(work), train_takes, setting
            )
        parts = {
            "folds": lambda: splits.speaker_folds(takes),
            "speaker-out": lambda: splits.leave_one_speaker_out(takes),
            "speaker-dependent": lambda: splits.speaker_dependent(takes),
            "random": lambda: splits.random_split(takes, recipe.seed),
            "later-takes": lambda: splits.later_takes(takes, train_takes),
        }[protocol]()
        return evaluate_splits(
            self.examples, fit_splits(self.examples, parts, recipe, work), setting
        )

    def _models_to_teach(self, work: Path) -> list[tuple[Model, Array]]:
        """One for each speaker fold if networks are tuned; otherwise the base model for all."""
        takes = self.examples.takes
        if not self.recipe.tunes_networks:
            return [(self.base, np.ones(len(takes), bool))]
        results = fit_splits(self.examples, splits.speaker_folds(takes), self.recipe, work)
        return [(model, result.split.test) for result, model in held_out_models(results)]

    @property
    def _leak(self) -> str:
        """Why the networks' figures would flatter them, if they would."""
        takes, recipe = self.examples.takes, self.recipe
        if not any(CLASSIFIERS[name].uses_networks for name in recipe.classifiers):
            return ""
        known, which = recipe.base, "The base model's networks were"
        if recipe.tunes_networks:
            known = replace(known, speakers=read_facts(bundled_pretrained()).speakers)
            which = "The pretrained network was"
        seen = sorted({t.speaker for t in takes if known.has_seen(t.speaker, t.label)})
        return f"{which} trained on {', '.join(seen)}, so it is no fair test." if seen else ""

    def _without_leak(self) -> tuple[Recipe, str]:
        """The recipe, and a note on what it had to leave out."""
        if not self._leak:
            return self.recipe, ""
        remedy = " Use --network scratch, or a --base that has not seen them."
        remedy = "" if self.recipe.tunes_networks else remedy
        fair = tuple(
            name for name in self.recipe.classifiers if not CLASSIFIERS[name].uses_networks
        )
        if not fair:
            raise ChoiceError(f"{self._leak}{remedy}")
        return replace(
            self.recipe, classifiers=fair
        ), f"{self._leak} The networks are left out.{remedy}"

    def _setting(self, protocol: str, recipe: Recipe, note: str) -> EvaluationContext:
        base = Path(self.options.base).resolve().name if self.options.base else "the bundled model"
        networks = "tuned on the corpus" if recipe.tunes_networks else f"of {base}"
        return EvaluationContext(
            corpus=", ".join(path.resolve().name for path in self.options.corpora),
            protocol=protocol,
            model=f"{', '.join(recipe.classifiers)}; networks {networks}",
            notes=[note] if note else [],
            unreadable=list(self.left_out),
        )
