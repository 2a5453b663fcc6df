"""The switch for actions, and the small view that stays on top while another program is used."""

import time

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QPushButton, QWidget

from lipread.actions.dispatch import Actions
from lipread.capture.camera import Camera
from lipread.errors import LipreadError
from lipread.gui.actions.bindings_dialog import ActionsDialog
from lipread.gui.actions.focus import FocusWatch
from lipread.gui.bridge import PipelineBridge
from lipread.gui.widgets.parts import button, column, keeps_space_free, label, row, tell
from lipread.gui.widgets.video_view import VideoView
from lipread.recognition.reading import Reading
from lipread.session.settings import Settings
from lipread.tracking.status import State, Status

_SWITCH_TEXTS = {False: "Actions are off: switch &on", True: "Actions are ON: pause (&O)"}


class MiniView(QWidget):
    """It never takes the focus, which must stay with the program that gets the keys."""

    hidden = Signal()
    """It was closed or minimised."""

    def __init__(self, bridge: PipelineBridge, switch: QPushButton) -> None:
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
    changed = Signal()
    notice = Signal(str)

    def __init__(self, settings: Settings, bridge: PipelineBridge) -> None:
        super().__init__()
        self._settings, self._bridge = settings, bridge
        self._actions: Actions | None = None
        self._focus = FocusWatch(self)
        self.switch = keeps_space_free(QPushButton())
        self.switch.setCheckable(True)
        self.switch.toggled.connect(self._switch)
        self.mini = MiniView(bridge, self.switch)
        self.mini.hidden.connect(self.pause)  # actions are never on unseen
        self.notice.connect(self.mini.line.setText)
        self.edit, small = button("&Keys…", self._edit), button("S&mall view", self.show_mini)
        layout = row(self.switch, self.edit, small)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self._switch(False)
        bridge.status.connect(self._note_status)

    def pause(self) -> None:
        self.switch.setChecked(False)

    def show_mini(self) -> None:
        self.mini.video.mirror = self._settings.mirror
        self.mini.showNormal()

    def shut_down(self) -> None:
        self.mini.close()
        self._focus.close()

    def consider(self, reading: Reading) -> None:
        camera = self._bridge.source
        if self._actions and reading.final and isinstance(camera, Camera):
            has_focus, now = self._focus.lipread_has_focus(), time.perf_counter() - camera.epoch
            try:
                self.notice.emit(self._actions.consider(reading, now, has_focus))
            except LipreadError as error:
                self.notice.emit(str(error))

    def _note_status(self, status: Status) -> None:
        if self._actions and status.state is State.OPENING:
            self._actions.reset()

    def _switch(self, on: bool) -> None:
        if self._actions:
            self._actions.close()
        self._actions = None
        if on:
            try:
                self._actions = Actions(self._settings.bindings, self._settings.wake_command)
            except LipreadError as error:
                self.pause()
                tell(self, str(error))
                return
            self.show_mini()
        self.switch.setText(_SWITCH_TEXTS[on])
        self.mini.pause.setText("Pause actions" if on else "Switch actions on")
        self.mini.line.setText("Actions are on." if on else "Actions are off.")

    def _edit(self) -> None:
        if self._bridge.reader:
            self.pause()
            dialog = ActionsDialog(self._settings, self._bridge.reader.labels, self)
            dialog.accepted.connect(self.changed)
            dialog.open()
