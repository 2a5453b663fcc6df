"""The grid of speakers by prompts, which shows what is left to record."""

from collections import Counter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import Speaker
from lipread.gui.theme import colours
from lipread.gui.widgets.controls import capitalised

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_HEADING_LENGTH = 24  # characters, so that one long prompt cannot fill the grid


class ProgressGrid(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.speakers: list[Speaker] = []
        """By row, as they are shown. The corpus may have caught up with another recorder since."""
        self._prompts: list[str] = []
        self._counts: list[Counter[int]] = []
        self._wanted = 0

    def show_corpus(self, corpus: RecordedCorpus) -> None:
        self.beginResetModel()
        self.speakers = list(corpus.speakers)
        self._prompts = [capitalised(prompt.text) for prompt in corpus.prompts]
        self._wanted = corpus.takes
        self._counts = [Counter(s.prompt for s in corpus.done(who)) for who in corpus.speakers]
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.speakers)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._prompts)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        count = self._counts[index.row()][index.column()]
        complete = count >= self._wanted
        return {
            Qt.ItemDataRole.DisplayRole: "✓" if complete else f"{count}/{self._wanted}",
            Qt.ItemDataRole.TextAlignmentRole: Qt.AlignmentFlag.AlignCenter,
            Qt.ItemDataRole.BackgroundRole: QColor(colours().accent_tint) if complete else None,
        }.get(Qt.ItemDataRole(role))

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        is_column = orientation is Qt.Orientation.Horizontal
        names = self._prompts if is_column else [speaker.id for speaker in self.speakers]
        is_name = role == Qt.ItemDataRole.DisplayRole and section < len(names)
        return names[section][:_HEADING_LENGTH] if is_name else None
