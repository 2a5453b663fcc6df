"""The main page: the video with its caption, what can be said, and what was said."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QWidget

from lipread.capture.sources import open_source
from lipread.capture.synthetic import SyntheticSpeaker
from lipread.capture.video import SUFFIXES
from lipread.gui.actions.bar import ActionsBar
from lipread.gui.bridge import SessionBridge
from lipread.gui.read.command_list import CommandList
from lipread.gui.read.guess_bar import GuessBar
from lipread.gui.read.history_panel import HistoryPanel
from lipread.gui.read.how_it_reads import HowItReads
from lipread.gui.read.stage import Stage
from lipread.gui.read.teaching_offer import TeachingOffer
from lipread.gui.read.transport import JUMP, Transport
from lipread.gui.teach.profile_menu import ProfileMenu
from lipread.gui.theme import set_icon
from lipread.gui.widgets.camera_picker import SessionCameraPicker
from lipread.gui.widgets.controls import button, icon_button, is_space, label, quiet
from lipread.gui.widgets.layouts import PAGE_MARGIN, STRETCH, column, panel, row
from lipread.tracking.status import State

_NOTICE_DURATION = 3000  # milliseconds
_SIDE_WIDTH = 264  # points
_JUMPS: dict[int, int] = {Qt.Key.Key_Left: -JUMP, Qt.Key.Key_Right: JUMP}


class ReadPage(QWidget):
    def __init__(self, bridge: SessionBridge, choose_commands: Callable[[], None]) -> None:
        super().__init__()
        self._session = bridge.session
        self.cameras, self.profiles = SessionCameraPicker(bridge), ProfileMenu(bridge.session)
        self._to_camera = button("Back to the camera", self._session.play_camera, "video")
        self.actions_bar = ActionsBar(bridge)
        self.video, self.transport = Stage(bridge, self.pick_video), Transport(bridge)
        self.line = label(scale=1.2, bold=True)
        self._notice = QTimer(self, singleShot=True, interval=_NOTICE_DURATION)
        self._notice.timeout.connect(self._refresh_line)
        self.guess_bar, self.how_it_reads = GuessBar(bridge), HowItReads(bridge)
        self._how_switch = quiet("How it reads", self._toggle_how_it_reads)
        self._how_switch.setCheckable(True)
        set_icon(self._how_switch, "activity")
        self.commands, self.history = CommandList(bridge, choose_commands), HistoryPanel(bridge)
        self.offer = TeachingOffer(bridge)
        self._lay_out()
        self._show_settings()
        self._to_camera.hide()
        self.setFocusProxy(self.video)
        QShortcut("H", self, self._toggle_how_it_reads)
        bridge.status.connect(self._show_status)
        bridge.paused.connect(self._refresh_line)
        bridge.tracked.connect(self._refresh_line)
        bridge.notice.connect(self._show_notice)
        bridge.settings_changed.connect(self._show_settings)
        bridge.lessons_changed.connect(self.profiles.refresh)

    def _lay_out(self) -> None:
        controls = row(self.transport, self.line, self._how_switch)
        controls.setStretch(1, 1)
        controls.setSpacing(PAGE_MARGIN)
        main = column(
            self.video, self.transport.timeline, self.guess_bar, controls, self.how_it_reads
        )
        main.setStretch(0, 1)
        side = column(self.commands, self.history, self.offer)
        side.setStretch(0, 3)
        side.setStretch(1, 2)
        side_panel = panel(side)
        side_panel.setFixedWidth(_SIDE_WIDTH)
        body = row(main, side_panel)
        body.setSpacing(PAGE_MARGIN)
        main.setSpacing(PAGE_MARGIN // 2)
        layout = column(self._top_bar(), body)
        layout.setContentsMargins(*[PAGE_MARGIN] * 4)
        self.setLayout(layout)

    def _top_bar(self) -> QHBoxLayout:
        return row(
            self.cameras,
            self._to_camera,
            icon_button("Open a video", self.pick_video, "folder-open"),
            quiet("Demo", lambda: self._session.play(SyntheticSpeaker())),
            STRETCH,
            self.profiles,
            self.actions_bar,
        )

    def pick_video(self) -> None:
        kinds = f"Videos ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Open a video", "", kinds)
        if name:
            self._session.play(open_source(name))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """These keys are a video's. At a camera, Space goes on to the window, and marks speech."""
        session = self._session
        if session.is_live:
            event.ignore()
        elif is_space(event):
            self.transport.toggle()
        elif event.key() in _JUMPS:
            session.seek(session.position + _JUMPS[event.key()])
        else:
            event.ignore()

    def _toggle_how_it_reads(self) -> None:
        is_shown = self._session.settings.shows_how_it_reads
        self._session.change_settings(shows_how_it_reads=not is_shown)

    def _show_settings(self) -> None:
        self._how_switch.setChecked(self._session.settings.shows_how_it_reads)
        self.how_it_reads.setVisible(self._session.settings.shows_how_it_reads)

    def _show_notice(self, text: str) -> None:
        """Borrow the line for a few seconds."""
        if text:
            self.line.setText(text)
            self._notice.start()

    def _show_status(self) -> None:
        is_video = self._session.source is not None and not self._session.is_live
        self.cameras.setVisible(not is_video)
        self._to_camera.setVisible(is_video)
        self._notice.stop()
        self._refresh_line()

    def _refresh_line(self) -> None:
        session = self._session
        if session.is_paused and session.guidance.status.state is State.RUNNING:
            self.line.setText("The video is paused.")
        elif not self._notice.isActive():
            ready = "Mouth a command from the list." if session.is_live else "Watching the video."
            self.line.setText(session.guidance.line(ready))
