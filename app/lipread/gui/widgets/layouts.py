"""Rows, columns and panels."""

from typing import TypeVar

from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
"""Stands for spare room in `row` and `column`."""

Box = TypeVar("Box", bound=QBoxLayout)
Item = QWidget | QLayout | None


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
