"""The switch for actions, and the small view that stays on top while another program is used."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QPushButton, QWidget

from lipread.gui.actions.bindings_dialog import ActionsDialog
from lipread.gui.actions.focus import FocusWatch
from lipread.gui.bridge import SessionBridge
from lipread.gui.widgets.controls import button, keeps_space_free, label
from lipread.gui.widgets.layouts import column, row
from lipread.gui.widgets.messages import showing_errors
from lipread.gui.widgets.video_view import VideoView
from lipread.session.modes.mode import Mode

_SWITCH_TEXTS = {False: "Actions are off: switch &on", True: "Actions are ON: pause (&O)"}


class MiniView(QWidget):
    """It never takes the focus, which must stay with the program that gets the keys."""

    hidden = Signal()
    """It was closed or minimised."""

    def __init__(self, bridge: SessionBridge, switch: QPushButton) -> None:
        kind = Qt.WindowType
        super().__init__(None, kind.WindowStaysOnTopHint | kind.WindowDoesNotAcceptFocus)
        self.setWindowTitle("Lipread (small view)")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.video, self.line = VideoView(bridge), label(scale=0.9)
        self.video.lips_only = True
        self.pause = button("", switch.click)
        self.setLayout(column(self.video, self.line, self.pause))
        self.resize(280, 260)

    def hideEvent(self, event: QHideEvent) -> None:
        self.hidden.emit()


class ActionsBar(QWidget):
    def __init__(self, bridge: SessionBridge) -> None:
        super().__init__()
        self._session, self._mode = bridge.session, bridge.session.reading_mode
        self._focus = FocusWatch(self)
        self._mode.lipread_has_focus = self._focus.lipread_has_focus
        self.switch = keeps_space_free(QPushButton())
        self.switch.setCheckable(True)
        self.switch.clicked.connect(self._switch)
        self.mini = MiniView(bridge, self.switch)
        self.mini.hidden.connect(self.pause)  # actions are never on unseen
        self.edit, small = button("&Keys…", self._edit), button("S&mall view", self.mini.showNormal)
        layout = row(self.switch, self.edit, small)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self._refresh(self._mode)
        bridge.notice.connect(self.mini.line.setText)
        bridge.mode_changed.connect(self._refresh)
        bridge.mode_entered.connect(self._hide_from_visitors)

    def pause(self) -> None:
        if self._mode.actions_are_on:
            self._mode.switch_actions(False)

    def shut_down(self) -> None:
        self.mini.close()
        self._focus.close()

    def _switch(self) -> None:
        with showing_errors(self):
            self._mode.switch_actions(self.switch.isChecked())
        if self._mode.actions_are_on:
            self.mini.showNormal()

    def _refresh(self, mode: Mode) -> None:
        if mode is self._mode:
            on = self._mode.actions_are_on
            self.switch.setChecked(on)
            self.switch.setText(_SWITCH_TEXTS[on])
            self.mini.pause.setText("Pause actions" if on else "Switch actions on")
            self.mini.line.setText("Actions are on." if on else "Actions are off.")

    def _hide_from_visitors(self, mode: Mode) -> None:
        if mode.is_public:
            self.mini.hide()

    def _edit(self) -> None:
        if reader := self._session.reader:
            self.pause()
            ActionsDialog(self._session, reader.labels, self).open()
