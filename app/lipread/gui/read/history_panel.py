"""The history: copy it, save it, or click a row to see it again."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QListWidget, QListWidgetItem, QStackedWidget, QWidget

from lipread.gui.bridge import SessionBridge
from lipread.gui.widgets.controls import capitalised, icon_button, keeps_space_free, label, named
from lipread.gui.widgets.layouts import STRETCH, card, column, row
from lipread.gui.widgets.messages import showing_errors
from lipread.recognition.lesson import NOT_A_COMMAND
from lipread.session.history import Entry


class HistoryPanel(QWidget):
    def __init__(self, bridge: SessionBridge) -> None:
        super().__init__()
        self._history, self._mode = bridge.session.history, bridge.session.reading_mode
        self.list = keeps_space_free(named(QListWidget(), "History"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # "(not sure)" must stay in view
        self.list.itemClicked.connect(self._revisit)
        self.list.itemActivated.connect(self._revisit)
        self._buttons = (
            icon_button("Copy the history", self._copy, "copy"),
            icon_button("Save the history", self._save, "download"),
            icon_button("Clear the history", self._mode.clear_history, "trash-2"),
        )
        hint = label("What Lipread reads is listed here.", tone="muted")
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._body = QStackedWidget()
        self._body.addWidget(card(column(hint)))
        self._body.addWidget(self.list)
        heading = row(label("History", bold=True, wrap=False), STRETCH, *self._buttons)
        layout = column(heading, self._body)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        self.setLayout(layout)
        self._shown: list[tuple[Entry, str]] = []  # oldest first, as the history has them
        self._refresh()
        bridge.reading_mode_changed.connect(self._refresh)

    def _refresh(self) -> None:
        """Only the rows that differ are touched, so that the list keeps its place."""
        if self._mode.latest and not self._mode.latest.final:
            return
        entries, shown = self._history.entries, self._shown
        while shown and (not entries or shown[0][0] is not entries[0]):
            shown.pop(0)
            self.list.takeItem(len(shown))
        for index, entry in enumerate(entries):
            line = _line(entry)
            if index == len(shown):
                shown.append((entry, line))
                self.list.insertItem(0, line)
            elif shown[index][1] != line:
                shown[index] = entry, line
                self.list.item(len(shown) - 1 - index).setText(line)
        self.list.clearSelection()
        if self._mode.entry and self._mode.entry in entries:
            self.list.item(len(shown) - 1 - entries.index(self._mode.entry)).setSelected(True)
        self._body.setCurrentIndex(bool(entries))
        for each in self._buttons:
            each.setEnabled(bool(entries))

    def _revisit(self, item: QListWidgetItem) -> None:
        self._mode.revisit(self._shown[-1 - self.list.row(item)][0])

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._history.as_text())

    def _save(self) -> None:
        kinds = "Text (*.txt);;Spreadsheet (*.csv)"
        name, _ = QFileDialog.getSaveFileName(self, "Save the history", "history.txt", kinds)
        if name:
            with showing_errors(self):
                self._history.save(Path(name))


def _line(entry: Entry) -> str:
    if entry.correction == NOT_A_COMMAND:
        words = "Not a command"
    elif entry.correction is not None:
        words = f"{capitalised(entry.correction)} (learned)"
    else:
        words = capitalised(entry.reading.label) + ("" if entry.reading.accepted else " (not sure)")
    # Qt's lists take this character, not a line feed, as the start of a second line.
    return f"{entry.when}   {words}" + (f"\u2028→ {entry.performed}" if entry.performed else "")
