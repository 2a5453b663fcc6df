"""The view of each mode of this page."""

from lipread.gui.bridge import Views
from lipread.gui.event.screen import EventScreen
from lipread.session.modes.event import EventMode

VIEWS: Views = {EventMode: EventScreen}
