"""The view of each mode of this page."""

from PySide6.QtWidgets import QWidget

from lipread.gui.bridge import Views
from lipread.gui.speak.screen import SpeakScreen
from lipread.session.modes.speak import SpeakMode
from lipread.session.session import Session

VIEWS: Views = {SpeakMode: SpeakScreen}


def open_page(session: Session, parent: QWidget) -> None:
    session.enter(SpeakMode(session))
