"""Runs a session on Qt's thread, and turns what it announces into signals."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from lipread.session.modes.mode import Mode
from lipread.session.session import Session
from lipread.session.settings import Settings
from lipread.session.topics import Topic


class SessionBridge(QObject):
    """Every signal is emitted on Qt's thread. `Topic` says what each one carries."""

    frame = Signal(object)
    tracked = Signal(object)
    reading = Signal(object)
    status = Signal(object)
    paused = Signal(object)
    reader_changed = Signal(object)
    settings_changed = Signal(object)
    lessons_changed = Signal(object)
    entry_added = Signal(object)
    mode_entered = Signal(object)
    mode_changed = Signal(object)
    notice = Signal(object)
    faults = Signal(object)

    reading_mode_changed = Signal()
    """`mode_changed` for the reading mode alone, so that its page rests during the others."""

    _posted = Signal(object)

    def __init__(self, settings: Settings, tracker: str, parent: QObject) -> None:
        super().__init__(parent)
        self._signals = {
            Topic.FRAME: self.frame,
            Topic.TRACKED: self.tracked,
            Topic.READING: self.reading,
            Topic.STATUS: self.status,
            Topic.PAUSED: self.paused,
            Topic.READER: self.reader_changed,
            Topic.SETTINGS: self.settings_changed,
            Topic.LESSONS: self.lessons_changed,
            Topic.HISTORY: self.entry_added,
            Topic.MODE_ENTERED: self.mode_entered,
            Topic.MODE_CHANGED: self.mode_changed,
            Topic.NOTICE: self.notice,
            Topic.FAULTS: self.faults,
        }
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)
        self.session = Session(settings, self._post, self._emit, tracker)

    def _emit(self, topic: Topic, value: object) -> None:
        self._signals[topic].emit(value)
        if topic is Topic.MODE_CHANGED and value is self.session.reading_mode:
            self.reading_mode_changed.emit()

    def _post(self, call: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the window has been closed meanwhile
            self._posted.emit(call)

    def _run(self, call: Callable[[], None]) -> None:
        call()


type Views = dict[type[Mode], Callable[[Any, SessionBridge, QWidget], QWidget]]
"""For each mode, what makes its view from the mode, the bridge and the window."""
