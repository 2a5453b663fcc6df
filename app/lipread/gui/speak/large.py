"""Text and buttons that are as large as their room allows, for tired eyes and unsteady hands."""

from collections.abc import Callable, Sequence
from math import ceil

from PySide6.QtCore import QMargins, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QWidget,
)

from lipread.gui.theme import colours
from lipread.gui.widgets.controls import literal
from lipread.gui.widgets.painting import draw_wrapped

LEAST_BUTTON_HEIGHT = 44
"""Points: the size of a touch target in WCAG 2.2, level AAA."""

# These values are judgements, from screenshots.
_TEXT_MARGIN_SHARE, _TALLEST_TEXT = 0.03, 0.6  # of the width, and of the height
_BUTTON_FONT_SHARE = 0.15  # of the side of a square of the button's area, so that neighbours match
_BUTTON_PADDING = QMargins(12, 2, 12, 2)
_LEAST_BUTTON_WIDTH = 150  # points
_GAP = 8  # points between buttons
_BUTTON_ASPECT = 2.4  # width over height, which suits a phrase on two lines


class LargeText(QWidget):
    def __init__(self, name: str) -> None:
        """`name` is for screen readers."""
        super().__init__(accessibleName=name)
        self.text = ""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_text(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.setAccessibleDescription(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            margin = round(_TEXT_MARGIN_SHARE * self.width())
            box = self.rect().adjusted(margin, 0, -margin, 0)
            ink, largest = QColor(colours().text), _TALLEST_TEXT * box.height()
            draw_wrapped(painter, box.toRectF(), self.text, ink, largest, bold=True)


class LargeButton(QPushButton):
    """The theme draws the button, and its words are wrapped inside."""

    def __init__(self, words: str, clicked: Callable[[], object], is_primary: bool = False) -> None:
        super().__init__(literal(words), autoDefault=False)
        self.setAccessibleName(words)
        self.words = words
        self.setProperty("kind", "primary" if is_primary else "")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.clicked.connect(lambda: clicked())

    def minimumSizeHint(self) -> QSize:
        return QSize(LEAST_BUTTON_HEIGHT, LEAST_BUTTON_HEIGHT)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        option, theme = QStyleOptionButton(), colours()
        self.initStyleOption(option)
        option.text = ""
        is_primary = self.property("kind") == "primary"
        colour = theme.on_accent if is_primary else theme.text
        largest = round(_BUTTON_FONT_SHARE * (self.width() * self.height()) ** 0.5)
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)
            ink = QColor(colour if self.isEnabled() else theme.disabled)
            box = self.rect().marginsRemoved(_BUTTON_PADDING)
            draw_wrapped(painter, box.toRectF(), self.words, ink, largest, bold=is_primary)


class ButtonGrid(QWidget):
    """Buttons of one size, in as many columns as suit its shape."""

    def __init__(self, buttons: Sequence[LargeButton] = ()) -> None:
        super().__init__()
        self.buttons: list[LargeButton] = []
        self._columns = 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)
        self.replace_buttons(buttons)

    def replace_buttons(self, buttons: Sequence[LargeButton]) -> None:
        for button in self.buttons:
            self._grid.removeWidget(button)
            button.hide()
            button.deleteLater()
        self.buttons, self._columns = list(buttons), 0
        self._arrange()

    def least_height(self, width: int) -> int:
        """With less, some of the buttons would be too small to read or touch."""
        rows = ceil(len(self.buttons) / max(width // _LEAST_BUTTON_WIDTH, 1))
        return rows * (LEAST_BUTTON_HEIGHT + _GAP) - _GAP

    def minimumSizeHint(self) -> QSize:
        """One button: the grid fits itself to its room, and never the other way round."""
        return QSize(LEAST_BUTTON_HEIGHT, LEAST_BUTTON_HEIGHT)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        columns = max(range(1, len(self.buttons) + 1), key=self._suitability, default=0)
        if columns != self._columns:
            self._columns = columns
            for column in range(max(columns, self._grid.columnCount())):
                self._grid.setColumnStretch(column, int(column < columns))
            for button in self.buttons:
                self._grid.removeWidget(button)
            for index, button in enumerate(self.buttons):
                self._grid.addWidget(button, *divmod(index, columns))

    def _suitability(self, columns: int) -> tuple[bool, float]:
        """Whether the buttons would be tall enough to touch, then how much room words would get."""
        height = (self.height() + _GAP) / ceil(len(self.buttons) / columns) - _GAP
        return height >= LEAST_BUTTON_HEIGHT, min(self.width() / columns / _BUTTON_ASPECT, height)
