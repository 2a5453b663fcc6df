"""The strip that stays on top of other programs while actions are on."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QCloseEvent, QHideEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lipread.gui.bridge import SessionBridge
from lipread.gui.widgets.controls import button, label, set_tone
from lipread.gui.widgets.layouts import card, column, row
from lipread.gui.widgets.video_view import VideoView

_SIZE, _LIPS_SIZE = (380, 104), (112, 80)  # points
_SCREEN_MARGIN = 16  # points


class MiniView(QWidget):
    """It never takes the focus, which must stay with the program that gets the keys."""

    dismissed = Signal()
    """The user has closed or minimised it."""

    def __init__(self, bridge: SessionBridge, pause: Callable[[], None]) -> None:
        kind = Qt.WindowType
        super().__init__(None, kind.WindowStaysOnTopHint | kind.WindowDoesNotAcceptFocus)
        self.setWindowTitle("Lipread (small view)")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._is_placed = False
        self.video = VideoView(bridge)
        self.video.lips_only = True
        self.video.setFixedSize(*_LIPS_SIZE)
        self._state, self.line = label(bold=True, wrap=False), label()
        self.line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.pause = button("", pause)
        heading = row(self._state, self.pause)
        heading.setStretchFactor(self._state, 1)
        words = column(heading, self.line)
        words.setStretchFactor(self.line, 1)
        layout = column(card(row(self.video, words), "alert", margin=8))
        layout.setContentsMargins(2, 2, 2, 2)
        self.setLayout(layout)
        self.resize(*_SIZE)
        bridge.notice.connect(self._show_notice)

    def show_state(self, actions_are_on: bool) -> None:
        self._state.setText("Actions are on" if actions_are_on else "Actions are paused")
        set_tone(self._state, "warning" if actions_are_on else "muted")
        self.pause.setText("Pause" if actions_are_on else "Resume")
        self.line.setText("Mouth a command." if actions_are_on else "No keys are sent.")

    def _show_notice(self, text: str) -> None:
        self.line.setText(text or "Nothing sent.")

    def show_beside(self, window: QWidget) -> None:
        """At first in the corner that covers least of the window; then where the user left it."""
        if not self._is_placed:
            self._is_placed = True
            self.setGeometry(self._clearest_corner(window))
        self.showNormal()

    def _clearest_corner(self, window: QWidget) -> QRect:
        """The bottom right wins a tie: slides and documents begin at the top left."""

        def overlap(place: QRect) -> int:
            shared = place & window.frameGeometry()
            return shared.width() * shared.height()

        area, inset = window.screen().availableGeometry(), _SCREEN_MARGIN
        lefts = area.right() - self.width() - inset, area.left() + inset
        tops = area.bottom() - self.height() - inset, area.top() + 3 * inset  # below a title bar
        return min((QRect(QPoint(x, y), self.size()) for y in tops for x in lefts), key=overlap)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.dismissed.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        if event.spontaneous():
            self.dismissed.emit()
