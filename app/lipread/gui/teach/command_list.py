"""The list of commands, each with how well Lipread knows it."""

from collections import Counter
from collections.abc import Collection, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from lipread.gui.teach.command_card import COUNTER_EXAMPLES
from lipread.gui.theme import colours, icon
from lipread.gui.widgets.controls import capitalised
from lipread.plurals import counted
from lipread.recognition.lesson import NOT_A_COMMAND
from lipread.session.commands import all_commands, built_in_commands
from lipread.session.session import Session


class CommandList(QListWidget):
    """What the user has added or taught comes first. Shift or Ctrl chooses several."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.labels: list[str] = []
        self.setAccessibleName("Commands")
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def chosen(self) -> list[str]:
        return [name for row, name in enumerate(self.labels) if self.item(row).isSelected()]

    def choose(self, labels: Sequence[str]) -> None:
        """Those that are listed; if none is, the first command."""
        rows = [self.labels.index(name) for name in labels if name in self.labels]
        with QSignalBlocker(self):
            self.clearSelection()
            self.setCurrentRow(rows[0] if rows else 0)
            for row in rows:
                self.item(row).setSelected(True)
        self.itemSelectionChanged.emit()

    def refresh(self, with_look_alikes: Collection[str]) -> None:
        takes = Counter(lesson.label for lesson in self._session.lesson_book.lessons)
        built_in = built_in_commands(self._session)
        labels = [*all_commands(self._session), NOT_A_COMMAND]
        labels.sort(key=lambda name: name in (*built_in, NOT_A_COMMAND) and name not in takes)
        chosen, has_changed = self.chosen, labels != self.labels
        if has_changed:
            with QSignalBlocker(self):
                self.clear()
                self.addItems(labels)
            self.labels = labels
        for row, name in enumerate(labels):
            self._describe(self.item(row), name, takes[name], name in with_look_alikes)
        if has_changed:
            self.choose(chosen)

    def _describe(self, item: QListWidgetItem, name: str, takes: int, looks_alike: bool) -> None:
        theme = colours()
        if takes:
            note, mark = counted(takes, "take"), icon("circle-check", theme.success)
        elif name == NOT_A_COMMAND:
            note, mark = "Not taught", icon("circle-dashed", theme.muted)
        else:
            kind = "Built in" if name in built_in_commands(self._session) else "Typed"
            note, mark = f"{kind}, not taught", icon("circle-dashed", theme.muted)
        if looks_alike:
            note, mark = f"{note} · look-alike", icon("triangle-alert", theme.warning)
        item.setText(f"{capitalised(name) or COUNTER_EXAMPLES}\n{note}")
        item.setIcon(mark)
