"""The view of each mode of this page."""

from lipread.gui.bridge import Views
from lipread.gui.record.page import RecordPage
from lipread.session.modes.recording import RecordingMode

VIEWS: Views = {RecordingMode: RecordPage}
