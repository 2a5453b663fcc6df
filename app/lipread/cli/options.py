"""Options that several commands share, and the exit status that each kind of fault gets."""

import math
from typing import TYPE_CHECKING, Any

import click

from lipread.errors import ChoiceError, LipreadError

if TYPE_CHECKING:
    from lipread.session.settings import Settings


class ErrorReportingGroup(click.Group):
    """Turns Lipread's errors into one-line messages: status 2 for a wrong call, 1 for the rest."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ChoiceError as error:
            raise click.UsageError(str(error)) from error
        except (LipreadError, ImportError) as error:
            if _began_as_interrupt(error):
                raise click.Abort from error
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if error.filename is None and isinstance(error, BrokenPipeError):
                raise  # click ends quietly when the reader of our output has left
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from error


def _began_as_interrupt(error: BaseException | None) -> bool:
    """A native library that Ctrl+C stops while it loads raises an error of its own instead."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__
    return error is not None


class Number(click.FloatRange):
    """A range that also refuses NaN, which click lets through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail("it is not a number.", param, ctx)
        return number


model = click.option("--model", metavar="DIR", help="A model folder made by `lipread train`.")
tracker = click.option(
    "--tracker",
    type=click.Choice(["mediapipe", "dlib"]),
    default="mediapipe",
    show_default=True,
    help="What finds the lips.",
)
fps = click.option(
    "--fps",
    type=Number(1, 1000),
    default=15,
    show_default=True,
    help="The frame rate of folders of frames.",
)


def stored_settings() -> Settings:
    """The window's. If the defaults have to serve, standard error says why."""
    from lipread.session.settings import load_settings

    settings, fault = load_settings()
    if fault:
        click.echo(fault, err=True)
    return settings
