"""The main window: the reading page, or the view of whichever other mode the session is in."""

from functools import partial

from PySide6.QtCore import QByteArray, QEvent
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QShortcut,
)
from PySide6.QtWidgets import QDialog, QFileDialog, QMainWindow, QStackedWidget, QWidget

from lipread.capture.sources import open_source
from lipread.capture.synthetic import SyntheticSpeaker
from lipread.capture.video import SUFFIXES
from lipread.gui.actions.bar import ActionsBar
from lipread.gui.bridge import SessionBridge, Views
from lipread.gui.pages import PAGES
from lipread.gui.read.page import ReadPage
from lipread.gui.teach.profile_menu import ProfileMenu
from lipread.gui.theme import apply_theme
from lipread.gui.widgets.camera_picker import CameraPicker
from lipread.gui.widgets.controls import button, is_space
from lipread.gui.widgets.full_screen import FullScreenView
from lipread.gui.widgets.layouts import STRETCH, column, panel, row
from lipread.gui.widgets.messages import show_error
from lipread.gui.widgets.side_bar import SideBar
from lipread.session.modes.event import EventMode
from lipread.session.modes.mode import Mode
from lipread.session.modes.recording import RecordingMode
from lipread.session.modes.teaching import TeachingMode
from lipread.session.settings import Settings
from lipread.tracking.status import State, Status

VIEWS: Views = {mode: view for page in PAGES for mode, view in page.views.items()}
"""The view of each mode but reading."""

_FAULTS_SHOWN = 6  # more would push the button of a message off a small screen
_FIRST_SIZE = 1240, 690  # fits a screen of 1280x720


class Window(QMainWindow):
    def __init__(self, settings: Settings, tracker: str = "mediapipe") -> None:
        apply_theme(settings.appearance)
        super().__init__()
        self.setWindowTitle("Lipread")
        self.setAcceptDrops(True)
        self.bridge = SessionBridge(settings, tracker, self)
        self.session = self.bridge.session
        self.view: QWidget | None = None
        """That of the present mode; None while reading."""
        offers = [button("Open a video…", self._pick_video), button("Play the demo", self.demo)]
        self.page = ReadPage(self.bridge, offers)
        self.cameras, self.profiles = CameraPicker(), ProfileMenu(self.session)
        self.actions_bar = ActionsBar(self.bridge)
        self._lay_out()
        self._connect()
        self.resize(*_FIRST_SIZE)
        self.restoreGeometry(QByteArray.fromBase64(settings.geometry.encode()))
        self.page.video.setFocus()

    def _lay_out(self) -> None:
        bar = row(
            self.cameras,
            button("Open &video…", self._pick_video),
            button("&Demo", self.demo),
            STRETCH,
            self.profiles,
            self.actions_bar,
        )
        bar.setContentsMargins(9, 9, 9, 0)
        self._pages = QStackedWidget()
        self._pages.addWidget(panel(column(bar, self.page)))
        self.side_bar = SideBar()
        self.side_bar.add("Read", "scan-face", "Ctrl+1", lambda: self.session.mode.leave())
        for number, page in enumerate(PAGES, 2):
            opener = partial(page.open, self.session, self)
            self.side_bar.add(page.name, page.icon, f"Ctrl+{number}", opener)
        self.side_bar.add_gap()
        self.side_bar.mark("Read")
        frame = row(self.side_bar, self._pages)
        frame.setSpacing(0)
        self.setCentralWidget(panel(frame))

    def _connect(self) -> None:
        self.cameras.picked.connect(self._use_camera)
        self.bridge.status.connect(self._show_source)
        self.bridge.lessons_changed.connect(self.profiles.refresh)
        self.bridge.mode_entered.connect(self._show_mode)
        self.bridge.faults.connect(self._show_faults)
        QShortcut(QKeySequence.StandardKey.Open, self, self._pick_video)
        QShortcut(QKeySequence.StandardKey.Undo, self.page, self.page.history.undo.click)
        QShortcut(QKeySequence("Ctrl+Q"), self, self.close)

    def demo(self) -> None:
        self.session.play(SyntheticSpeaker())

    def teach(self) -> None:
        if self.session.reader:
            self.session.enter(TeachingMode(self.session))

    def record(self, folder: str = "") -> None:
        self.session.enter(RecordingMode(self.session, folder))

    def start_event(self) -> None:
        self.session.enter(EventMode(self.session))

    def _show_mode(self, mode: Mode) -> None:
        """A dialog opens over the window, a full screen replaces it, and a page goes inside it."""
        was_hidden = isinstance(self.view, FullScreenView)
        self._close_view()
        self._pages.setCurrentIndex(0)
        self.side_bar.mark(next((p.name for p in PAGES if type(mode) in p.views), "Read"))
        make_view = VIEWS.get(type(mode))
        view = self.view = make_view(mode, self.bridge, self) if make_view else None
        if isinstance(view, FullScreenView):
            view.present()
            self.hide()
            return
        if was_hidden:
            self.show()
        if isinstance(view, QDialog):
            view.open()
        elif view:
            self._pages.setCurrentIndex(self._pages.addWidget(view))

    def _close_view(self) -> None:
        view, self.view = self.view, None
        if view:
            view.close()
            view.deleteLater()

    def _show_faults(self, faults: list[str]) -> None:
        shown, rest = faults[:_FAULTS_SHOWN], faults[_FAULTS_SHOWN:]
        text = "\n\n".join([*shown, f"And {len(rest)} more."] if rest else shown)
        show_error(self.view if self.view and self.view.isWindow() else self, text)

    def _show_source(self, status: Status) -> None:
        if status.state is State.OPENING and self.session.source:
            self.cameras.show_source(self.session.source.name)

    def _use_camera(self, name: str) -> None:
        self.session.change_settings(camera=name)
        self.session.play_camera()

    def _pick_video(self) -> None:
        if self.session.mode.plays_files:
            kinds = f"Videos ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
            name, _ = QFileDialog.getOpenFileName(self, "Open a video", "", kinds)
            if name:
                self.session.play(open_source(name))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        event.setAccepted(bool(urls) and urls[0].isLocalFile() and self.session.mode.plays_files)

    def dropEvent(self, event: QDropEvent) -> None:
        self.session.play(open_source(event.mimeData().urls()[0].toLocalFile()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_space(event):
            self.session.hold(True)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if is_space(event):
            self.session.hold(False)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.session.hold(False)  # the key's release will go to another window
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.close()
        self._close_view()
        self.actions_bar.shut_down()
        self.session.change_settings(geometry=self.saveGeometry().toBase64().toStdString())
