"""Runs a slow call, such as one into a device's driver, off Qt's thread."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal


class BackgroundCall(QObject):
    """Calls `work` on a thread of its own at each `start`, and emits its result on Qt's."""

    done = Signal(object)

    _returned = Signal(object)

    def __init__(self, work: Callable[[], Any], parent: QObject) -> None:
        super().__init__(parent)
        self._work, self._running = work, False
        self._returned.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    def start(self) -> None:
        """Does nothing while an earlier call is under way."""
        if not self._running:
            self._running = True
            # A daemon, because a driver that hangs must not delay quitting.
            threading.Thread(target=self._run, name="lipread", daemon=True).start()

    def _run(self) -> None:
        result = self._work()
        with suppress(RuntimeError):  # the window has been closed meanwhile
            self._returned.emit(result)

    def _finish(self, result: object) -> None:
        self._running = False
        self.done.emit(result)
