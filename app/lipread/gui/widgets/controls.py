"""The controls that every page is built from. All text is plain: users' words are never markup."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QLabel,
    QPushButton,
    QWidget,
)

Widget = TypeVar("Widget", bound=QWidget)


class Dialog(QDialog):
    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


def named(widget: Widget, name: str) -> Widget:
    """For screen readers, where no label stands beside it."""
    widget.setAccessibleName(name)
    return widget


def literal(text: str) -> str:
    """For menus and buttons, which take & as the mark of a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", scale: float = 1, bold: bool = False, wrap: bool = True) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    font = widget.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setBold(bold)
    widget.setFont(font)
    return widget


def button(text: str, clicked: Callable[[], object]) -> QPushButton:
    widget = QPushButton(text, autoDefault=False)
    widget.clicked.connect(lambda: clicked())
    return keeps_space_free(widget)


def keeps_space_free(widget: Widget) -> Widget:
    """A click must not take the focus, or the Space that marks speech would press the control."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def is_space(event: QKeyEvent) -> bool:
    return event.key() == Qt.Key.Key_Space and not event.isAutoRepeat()
