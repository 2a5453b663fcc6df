"""`lipread train` and `lipread evaluate`"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lipread.cli import options
from lipread.errors import ChoiceError

if TYPE_CHECKING:
    from lipread.arrays import Array
    from lipread.recognition.model import Model
    from lipread.training.data.examples import Examples
    from lipread.training.evaluation.figures import Evaluation
    from lipread.training.fitting import Recipe

_MEMBERS = ("cnn", "sif", "mip", "lbp")
_PROTOCOLS = {
    "folds": "speaker folds (unseen speakers)",
    "speaker-out": "leave one speaker out (unseen speakers)",
    "speaker-dependent": "speaker-dependent (leave one take out)",
    "random": "random 85/15 split (speakers seen in training)",
    "later-takes": "first takes train, later takes test (speakers seen in training)",
    "teaching": "after teaching (speakers unseen by the encoder)",
}


def _fitting_options(command: Callable[..., None]) -> Callable[..., None]:
    shared = (
        click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...", type=Path),
        click.option(
            "--network",
            type=click.Choice(["auto", "head", "scratch"]),
            default="auto",
            help="Fit a head on the base model's encoder, or train a whole network with PyTorch. "
            "By default, the second for 1,000 takes of 8 speakers if PyTorch is there.",
        ),
        click.option("--base", metavar="DIR", help="The model to borrow from, if not the bundled."),
        click.option("--epochs", type=click.IntRange(1), help="Of each network that is trained."),
        click.option("--seed", type=click.IntRange(0), default=0, show_default=True),
        click.option("--overwrite", is_flag=True, help="Replace the model or report in --out."),
        options.tracker,
        options.fps,
    )
    for decorator in reversed(shared):
        command = decorator(command)
    return command


@click.command()
@_fitting_options
@click.option("--out", default="lipread-model", show_default=True, type=Path, metavar="DIR")
@click.option("--paper-cnn", is_flag=True, help="Train the paper-cnn engine too.")
def train(out: Path, overwrite: bool, paper_cnn: bool, **fitting: Any) -> None:
    """Train a model that `--model` loads. If it is interrupted, run it again to resume."""
    from lipread.recognition.model import MODEL_FILES, save_model
    from lipread.training.evaluation.figures import evaluate as summarise
    from lipread.training.evaluation.report import REPORT_FILES, summary, write_report
    from lipread.training.fitting import require_pytorch
    from lipread.training.train import calibration_splits, train_model

    if paper_cnn:
        require_pytorch()
    # The fits outlast the output folder, so that they are kept if it cannot be put in place.
    with ExitStack() as fits, _output(out, (*MODEL_FILES, *REPORT_FILES), overwrite) as draft:
        job = _Job.prepare(_MEMBERS, **fitting)
        work = fits.enter_context(job.work_folder("train"))
        protocol, splits = calibration_splits(job.examples)
        model, results = train_model(job.examples, splits, job.recipe, work, paper_cnn)
        notes = [job.leak] if job.leak else []
        evaluation = summarise(job.examples, results, protocol, notes, job.unreadable)
        write_report(evaluation, draft)
        save_model(model, draft)
    click.echo(f"{summary(evaluation)}\nThe model is in {out}.")


@click.command()
@_fitting_options
@click.option("--protocol", type=click.Choice(_PROTOCOLS), default="folds", show_default=True)
@click.option("--members", default=",".join(_MEMBERS), show_default=True, help="Or paper-cnn.")
@click.option(
    "--train-takes",
    type=click.IntRange(1),
    default=3,
    show_default=True,
    help="How many takes train, for later-takes and teaching.",
)
@click.option("--out", default="lipread-evaluation", show_default=True, type=Path, metavar="DIR")
def evaluate(
    protocol: str, members: str, train_takes: int, out: Path, overwrite: bool, **fitting: Any
) -> None:
    """Train and test under a protocol, and write JSON and an HTML report."""
    from lipread.training.evaluation.report import PAGE, REPORT_FILES, summary, write_report

    chosen = tuple(dict.fromkeys(name.strip() for name in members.split(",")))
    if unknown := set(chosen) - {*_MEMBERS, "paper-cnn"}:
        raise ChoiceError(f"There is no member '{unknown.pop()}'.")
    if protocol == "speaker-dependent" and fitting["network"] == "auto":
        fitting["network"] = "head"  # one speaker's takes are too few for a whole network
    with ExitStack() as fits, _output(out, REPORT_FILES, overwrite) as draft:
        job = _Job.prepare(chosen, **fitting).without_leak()
        work = fits.enter_context(job.work_folder(protocol))
        figures = _measure(job, protocol, train_takes, fitting["base"], work)
        write_report(figures, draft)
    click.echo(f"{summary(figures)}\nThe report is {out / PAGE}.")


@contextmanager
def _output(out: Path, names: Sequence[str], overwrite: bool) -> Iterator[Path]:
    from lipread.storage import FolderInUseError, new_folder

    try:
        with new_folder(out, names, overwrite) as draft:
            yield draft
    except FolderInUseError as error:
        raise FolderInUseError(f"{error} Choose another --out, or add --overwrite.") from error


def _measure(
    job: _Job, protocol: str, train_takes: int, base: str | None, work: Path
) -> Evaluation:
    from lipread.training.data import splits
    from lipread.training.evaluation import figures as evaluation
    from lipread.training.fitting import fit_splits

    takes, name = job.examples.takes, _PROTOCOLS[protocol]
    if protocol == "teaching":
        models = _models_to_teach(job, base, work)
        return evaluation.evaluate_teaching(job.examples, models, train_takes, name, job.unreadable)
    parts = {
        "folds": lambda: splits.speaker_folds(takes),
        "speaker-out": lambda: splits.leave_one_speaker_out(takes),
        "speaker-dependent": lambda: splits.speaker_dependent(takes),
        "random": lambda: splits.random_split(takes, job.recipe.seed),
        "later-takes": lambda: splits.later_takes(takes, train_takes),
    }[protocol]()
    results = fit_splits(job.examples, parts, job.recipe, work)
    return evaluation.evaluate(job.examples, results, name, job.notes, job.unreadable)


def _models_to_teach(job: _Job, base: str | None, work: Path) -> list[tuple[Model, Array]]:
    """One for each speaker fold if networks are trained; otherwise the base model for all."""
    import numpy as np

    from lipread.recognition.model import load_model
    from lipread.training.data.splits import speaker_folds
    from lipread.training.fitting import fit_splits
    from lipread.training.train import held_out_models

    if not set(_MEMBERS) <= set(job.recipe.members):
        raise ChoiceError(f"Teaching is measured with all four members. {' '.join(job.notes)}")
    if not job.recipe.from_scratch:
        return [(load_model(base), np.ones(len(job.examples.takes), bool))]
    results = fit_splits(job.examples, speaker_folds(job.examples.takes), job.recipe, work)
    return [(model, result.split.test) for result, model in held_out_models(results)]


@dataclass(frozen=True)
class _Job:
    examples: Examples
    recipe: Recipe
    cache: Path
    unreadable: list[str]
    notes: tuple[str, ...] = ()

    @classmethod
    def prepare(
        cls,
        members: tuple[str, ...],
        corpora: Sequence[Path],
        network: str,
        base: str | None,
        epochs: int | None,
        seed: int,
        tracker: str,
        fps: float,
    ) -> _Job:
        from lipread.corpus.loading import cache_folder, load_corpora
        from lipread.recognition.model import load_model
        from lipread.training.data.examples import Examples
        from lipread.training.fitting import EPOCHS, PAPER_EPOCHS, Recipe, suits_scratch

        features = load_model(base).members.features
        loaded = load_corpora(corpora, tracker, fps)
        options.list_unreadable(loaded)
        scratch = network == "scratch" or (network == "auto" and suits_scratch(loaded.takes))
        recipe = Recipe(features, scratch, members, seed, epochs or EPOCHS, epochs or PAPER_EPOCHS)
        return cls(
            Examples.of(loaded.takes, seed), recipe, cache_folder(corpora), loaded.unreadable
        )

    def work_folder(self, purpose: str) -> AbstractContextManager[Path]:
        from lipread.storage import resumable_folder
        from lipread.training.fitting import work_folder

        return resumable_folder(work_folder(self.cache, self.examples, self.recipe, purpose))

    @property
    def leak(self) -> str:
        """Why the CNN's figures would flatter it, if they would."""
        takes, base = self.examples.takes, self.recipe.base
        seen = sorted({take.speaker for take in takes if base.has_seen(take.speaker, take.label)})
        if self.recipe.from_scratch or "cnn" not in self.recipe.members or not seen:
            return ""
        return f"The base model's encoder was trained on {', '.join(seen)}, so it is no fair test."

    def without_leak(self) -> _Job:
        if not self.leak:
            return self
        remedy = "Use --network scratch, or a --base that has not seen them."
        members = tuple(name for name in self.recipe.members if name != "cnn")
        if not members:
            raise ChoiceError(f"{self.leak} {remedy}")
        note = f"{self.leak} The CNN is left out. {remedy}"
        return replace(self, recipe=replace(self.recipe, members=members), notes=(note,))
