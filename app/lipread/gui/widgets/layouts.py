"""Rows, columns and panels."""

from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
"""Stands for spare room in `row` and `column`."""

PAGE_MARGIN = 14
"""Points between a page's edge and its contents."""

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


def card(
    layout: QLayout, kind: Literal["card", "offer", "alert"] = "card", margin: int = 12
) -> QFrame:
    """A rounded box: plain, tinted with the accent for an offer, or outlined for an alert."""
    frame = QFrame()
    frame.setProperty("kind", kind)
    layout.setContentsMargins(margin, margin, margin, margin)
    frame.setLayout(layout)
    return frame


def scrolling(contents: QWidget) -> QScrollArea:
    """For what may be taller than a small screen."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(contents)
    return area


def _filled[Box: QBoxLayout](box: Box, items: tuple[Item, ...]) -> Box:
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box
