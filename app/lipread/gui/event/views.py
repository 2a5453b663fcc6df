"""The view of each mode of this page."""

from PySide6.QtWidgets import QWidget

from lipread.gui.bridge import Views
from lipread.gui.event.screen import EventScreen
from lipread.gui.event.setup_page import EventSetupPage
from lipread.session.modes.event import EventMode, EventSetupMode
from lipread.session.session import Session

VIEWS: Views = {EventSetupMode: EventSetupPage, EventMode: EventScreen}


def open_page(session: Session, parent: QWidget) -> None:
    if not isinstance(session.mode, EventSetupMode):
        session.enter(EventSetupMode(session))
