"""The view of each mode of this page."""

from PySide6.QtWidgets import QWidget

from lipread.gui.bridge import Views
from lipread.gui.record.page import RecordPage
from lipread.session.modes.recording import RecordingMode
from lipread.session.session import Session

VIEWS: Views = {RecordingMode: RecordPage}


def open_page(session: Session, parent: QWidget) -> None:
    if not isinstance(session.mode, RecordingMode):
        session.enter(RecordingMode(session))
