"""Whether a key would land in one of Lipread's own windows."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtWidgets import QApplication

from lipread.storage import user_folder


class FocusWatch(QObject):
    """Each running copy holds a lock file while it has the focus, so that the others can tell."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = user_folder()
        self._own_path = self._folder / f".focus-{os.getpid()}.lock"
        self._own_lock = _lock_file(self._own_path)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        self._watching = application.focusWindowChanged.connect(self._announce)

    @property
    def is_in_this_copy(self) -> bool:
        return QApplication.focusWindow() is not None

    def lipread_has_focus(self) -> bool:
        # The system's file dialogs are not Qt's windows, but are modal to them.
        has_dialog = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        if self.is_in_this_copy or has_dialog:
            return True
        others = set(self._folder.glob(".focus-*.lock")) - {self._own_path}
        return any(map(_is_held, others))

    def close(self) -> None:
        QObject.disconnect(self._watching)
        self._own_lock.unlock()

    def _announce(self) -> None:
        if not self.is_in_this_copy:
            self._own_lock.unlock()
        elif not self._own_lock.isLocked():
            with suppress(OSError):  # in a read-only data folder, a key could delete nothing
                self._folder.mkdir(parents=True, exist_ok=True)
                self._own_lock.tryLock(0)
        self.changed.emit()


def _lock_file(path: Path) -> QLockFile:
    lock = QLockFile(str(path))
    lock.setStaleLockTime(0)  # stale only when its process has ended, however old it is
    return lock


def _is_held(path: Path) -> bool:
    lock = _lock_file(path)
    is_held = not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError
    lock.unlock()
    return is_held
