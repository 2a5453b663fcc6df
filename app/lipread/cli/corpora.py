"""`lipread record` and `lipread export`"""

import sys
from pathlib import Path

import click

from lipread.cli.window import open_window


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
def export(corpus: Path, target: Path, layout: str) -> None:
    """Export a recorded CORPUS to the empty folder TARGET, with a CSV index."""
    from lipread.corpus.export import export as export_corpus
    from lipread.corpus.recorded import RecordedCorpus

    count, faults = export_corpus(RecordedCorpus(corpus), target, layout)
    for fault in faults:
        click.echo(f"Left out: {fault}", err=True)
    click.echo(f"Exported {count} takes to {target}.")
    sys.exit(bool(faults))
