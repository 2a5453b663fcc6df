"""The main window: the side bar, and beside it the page of whichever mode the session is in."""

from functools import partial

from PySide6.QtCore import QByteArray, QEvent, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QShortcut,
)
from PySide6.QtWidgets import QDialog, QMainWindow, QStackedWidget, QWidget

from lipread.capture.sources import open_source
from lipread.capture.synthetic import SyntheticSpeaker
from lipread.gui.bridge import SessionBridge, Views
from lipread.gui.guide.page import GuidePage
from lipread.gui.help.dialog import HelpDialog
from lipread.gui.pages import PAGES, Page
from lipread.gui.read.actions_banner import ActionsBanner
from lipread.gui.read.page import ReadPage
from lipread.gui.settings.page import SettingsPage
from lipread.gui.theme import apply_theme
from lipread.gui.widgets.controls import is_space
from lipread.gui.widgets.full_screen import FullScreenView
from lipread.gui.widgets.layouts import column, panel, row
from lipread.gui.widgets.messages import show_error
from lipread.gui.widgets.side_bar import SideBar
from lipread.session.modes.event import EventMode
from lipread.session.modes.guide import GuideMode
from lipread.session.modes.mode import Mode
from lipread.session.modes.recording import RecordingMode
from lipread.session.settings import Settings

VIEWS: Views = {
    GuideMode: GuidePage,
    **{mode: view for page in PAGES for mode, view in page.views.items()},
}
"""The view of each mode but reading."""

_FAULTS_SHOWN = 6  # more would push the button of a message off a small screen
_FIRST_SIZE = 1240, 690  # on a screen that has room for it
_MOST_OF_SCREEN = 0.94  # leaves room for the title bar


class Window(QMainWindow):
    def __init__(self, settings: Settings, tracker: str = "mediapipe") -> None:
        apply_theme(settings.appearance)
        super().__init__()
        self.setWindowTitle("Lipread")
        self.setAcceptDrops(True)
        self.bridge = SessionBridge(settings, tracker, self)
        self.session = self.bridge.session
        self.view: QWidget | None = None
        """That of the present mode, or the settings; None while the reading page shows."""
        self.side_bar, self.banner = SideBar(), ActionsBanner(self.bridge)
        self.page = ReadPage(self.bridge, self.show_settings)
        self.profiles, self.actions_bar = self.page.profiles, self.page.actions_bar
        self._lay_out()
        self._connect()
        self.resize(*_FIRST_SIZE)
        self.resize(self.size().boundedTo(self.screen().availableSize() * _MOST_OF_SCREEN))
        self.restoreGeometry(QByteArray.fromBase64(settings.geometry.encode()))
        self.page.setFocus()

    def _lay_out(self) -> None:
        self.side_bar.add("Read", "scan-face", "Ctrl+1", self.show_reading_page)
        for number, page in enumerate(PAGES, 2):
            self.side_bar.add(page.name, page.icon, f"Ctrl+{number}", partial(self._open, page))
        self.side_bar.add_gap()
        self.side_bar.add("Settings", "settings", "Ctrl+,", self.show_settings)
        self.side_bar.add("Help", "circle-question-mark", "F1", self.show_help)
        self.side_bar.mark("Read")
        self._pages = QStackedWidget()
        self._pages.addWidget(self.page)
        frame = row(self.side_bar, column(self.banner, self._pages))
        frame.setSpacing(0)
        self.setCentralWidget(panel(frame))

    def _connect(self) -> None:
        self.bridge.mode_entered.connect(self._show_mode)
        self.bridge.faults.connect(self._show_faults)
        self.bridge.settings_changed.connect(self._apply_theme)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        QShortcut(QKeySequence.StandardKey.Open, self.page, self.page.pick_video)
        QShortcut("F11", self, self._toggle_full_screen)
        QShortcut("Ctrl+Q", self, self.close)

    def start(self) -> None:
        """Open the usual camera; at the first start, with the guide."""
        self.session.play_camera()
        if not self.session.settings.has_seen_guide:
            self.session.enter(GuideMode(self.session))

    def demo(self) -> None:
        self.session.play(SyntheticSpeaker())

    def record(self, folder: str = "") -> None:
        self.session.enter(RecordingMode(self.session, folder))

    def start_event(self) -> None:
        self.session.enter(EventMode(self.session))

    def show_reading_page(self) -> None:
        if self.session.mode is self.session.reading_mode:
            self._show_view(None, "Read")
        else:
            self.session.mode.leave()

    def show_settings(self) -> None:
        self.show_reading_page()
        self._show_view(SettingsPage(self.bridge, self.show_reading_page), "Settings")

    def show_help(self) -> None:
        HelpDialog(self.session, self).open()

    def _open(self, page: Page) -> None:
        """A second click must not throw away what the user is doing on that page."""
        if type(self.session.mode) not in page.views:
            page.open(self.session, self)

    def _show_mode(self, mode: Mode) -> None:
        make_view = VIEWS.get(type(mode))
        name = next((page.name for page in PAGES if type(mode) in page.views), "Read")
        self._show_view(make_view(mode, self.bridge, self) if make_view else None, name)

    def _show_view(self, view: QWidget | None, name: str) -> None:
        """A dialog opens over the window, a full screen replaces it, and a page goes inside it."""
        was_hidden = isinstance(self.view, FullScreenView)
        self._close_view()
        self.view = view
        self.side_bar.mark(name)
        self._pages.setCurrentWidget(self.page)
        if isinstance(view, FullScreenView):
            view.present()
            self.hide()
            return
        if was_hidden:
            self.show()
        if isinstance(view, QDialog):
            view.open()
        else:
            if view:
                self._pages.setCurrentIndex(self._pages.addWidget(view))
            (view or self.page).setFocus()

    def _close_view(self) -> None:
        view, self.view = self.view, None
        if view:
            view.close()
            view.deleteLater()

    def _show_faults(self, faults: list[str]) -> None:
        shown, rest = faults[:_FAULTS_SHOWN], faults[_FAULTS_SHOWN:]
        text = "\n\n".join([*shown, f"And {len(rest)} more."] if rest else shown)
        show_error(self.view if self.view and self.view.isWindow() else self, text)

    def _apply_theme(self) -> None:
        apply_theme(self.session.settings.appearance)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        event.setAccepted(bool(urls) and urls[0].isLocalFile() and self.session.mode.plays_files)

    def dropEvent(self, event: QDropEvent) -> None:
        self.show_reading_page()
        self.session.play(open_source(event.mimeData().urls()[0].toLocalFile()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_space(event):
            self.session.hold(True)
        elif event.key() == Qt.Key.Key_Escape and self.isFullScreen():
            self._toggle_full_screen()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if is_space(event):
            self.session.hold(False)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.session.hold(False)  # the key's release will go to another window
        elif event.type() == QEvent.Type.WindowStateChange:
            self.session.is_watched = not self.isMinimized()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.close()
        self._close_view()
        self.actions_bar.shut_down()
        self.session.change_settings(geometry=self.saveGeometry().toBase64().toStdString())
