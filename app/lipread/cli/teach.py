"""`lipread teach`: adds lessons to a profile from a folder of takes."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click

from lipread.cli import options
from lipread.plurals import counted


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--profile", required=True, metavar="P", help="A name or folder; made if it is new.")
@click.option("--speaker", help="Whose takes to learn, if FOLDER is a corpus.")
@options.model
@options.tracker
@options.fps
def teach(
    folder: Path, profile: str, speaker: str | None, model: str | None, tracker: str, fps: float
) -> None:
    """Learn from FOLDER/<label>/<any name>.mp4. In a label, _ is a space."""
    from lipread import Profiles, load_model
    from lipread.teaching.from_files import FolderLessons

    takes = FolderLessons(folder, speaker, load_model(model), tracker, fps)
    if not takes:
        _warn("Left out", takes.left_out)
        raise click.ClickException(f"{folder}: no take could be learned.")
    _warn("Passed over", Profiles().scan()[1])
    learner = Profiles().open(profile, create=True)
    _warn("Passed over", learner.faults())
    added = takes.add_to(learner)
    _warn("Left out", takes.left_out)
    lessons = learner.lessons()
    commands = {lesson.label for lesson in lessons if lesson.label}
    total = f"{counted(len(lessons), 'take')} of {counted(len(commands), 'command')}"
    click.echo(f"Added {counted(len(added), 'take')}. “{learner.name}” has {total}.")
    if takes.displaced:
        click.echo(f"{counted(len(takes.displaced), 'older take')} gave way to them.")
    sys.exit(bool(takes.left_out))


def _warn(heading: str, faults: Iterable[object]) -> None:
    for fault in faults:
        click.echo(f"{heading}: {fault}", err=True)
