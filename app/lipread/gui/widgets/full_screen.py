"""The base of views that fill a screen, in place of the main window."""

from contextlib import ExitStack

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QWidget

from lipread.session.modes.mode import Mode


class FullScreenView(QWidget):
    """Keeps the screen awake. Esc, or closing it, leaves its mode."""

    def __init__(self, mode: Mode, screen_name: str = "") -> None:
        """If no screen has that name, the primary one serves."""
        super().__init__(windowTitle="Lipread", autoFillBackground=True)
        self._leave, self._screen_name, self._awake = mode.leave, screen_name, ExitStack()

    def present(self) -> None:
        from wakepy import keep

        self._awake.enter_context(keep.presenting(on_fail="pass"))
        screens = {screen.name(): screen for screen in QGuiApplication.screens()}
        screen = screens.get(self._screen_name, QGuiApplication.primaryScreen())
        self.setGeometry(screen.geometry())
        self.showFullScreen()
        self.activateWindow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._awake.close()
        self._leave()
