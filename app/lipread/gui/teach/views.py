"""The Teach page's view, and the ways into it."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from lipread.gui.bridge import Views
from lipread.gui.teach.page import TeachPage
from lipread.session.modes.teaching import TeachingMode
from lipread.session.session import Session

VIEWS: Views = {TeachingMode: TeachPage}


def open_page(session: Session, parent: QWidget) -> None:
    session.enter(TeachingMode(session))


def teach_commands(
    session: Session, labels: Sequence[str], then: Callable[[], None] | None = None
) -> None:
    """Ask for takes of these at once. Afterwards call `then`, or by default go back to reading."""
    _visit(session, then).begin(labels)


def refresh_profile(session: Session) -> None:
    """Ask for a few takes of the commands that miss most, and go back to reading."""
    _visit(session).refresh()


def control_slides(session: Session) -> None:
    """Ask for whatever presenting still needs, and go back to reading with actions on."""
    _visit(session).control_slides()


def _visit(session: Session, then: Callable[[], None] | None = None) -> TeachingMode:
    mode: TeachingMode = TeachingMode(session, then or (lambda: mode.leave()))
    session.enter(mode)
    return mode
