"""`lipread record` and `lipread export`"""

import sys
from math import ceil
from pathlib import Path
from typing import Any

import click

from lipread.cli.window import open_window

_PROGRESS_LINES = 20  # in a whole export: enough for a smooth bar, and few for a terminal


@click.command()
@click.argument("corpus", required=False, default="", type=click.Path(file_okay=False))
def record(corpus: str) -> None:
    """Record a corpus, or go on with one, in the folder CORPUS."""
    open_window(lambda window: window.record(corpus))


@click.command()
@click.argument("corpus", type=click.Path(path_type=Path))
@click.argument("target", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--layout",
    type=click.Choice(["miracl", "mouths"]),
    default="miracl",
    show_default=True,
    help="Folders of frames as in MIRACL-VC1, or 100x80 mouth clips of 30 frames.",
)
@click.option("--sound", is_flag=True, help="Add each take's sound, as WAV.")
@click.option("--landmarks", is_flag=True, help="Add each take's face points, as CSV.")
@click.option("--data-sheet", is_flag=True, help="Add a table of speakers, counts and consent.")
def export(corpus: Path, target: Path, **contents: Any) -> None:
    """Export a recorded CORPUS to the empty folder TARGET, with a CSV index."""
    from lipread.corpus.export import ExportOptions
    from lipread.corpus.export import export as export_corpus
    from lipread.corpus.recorded import RecordedCorpus

    recorded = RecordedCorpus(corpus)
    count, faults = export_corpus(recorded, target, ExportOptions(**contents), _report_progress)
    for fault in faults:
        click.echo(f"Left out: {fault}", err=True)
    click.echo(f"Exported {count} {'take' if count == 1 else 'takes'} to {target}.")
    rejected = sum(take.is_rejected for who in recorded.speakers for take in recorded.takes_of(who))
    if rejected:
        click.echo(f"Rejected in review, and so not exported: {rejected}.")
    sys.exit(bool(faults))


def _report_progress(done: int, total: int) -> None:
    if done % ceil(total / _PROGRESS_LINES) == 0:
        click.echo(f"Writing take {done} of {total}", err=True)
