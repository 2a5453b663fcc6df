"""The commands that open the window."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from lipread.cli import options

if TYPE_CHECKING:
    from lipread.gui.window import Window


@click.group(cls=options.ErrorReportingGroup, invoke_without_command=True)
@click.option("--source", metavar="camera:N|PATH", help="Read this, not the usual camera.")
@click.option("--kiosk", is_flag=True, help="Event mode: full screen and unattended. Esc leaves.")
@options.tracker
@click.version_option(package_name="lipread")
@click.pass_context
def lipread(context: click.Context, source: str | None, kiosk: bool, tracker: str) -> None:
    """Reads lips from a webcam, offline. With no command, opens the window."""
    if name := context.invoked_subcommand:
        if source or kiosk or tracker != "mediapipe":
            raise click.UsageError(f"Those options are the window's. Put `{name}` first.")
        return
    if not has_display() and not (source or kiosk):
        _print_demo()
        return

    def begin(window: Window) -> None:
        from lipread.capture.sources import open_source

        if source or kiosk:
            window.session.play(open_source(source or window.session.settings.camera))
        else:
            window.start()
        if kiosk:
            window.start_event()

    open_window(begin, tracker)


@lipread.command()
def demo() -> None:
    """Watch a synthetic speaker being read. Needs no camera."""
    if has_display():
        open_window(lambda window: window.demo())
    else:
        _print_demo()


def has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(map(os.environ.get, names))


def open_window(begin: Callable[[Window], None], tracker: str = "mediapipe") -> None:
    from lipread.cli.doctor import check_window

    if not has_display():
        raise click.ClickException("There is no display for a window. `lipread read` needs none.")
    # Qt would abort the process with no word on how to mend it.
    if (finding := check_window()).remedy:
        raise click.ClickException(f"{finding.fact} {finding.remedy}")
    from lipread.gui.launch import launch

    sys.exit(launch(begin, tracker))


def _print_demo() -> None:
    from lipread.capture.synthetic import SyntheticSpeaker
    from lipread.cli.read import as_line
    from lipread.recognition.recogniser import Recogniser

    click.echo("There is no display, so here is the demo's transcript.")
    click.echo("The speaker is synthetic; the reading is real.\n")
    speaker = SyntheticSpeaker()
    for reading in Recogniser().read(speaker):
        said = [command for start, command in speaker.cues if start < reading.utterance.end][-1:]
        click.echo(f"{as_line(reading):48} said: {''.join(said)}")
