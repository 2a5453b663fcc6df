"""Starts Qt and the main window."""

import os
import signal
from collections.abc import Callable
from importlib.resources import files

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from lipread.gui.widgets.parts import tell
from lipread.gui.window import Window
from lipread.session.session import Session
from lipread.session.settings import load_settings


def forget_opencvs_qt() -> None:
    """Importing cv2 points Qt at OpenCV's own plugins and fonts, which are for another Qt."""
    for name in ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR"):
        if "cv2" in os.environ.get(name, ""):
            del os.environ[name]


def launch(begin: Callable[[Window], None], tracker: str) -> int:
    """Show the window, let `begin` start something in it, and run until it closes."""
    forget_opencvs_qt()
    application = QApplication(["lipread"])
    application.setDesktopFileName("lipread")
    application.setWindowIcon(QIcon(str(files("lipread.resources") / "icon.svg")))
    settings, fault = load_settings()
    window = Window(Session(settings), tracker)
    window.show()
    if fault:
        tell(window, fault)
    QTimer.singleShot(0, lambda: begin(window))
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: application.exit())
    # Python handles signals only when it next runs, and an idle Qt would never let it.
    heartbeat = QTimer(interval=300)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    status = application.exec()
    window.close()
    return status
