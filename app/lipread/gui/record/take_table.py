"""The table of takes under review. Cells are worked out only as they come into view."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from lipread.corpus.stored_take import StoredTake
from lipread.gui.theme import colours
from lipread.gui.widgets.controls import capitalised
from lipread.recording.review import Review

_Index = QModelIndex | QPersistentModelIndex
_HEADINGS = ("Speaker", "Prompt", "Take", "Notes")


class TakeTable(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.takes: list[StoredTake] = []
        self._review: Review | None = None

    def show_takes(self, review: Review, takes: list[StoredTake]) -> None:
        """A list of the same length is swapped in place, so that the view keeps its position."""
        if takes and len(takes) == len(self.takes):
            self._review, self.takes = review, takes
            self.refresh()
        else:
            self.beginResetModel()
            self._review, self.takes = review, takes
            self.endResetModel()

    def refresh(self) -> None:
        if self.takes:
            last = self.index(len(self.takes) - 1, len(_HEADINGS) - 1)
            self.dataChanged.emit(self.index(0, 0), last)

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.takes)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, side: Qt.Orientation, role: int = 0) -> str | None:
        is_heading = role == Qt.ItemDataRole.DisplayRole and side is Qt.Orientation.Horizontal
        return _HEADINGS[section] if is_heading else None

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        assert self._review
        take = self.takes[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            prompt = capitalised(self._review.corpus.prompts[take.slot.prompt].text)
            notes = capitalised("; ".join(self._review.marks(take)))
            return (take.speaker.id, prompt, take.slot.take + 1, notes)[index.column()]
        if role == Qt.ItemDataRole.ForegroundRole and not take.counts:
            return QColor(colours().muted)
        if role == Qt.ItemDataRole.ForegroundRole and self._review.problems(take):
            return QColor(colours().warning)
        return None
