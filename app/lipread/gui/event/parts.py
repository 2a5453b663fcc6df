"""The mirror, text, cards, marks and buttons of the game's screen. Each grows with its place."""

from collections.abc import Sequence
from enum import Enum, auto

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from lipread.gui.bridge import SessionBridge
from lipread.gui.event.wording import Choice
from lipread.gui.theme import ACCENT, BACKGROUND, DARK, FOREGROUND, MUTED, SUCCESS, WARNING
from lipread.gui.widgets.controls import capitalised
from lipread.gui.widgets.painting import draw_text, draw_wrapped
from lipread.gui.widgets.video_view import VideoView

SURFACE = QColor(DARK.surface)

# All set by eye.
_ROUNDING = 0.12  # of a box's shorter side
_LETTER_SHARE = 0.75  # of the height of a place for text
_LEAST_LETTERS_ACROSS = {True: 12, False: 24}  # of bold text, and of plain
_WIDEST_CAMERA = 16 / 9


def draw_box(painter: QPainter, box: QRectF, fill: QColor) -> None:
    radius = _ROUNDING * min(box.width(), box.height())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(box, radius, radius)


def inset(box: QRectF, across: float, down: float) -> QRectF:
    """Smaller at each side by these shares of its width and its height."""
    x, y = across * box.width(), down * box.height()
    return box.adjusted(x, y, -x, -y)


class Mirror(QWidget):
    """The video with the lips outlined. It fills the height, and loses its sides if it must."""

    def __init__(self, parent: QWidget, bridge: SessionBridge) -> None:
        super().__init__(parent)
        self._video = VideoView(bridge)
        self._video.setParent(self)
        self._video.setMinimumSize(1, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = round(_WIDEST_CAMERA * self.height())
        self._video.setGeometry((self.width() - width) // 2, 0, width, self.height())


class Text(QWidget):
    def __init__(self, parent: QWidget, colour: QColor, bold: bool = False) -> None:
        super().__init__(parent)
        self.text, self._colour, self._bold = "", colour, bold

    def show_text(self, text: str, colour: QColor | None = None) -> None:
        self.text, self._colour = text, colour or self._colour
        self.setAccessibleName(text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        # A tall place is for two lines, and must not make short text huge.
        largest = min(
            _LETTER_SHARE * self.height(), self.width() / _LEAST_LETTERS_ACROSS[self._bold]
        )
        with QPainter(self) as painter:
            draw_wrapped(painter, QRectF(self.rect()), self.text, self._colour, largest, self._bold)


class CardStyle(Enum):
    PLAIN = auto()
    FADED = auto()
    CHOSEN = auto()
    HIT = auto()
    MISS = auto()


_FILLS_AND_INKS = {
    CardStyle.PLAIN: (FOREGROUND, BACKGROUND),
    CardStyle.FADED: (SURFACE, MUTED),
    CardStyle.CHOSEN: (ACCENT, FOREGROUND),
    CardStyle.HIT: (SUCCESS, BACKGROUND),
    CardStyle.MISS: (WARNING, BACKGROUND),
}


class Card(QAbstractButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.card, self.look, self._tag = "", CardStyle.PLAIN, ""

    def show_card(self, card: str, look: CardStyle, tag: str) -> None:
        """`tag` says in words what the look says in colour."""
        self.card, self.look, self._tag = card, look, tag
        self.setAccessibleName(capitalised(card))
        self.setAccessibleDescription(tag)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, ink = _FILLS_AND_INKS[self.look]
        box = QRectF(self.rect())
        if self.look is CardStyle.FADED:
            box = inset(box, 0.04, 0.06)
        largest = min(box.height() / 3.6, box.width() / 7)
        with QPainter(self) as painter:
            draw_box(painter, box, fill)
            words = inset(box, 0.06, 0.19)
            draw_wrapped(painter, words, capitalised(self.card), ink, largest, bold=True)
            tag = QRectF(words.left(), words.bottom(), words.width(), 0.15 * box.height())
            draw_text(painter, tag, self._tag, ink)


class RoundMarkers(QWidget):
    """A row of circles: ticked, crossed, or still to come."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._results: Sequence[bool | None] = ()

    def show_marks(self, results: Sequence[bool], count: int) -> None:
        self._results = [*results, *[None] * (count - len(results))]
        self.setAccessibleName(f"{sum(results)} of {count}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        count = len(self._results)
        step = min(self.height(), self.width() / max(count, 1))
        left, top = (self.width() - count * step) / 2, (self.height() - step) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, result in enumerate(self._results):
                circle = inset(QRectF(left + index * step, top, step, step), 0.1, 0.1)
                colour = MUTED if result is None else SUCCESS if result else WARNING
                painter.setPen(QPen(colour, step / 24))
                painter.setBrush(BACKGROUND if result is None else colour)
                painter.drawEllipse(circle)
                if result is not None:
                    draw_text(painter, circle, "✓" if result else "✗", BACKGROUND, bold=True)


class ChoiceButton(QAbstractButton):
    """Large enough to touch, with its key written on it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._is_main, self._key = False, ""

    def show_choice(self, choice: Choice) -> None:
        self._is_main, self._key = choice.is_main, choice.key
        self.setText(choice.text)
        self.setAccessibleName(f"{choice.text} (key {choice.key})")

    def paintEvent(self, event: QPaintEvent) -> None:
        box, fill = QRectF(self.rect()), ACCENT if self._is_main else QColor(DARK.hover)
        words = inset(box, 0.05, 0.08)
        split = 0.64 * words.height()
        with QPainter(self) as painter:
            draw_box(painter, box, fill.darker() if self.isDown() else fill)
            upper = QRectF(words.left(), words.top(), words.width(), split)
            draw_text(painter, upper, self.text(), FOREGROUND, bold=True)
            draw_text(painter, words.adjusted(0, split, 0, 0), f"or press {self._key}", FOREGROUND)
