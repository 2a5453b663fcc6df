"""Small pieces that every page is built from. All text is plain: users' words are never markup."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import cv2
import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from lipread.arrays import Array
from lipread.errors import LipreadError

GOOD, DOUBT = QColor("#4ade80"), QColor("#fbbf24")
NIGHT, SNOW, MIST = QColor("#14171c"), QColor("#f8fafc"), QColor("#aab4c3")
STRETCH = None
"""Stands for spare room in `row` and `column`."""

Box = TypeVar("Box", bound=QBoxLayout)
Widget = TypeVar("Widget", bound=QWidget)
Item = QWidget | QLayout | None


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


def row(*items: Item) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items)


def column(*items: Item) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items)


def panel(layout: QLayout, margin: int = 0) -> QWidget:
    widget = QWidget()
    layout.setContentsMargins(margin, margin, margin, margin)
    widget.setLayout(layout)
    return widget


def _filled(box: Box, items: tuple[Item, ...]) -> Box:
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def tell(parent: QWidget, text: str) -> None:
    """Show a fault. It does not block, so the video plays on behind it."""
    _message(parent, QMessageBox.Icon.Warning, text).open()


def confirm(parent: QWidget, question: str, verb: str, action: Callable[[], object]) -> None:
    box = _message(parent, QMessageBox.Icon.Question, question)
    box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: action())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()


def _message(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Lipread", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


@contextmanager
def telling_faults(parent: QWidget) -> Iterator[None]:
    try:
        yield
    except (LipreadError, OSError) as error:
        tell(parent, describe_fault(error))


def describe_fault(error: LipreadError | OSError) -> str:
    if isinstance(error, LipreadError):
        return str(error)
    return f"{error.filename or 'The file'} could not be written: {error.strerror or error}."


def to_image(pixels: Array) -> QImage:
    """A grey or BGR array in the format that Qt paints without converting."""
    height, width = pixels.shape[:2]
    image = QImage(width, height, QImage.Format.Format_RGB32)
    target = np.frombuffer(image.bits(), np.uint8).reshape(height, width, 4)
    cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGRA if pixels.ndim == 2 else cv2.COLOR_BGR2BGRA, target)
    return image


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: QColor,
    bold: bool = False,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignCenter,
) -> None:
    """One line, as large as the box allows."""
    font = QFont(painter.font())
    font.setBold(bold)
    font.setPixelSize(max(int(box.height() * 0.72), 1))
    excess = QFontMetricsF(font).horizontalAdvance(text) / max(box.width(), 1)
    if excess > 1:
        font.setPixelSize(max(int(font.pixelSize() / excess * 0.97), 1))
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, text)
