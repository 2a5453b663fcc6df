"""The controls that every page is built from. All text is plain: users' words are never markup."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QLabel,
    QPushButton,
    QWidget,
)

from lipread.gui.theme import set_icon

Tone = Literal["", "muted", "success", "warning"]

_TITLE_SCALE = 1.6  # times the size of ordinary text
_DIALOG_MARGIN = 4  # points, on top of the margin that Qt gives a layout


class Dialog(QDialog):
    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setContentsMargins(*[_DIALOG_MARGIN] * 4)


def named[Widget: QWidget](widget: Widget, name: str) -> Widget:
    """For screen readers, where no label stands beside it."""
    widget.setAccessibleName(name)
    return widget


def literal(text: str) -> str:
    """For menus and buttons, which take & as the mark of a shortcut."""
    return text.replace("&", "&&")


def capitalised(command: str) -> str:
    """A command as the screen shows it: "I am sorry". Labels in files and JSON stay as they are."""
    first, *rest = (
        word.capitalize() if word.partition("'")[0] == "i" and command.isascii() else word
        for word in command.split(" ")
    )
    # A word with a capital of its own, such as "iPhone", was typed as it is meant.
    return " ".join([first[:1].title() + first[1:] if first.islower() else first, *rest])


def label(
    text: str = "", scale: float = 1, bold: bool = False, wrap: bool = True, tone: Tone = ""
) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    font = widget.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setBold(bold)
    widget.setFont(font)
    widget.setProperty("tone", tone)
    return widget


def title(text: str = "") -> QLabel:
    """The heading of a page or dialog."""
    return label(text, _TITLE_SCALE, bold=True)


def set_tone(widget: QLabel, tone: Tone) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().polish(widget)


def button(text: str, clicked: Callable[[], object], icon: str = "", kind: str = "") -> QPushButton:
    """`icon` names a file of resources/icons. `kind` is for `primary` and `quiet`."""
    widget = QPushButton(text, autoDefault=False)
    widget.setProperty("kind", kind)
    if icon:
        set_icon(widget, icon)
    widget.clicked.connect(lambda: clicked())
    return keeps_space_free(widget)


def primary(text: str, clicked: Callable[[], object], icon: str = "") -> QPushButton:
    """The one main button of a page, in the accent colour."""
    return button(text, clicked, icon, "primary")


def quiet(text: str, clicked: Callable[[], object], icon: str = "") -> QPushButton:
    """A button with no border, for what is seldom needed."""
    return button(text, clicked, icon, "quiet")


def icon_button(name: str, clicked: Callable[[], object], icon: str) -> QPushButton:
    """An icon alone. `name` is its tooltip, and what a screen reader says."""
    widget = named(quiet("", clicked, icon), name)
    widget.setToolTip(name)
    return widget


def keeps_space_free[Widget: QWidget](widget: Widget) -> Widget:
    """A click must not take the focus, or the Space that marks speech would press the control."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def is_space(event: QKeyEvent) -> bool:
    return event.key() == Qt.Key.Key_Space and not event.isAutoRepeat()
