"""The strip of pages at the window's left."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton, QVBoxLayout

from lipread.gui.theme import set_icon
from lipread.gui.widgets.controls import keeps_space_free, named

_WIDTH, _ICON_SIZE, _MARGIN = 88, 22, 6  # points: seven entries fit a window 480 high


class _Entry(QToolButton):
    def nextCheckState(self) -> None:
        """A click only asks for a page. The window marks the one that is really shown."""


class SideBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.entries: dict[str, QToolButton] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(_MARGIN, 2 * _MARGIN, _MARGIN, _MARGIN)
        self._column.setSpacing(2)
        named(self, "Pages").setFixedWidth(_WIDTH)

    def add(self, name: str, icon: str, key: str, chosen: Callable[[], object]) -> None:
        entry = self.entries[name] = keeps_space_free(_Entry())
        entry.setText(name)
        entry.setCheckable(True)
        entry.setShortcut(QKeySequence(key))
        keys = entry.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        entry.setToolTip(f"{name} ({keys})")
        entry.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        entry.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        entry.setIconSize(QSize(_ICON_SIZE, _ICON_SIZE))
        set_icon(entry, icon)
        entry.clicked.connect(lambda: chosen())
        self._column.addWidget(entry)

    def add_gap(self) -> None:
        """What is added next stands at the bottom."""
        self._column.addStretch(1)

    def mark(self, current: str) -> None:
        for name, entry in self.entries.items():
            entry.setChecked(name == current)
