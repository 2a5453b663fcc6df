"""Shows how a command looks on the lips."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from lipread.capture.frame import Frame
from lipread.capture.synthetic import load_synthetic_face, widened
from lipread.gui.widgets.video_view import VideoView


class SyntheticSpeakerView(VideoView):
    """The synthetic speaker, saying one command over and over."""

    _CYCLE, _LEAD = 2.4, 0.6  # seconds from one saying to the next, and of rest before each
    _FRAME_INTERVAL = 40  # milliseconds: 25 fps
    _NARROWEST = 0.6  # of its height: a narrower picture would cut into the cheeks

    def __init__(self) -> None:
        super().__init__()
        self.badge = "Synthetic speaker"
        self._command, self._began = "", 0.0
        self._timer = QTimer(self, interval=self._FRAME_INTERVAL)
        self._timer.timeout.connect(self._advance)

    def say(self, command: str | None) -> bool:
        """Whether it can: it knows only the built-in commands."""
        if command is None or command not in load_synthetic_face().sayings:
            return False
        if command != self._command:
            self._command, self._began = command, time.monotonic()
        return True

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _advance(self) -> None:
        if not self._command:
            return
        moment = (time.monotonic() - self._began) % self._CYCLE - self._LEAD
        face = load_synthetic_face().saying(self._command, moment)
        side = len(face)
        width = max(side * self.width() // self.height(), round(side * self._NARROWEST))
        margin = max(side - width, 0) // 2
        picture = widened(face, (max(width, side), side))
        self.show_frame(Frame(moment, picture[:, margin : margin + width]))
