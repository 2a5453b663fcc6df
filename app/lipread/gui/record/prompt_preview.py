"""Shows a prompt file as a table, in which the user says what its rows and columns are."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QFont, QPalette
from PySide6.QtWidgets import QComboBox, QGridLayout, QSpinBox, QTableView, QWidget

from lipread.corpus.prompt_file import SEPARATORS, Layout, ParsedPrompts, PromptFile, Rows
from lipread.corpus.prompts import Prompt
from lipread.errors import CorpusError
from lipread.gui.widgets.controls import label, named
from lipread.gui.widgets.layouts import column

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_WIDEST_COLUMN = 360  # pixels: about half of the dialog
_ROWS_MEASURED = 50  # for the widths of columns, so that a long file opens at once
_SAMPLE_LENGTH = 16  # characters of a column's first cell, shown where columns are chosen


class _Cells(QAbstractTableModel):
    """Whatever will not be in the corpus is struck out."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._rows: Rows = []
        self._prompts: dict[int, Prompt] = {}
        self._titles: dict[int, str] = {}

    def show(self, rows: Rows, layout: Layout, prompts: dict[int, Prompt]) -> None:
        self.beginResetModel()
        self._rows, self._prompts = rows, prompts
        self._titles = {layout.hint_column: "Hint", layout.prompt_column: "Prompt"}
        self.endResetModel()

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self._rows)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self._rows[0]) if self._rows else 0

    def headerData(self, section: int, side: Qt.Orientation, role: int = 0) -> str | None:
        if role != _Role.DisplayRole:
            return None
        if side is Qt.Orientation.Vertical:
            return str(section + 1)
        return f"{section + 1}: {self._titles.get(section + 1, 'not used')}"

    def data(self, index: _Index, role: int = 0) -> object:
        if role == _Role.DisplayRole:
            return self._rows[index.row()][index.column()]
        is_used = index.row() + 1 in self._prompts and index.column() + 1 in self._titles
        if is_used or not self._prompts:
            return None
        if role == _Role.FontRole:
            font = QFont()
            font.setStrikeOut(True)
            return font
        return QPalette().placeholderText() if role == _Role.ForegroundRole else None


class PromptPreview(QWidget):
    changed = Signal()

    def __init__(self, file: PromptFile) -> None:
        super().__init__()
        self.prompts: tuple[Prompt, ...] = ()
        """Empty while the choices give none that can serve. `remarks` then says why."""
        self._file, self._cells = file, _Cells(self)
        self.separator, self.prompt_column, self.hint_column = QComboBox(), QComboBox(), QComboBox()
        self.heading_row = QSpinBox(prefix="Row ")
        self.heading_row.setSpecialValueText("None")
        self.table, self.remarks = named(QTableView(), "The file's cells"), label()
        suggested = file.suggest_separator()
        for mark in dict.fromkeys([*SEPARATORS, "|", suggested]):
            self.separator.addItem(SEPARATORS.get(mark, mark), mark)
        self.separator.setCurrentIndex(self.separator.findData(suggested))
        self._lay_out()
        self._suggest_layout()
        self.separator.activated.connect(self._suggest_layout)
        self.heading_row.valueChanged.connect(self._select)
        self.prompt_column.activated.connect(self._select)
        self.hint_column.activated.connect(self._select)

    def _lay_out(self) -> None:
        self.table.setModel(self._cells)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self.table.horizontalHeader().setResizeContentsPrecision(_ROWS_MEASURED)
        choices = QGridLayout()
        controls = {
            "Separator": self.separator,
            "Headings": self.heading_row,
            "Prompt column": self.prompt_column,
            "Hint column": self.hint_column,
        }
        for place, (name, control) in enumerate(controls.items()):
            choices.addWidget(label(name, wrap=False), 0, place)
            choices.addWidget(named(control, name), 1, place)
        layout = column(choices, self.table, self.remarks)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def _suggest_layout(self) -> None:
        separator = self.separator.currentData()
        try:
            rows, layout = self._file.rows(separator), self._file.suggest_layout(separator)
        except CorpusError:  # `_select` meets it again, and shows it
            rows, layout = [], Layout(separator)
        samples = [next(filter(None, cells), "")[:_SAMPLE_LENGTH] for cells in zip(*rows)]
        columns = [f"{number}: {sample}" for number, sample in enumerate(samples, 1)]
        self.prompt_column.clear()
        self.prompt_column.addItems(columns)
        self.prompt_column.setCurrentIndex(layout.prompt_column - 1)
        self.hint_column.clear()
        self.hint_column.addItems(["None", *columns])
        self.hint_column.setCurrentIndex(layout.hint_column)
        self.heading_row.setMaximum(len(rows))
        self.heading_row.setValue(layout.heading_row)
        self._select()

    def _select(self) -> None:
        if self.hint_column.currentIndex() == self.prompt_column.currentIndex() + 1:
            self.hint_column.setCurrentIndex(0)
        layout = Layout(
            self.separator.currentData(),
            self.heading_row.value(),
            self.prompt_column.currentIndex() + 1,
            self.hint_column.currentIndex(),
        )
        rows: Rows = []
        try:
            rows = self._file.rows(layout.separator)
            selection = self._file.select(layout)
        except CorpusError as error:
            selection = ParsedPrompts({}, [str(error)])
        self.prompts = tuple(selection.prompts.values())
        self._cells.show(rows, layout, selection.prompts)
        self.table.resizeColumnsToContents()
        self.remarks.setText(" ".join(selection.remarks))
        self.changed.emit()
