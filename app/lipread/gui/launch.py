"""Starts Qt and the main window."""

import os
import signal
from collections.abc import Callable
from importlib.resources import files

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from lipread.gui.widgets.messages import show_error
from lipread.gui.window import Window
from lipread.session.settings import load_settings

_SIGNAL_CHECK_INTERVAL = 300  # milliseconds that Ctrl+C may take to be noticed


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
    window = Window(settings, tracker)
    window.show()
    if fault:
        show_error(window, fault)
    QTimer.singleShot(0, lambda: begin(window))
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: application.exit())
    # Python handles signals only when it next runs, and an idle Qt would never let it.
    heartbeat = QTimer(interval=_SIGNAL_CHECK_INTERVAL)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    status = application.exec()
    window.close()
    return status
