"""The pages that have a mode of their own, in the side bar's order."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from lipread.gui.bridge import Views
from lipread.gui.event import views as event
from lipread.gui.record import views as record
from lipread.gui.speak import views as speak
from lipread.gui.teach import views as teach
from lipread.session.session import Session


class Page(NamedTuple):
    name: str
    icon: str
    open: Callable[[Session, QWidget], None]
    views: Views


PAGES = (
    Page("Teach", "graduation-cap", teach.open_page, teach.VIEWS),
    Page("Speak", "volume-2", speak.open_page, speak.VIEWS),
    Page("Event", "party-popper", event.open_page, event.VIEWS),
    Page("Record", "video", record.open_page, record.VIEWS),
)
