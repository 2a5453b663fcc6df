"""The view of each mode of this page."""

from lipread.gui.bridge import Views
from lipread.gui.teach.dialog import TeachDialog
from lipread.session.modes.teaching import TeachingMode

VIEWS: Views = {TeachingMode: TeachDialog}
