"""`lipread train` and `lipread evaluate`"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from lipread.cli import options
from lipread.training.evaluation.protocols import PROTOCOLS


def _fitting_options(command: Callable[..., None]) -> Callable[..., None]:
    shared = (
        click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...", type=Path),
        click.option(
            "--network",
            type=click.Choice(["auto", "head", "scratch"]),
            default="auto",
            help="Fit heads on the base model's networks, or train whole networks with PyTorch. "
            "By default, the second for 1,000 takes of 8 speakers if PyTorch is there.",
        ),
        click.option("--base", metavar="DIR", help="The model to borrow from, if not the bundled."),
        click.option("--talk", metavar="DIR", type=Path, help="A data folder with running speech."),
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
    from lipread.recognition.model_files import MODEL_FILES, save_model
    from lipread.training.evaluation.report import REPORT_FILES, summary, write_report
    from lipread.training.job import TrainingJob, TrainingOptions
    from lipread.training.recipe import require_pytorch

    if paper_cnn:
        require_pytorch()
    # The fits outlast the output folder, so that they are kept if it cannot be put in place.
    with ExitStack() as fits, _output(out, (*MODEL_FILES, *REPORT_FILES), overwrite) as draft:
        job = TrainingJob.prepare(TrainingOptions(**fitting), _tell_left_out)
        model, evaluation = job.train(fits.enter_context(job.work_folder("train")), paper_cnn)
        write_report(evaluation, draft)
        save_model(model, draft)
    click.echo(f"{summary(evaluation)}\nThe model is in {out}.")


@click.command()
@_fitting_options
@click.option("--protocol", type=click.Choice(PROTOCOLS), default="folds", show_default=True)
@click.option(
    "--members",
    default="",
    help="Classifiers with commas between, such as sif,mip,lbp or paper-cnn.",
)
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
    from lipread.training.job import TrainingJob, TrainingOptions

    chosen = members.replace(",", " ").split()
    with ExitStack() as fits, _output(out, REPORT_FILES, overwrite) as draft:
        job = TrainingJob.prepare(TrainingOptions(**fitting), _tell_left_out, protocol, chosen)
        figures = job.evaluate(protocol, train_takes, fits.enter_context(job.work_folder(protocol)))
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


def _tell_left_out(line: str) -> None:
    click.echo(f"Left out: {line}", err=True)
