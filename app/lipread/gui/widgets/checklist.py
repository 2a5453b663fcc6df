"""A list of commands to tick, with buttons for the usual sets."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from lipread.gui.widgets.controls import button, capitalised, keeps_space_free, named
from lipread.gui.widgets.layouts import column, row
from lipread.vocabulary import PHRASES, WORDS

_STATES = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class Checklist(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.labels: list[str] = []
        self._taught: Collection[str] = ()
        self.list = keeps_space_free(named(QListWidget(), "Commands"))
        self.list.ensurePolished()  # or rows added before it shows would miss the theme's padding
        self.list.itemChanged.connect(lambda: self.changed.emit())
        self.sets = {
            "All": button("All", lambda: self.tick(self.labels)),
            "Words": button("Words", lambda: self.tick(WORDS)),
            "Phrases": button("Phrases", lambda: self.tick(PHRASES)),
            "Taught": button("Taught", lambda: self.tick(self._taught)),
        }
        for widget in self.sets.values():
            widget.setMinimumWidth(56)
        layout = column(row(*self.sets.values()), self.list)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    @property
    def ticked(self) -> list[str]:
        states = (self.list.item(index).checkState() for index in range(self.list.count()))
        return [name for name, state in zip(self.labels, states) if state == _STATES[True]]

    def fill(self, labels: Sequence[str], ticked: Collection[str], taught: Collection[str]) -> None:
        texts = [capitalised(name) + ("  (taught)" if name in taught else "") for name in labels]
        with QSignalBlocker(self.list):
            # Left alone if only ticks change, so that the list keeps its place.
            if texts != [self.list.item(index).text() for index in range(self.list.count())]:
                self.list.clear()
                for text in texts:
                    self.list.addItem(QListWidgetItem(text))
        self.labels, self._taught = list(labels), taught
        self._set(ticked)
        for name, members in (("Words", WORDS), ("Phrases", PHRASES), ("Taught", taught)):
            self.sets[name].setEnabled(any(label in members for label in labels))

    def tick(self, chosen: Collection[str]) -> None:
        self._set(chosen)
        self.changed.emit()

    def _set(self, chosen: Collection[str]) -> None:
        with QSignalBlocker(self.list):
            for index, name in enumerate(self.labels):
                self.list.item(index).setCheckState(_STATES[name in chosen])
