"""The commands that can be said just now."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QWidget

from lipread.gui.bridge import SessionBridge
from lipread.gui.teach.views import teach_commands
from lipread.gui.widgets.controls import capitalised, keeps_space_free, label, literal, named, quiet
from lipread.gui.widgets.layouts import STRETCH, column, row
from lipread.recognition.reader import Reader
from lipread.session.history import Entry

_LABEL = Qt.ItemDataRole.UserRole
_WIDEST_NAME = 140  # points, so that a name and its mark fit the column
_GAP = 2  # points around each command


class CommandList(QWidget):
    """The user's own commands come first. Clicking one offers to teach it."""

    def __init__(self, bridge: SessionBridge, choose_commands: Callable[[], None]) -> None:
        super().__init__()
        self._session = bridge.session
        self.list = keeps_space_free(named(QListWidget(), "Commands that you can say"))
        self.list.setProperty("kind", "chips")
        self.list.setFlow(QListWidget.Flow.LeftToRight)
        self.list.setWrapping(True)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSpacing(_GAP)
        self.list.itemClicked.connect(self._offer_teaching)
        self.list.itemActivated.connect(self._offer_teaching)
        self.menu = QMenu(self)
        choose = named(quiet("Choose…", choose_commands), "Choose which commands to listen for")
        heading = row(label("You can say", bold=True, wrap=False), STRETCH, choose)
        layout = column(heading, self.list)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(_GAP)
        self.setLayout(layout)
        bridge.reader_changed.connect(self._fill)
        bridge.entry_added.connect(self._mark)

    def _fill(self, reader: Reader) -> None:
        self.list.clear()
        taught, built_in = reader.templates.taught, reader.model.labels
        for name in sorted(reader.active, key=lambda name: name not in taught and name in built_in):
            text = capitalised(name)
            if name in taught:
                mark, state = " ✓", ", taught"
            else:
                mark, state = ("", "") if name in built_in else (" (untaught)", ", untaught")
            width = _WIDEST_NAME + self.fontMetrics().horizontalAdvance(" (untaught)"[len(mark) :])
            short = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)
            item = QListWidgetItem(short + mark, self.list)
            item.setData(_LABEL, name)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, text + state)

    def _mark(self, entry: Entry) -> None:
        for item in map(self.list.item, range(self.list.count())):
            item.setSelected(entry.reading.accepted and item.data(_LABEL) == entry.reading.label)

    def _offer_teaching(self, item: QListWidgetItem) -> None:
        if self.menu.isVisible():
            return
        name = item.data(_LABEL)
        self.menu.clear()
        text = f"Teach “{literal(capitalised(name))}”"
        self.menu.addAction(text, lambda: teach_commands(self._session, [name]))
        below = self.list.visualItemRect(item).bottomLeft()
        self.menu.popup(self.list.viewport().mapToGlobal(below))
