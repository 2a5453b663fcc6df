"""The history: copy it, save it, or click a row to correct it."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtWidgets import QFileDialog, QListWidget, QListWidgetItem, QMenu, QWidget

from lipread.gui.bridge import SessionBridge
from lipread.gui.widgets.controls import button, keeps_space_free, label, literal, named
from lipread.gui.widgets.layouts import column, row
from lipread.gui.widgets.messages import showing_errors
from lipread.recognition.lesson import NOT_A_COMMAND
from lipread.session.history import Entry


class HistoryPanel(QWidget):
    def __init__(self, bridge: SessionBridge) -> None:
        super().__init__()
        self._session = bridge.session
        self.list = keeps_space_free(named(QListWidget(), "History"))
        self.list.itemClicked.connect(self._offer_corrections)
        self.list.itemActivated.connect(self._offer_corrections)
        self.menu = QMenu(self)
        self.undo = button("Undo", self._undo)
        self.copy = button("Copy", self._copy)
        self.save = button("Save…", self._save)
        buttons = row(self.undo, self.copy, self.save, button("Clear", self._clear))
        hint = label("Click a row to correct it. Lipread learns from that.", 0.9)
        self.setLayout(column(self.list, hint, buttons))
        self.refresh()
        bridge.entry_added.connect(self.add)
        bridge.lessons_changed.connect(self.refresh)

    def add(self, entry: Entry) -> None:
        self.list.insertItem(0, _line(entry))
        self.list.takeItem(len(self._session.history.entries))

    def refresh(self) -> None:
        self.list.clear()
        self.list.addItems([_line(entry) for entry in reversed(self._session.history.entries)])
        self.undo.setEnabled(self._session.lesson_book.can_undo)

    def _offer_corrections(self, item: QListWidgetItem) -> None:
        if self._session.reader is None or self.menu.isVisible():
            return
        entry = self._session.history.entries[-1 - self.list.row(item)]
        likeliest = [guess.label for guess in entry.reading.guesses]
        rest = [name for name in self._session.reader.labels if name not in likeliest]
        self.menu.clear()
        for group in (likeliest, [NOT_A_COMMAND], rest):
            for name in group:
                text = "Not a command" if name == NOT_A_COMMAND else literal(name)
                self.menu.addAction(text, partial(self._correct, entry, name))
            self.menu.addSeparator()
        below = self.list.mapToGlobal(self.list.visualItemRect(item).bottomLeft())
        self.menu.popup(QCursor.pos() if self.list.underMouse() else below)

    def _correct(self, entry: Entry, name: str) -> None:
        with showing_errors(self):
            self._session.lesson_book.correct(entry, name)
        self.refresh()

    def _undo(self) -> None:
        with showing_errors(self):
            self._session.lesson_book.undo()
        self.refresh()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._session.history.as_text())

    def _save(self) -> None:
        kinds = "Text (*.txt);;Spreadsheet (*.csv)"
        name, _ = QFileDialog.getSaveFileName(self, "Save the history", "history.txt", kinds)
        if name:
            with showing_errors(self):
                self._session.history.save(Path(name))

    def _clear(self) -> None:
        self._session.history.entries.clear()
        self.refresh()


def _line(entry: Entry) -> str:
    note = f"{entry.reading.confidence:.0%}" if entry.correction is None else "corrected"
    return f"{entry.when}   {entry.text}   ·  {note}"
