"""Errors and questions, in boxes that do not block."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QMessageBox,
    QWidget,
)

from lipread.errors import LipreadError
from lipread.session.workers import describe_fault


def show_error(parent: QWidget, text: str) -> None:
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
def showing_errors(parent: QWidget) -> Iterator[None]:
    try:
        yield
    except (LipreadError, OSError) as error:
        show_error(parent, describe_fault(error))
