"""Where things stand on the game's screen, in fractions of it, so that it reads the same on any."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize


class Place(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def on(self, screen: QSize) -> QRect:
        x, y = screen.width(), screen.height()
        return QRectF(self.left * x, self.top * y, self.width * x, self.height * y).toRect()

    def cell(self, screen: QSize, index: int, columns: int, rows: int = 1) -> QRect:
        """One of a grid that fills it, counted row by row."""
        gap = round(_GAP * min(screen.width(), screen.height()))
        whole, (row, column) = self.on(screen), divmod(index, columns)
        x, y = (whole.width() + gap) // columns, (whole.height() + gap) // rows
        return QRect(whole.left() + column * x, whole.top() + row * y, x - gap, y - gap)


class Places(NamedTuple):
    title: Place
    score: Place
    headline: Place
    line: Place
    mirror: Place
    """The video while nobody plays."""
    video: Place
    advice: Place
    cards: Place
    note: Place
    strip: Place
    votes: Place
    choices: Place
    lone_choice: Place
    privacy: Place


# All set by eye.
_GAP = 0.02  # of the screen's shorter side
LANDSCAPE = Places(
    title=Place(0.25, 0.025, 0.5, 0.05),
    score=Place(0.77, 0.02, 0.2, 0.06),
    headline=Place(0.03, 0.085, 0.94, 0.125),
    line=Place(0.03, 0.21, 0.94, 0.06),
    mirror=Place(0.03, 0.29, 0.94, 0.65),
    video=Place(0.03, 0.3, 0.38, 0.47),
    advice=Place(0.03, 0.78, 0.38, 0.04),
    cards=Place(0.43, 0.3, 0.54, 0.47),
    note=Place(0.43, 0.78, 0.54, 0.04),
    strip=Place(0.03, 0.3, 0.525, 0.5),
    votes=Place(0.57, 0.3, 0.4, 0.5),
    choices=Place(0.14, 0.835, 0.72, 0.105),
    lone_choice=Place(0.36, 0.835, 0.28, 0.105),
    privacy=Place(0.03, 0.955, 0.94, 0.032),
)
PORTRAIT = Places(
    title=Place(0.04, 0.012, 0.92, 0.03),
    score=Place(0.2, 0.047, 0.6, 0.035),
    headline=Place(0.04, 0.085, 0.92, 0.11),
    line=Place(0.04, 0.195, 0.92, 0.055),
    mirror=Place(0.0, 0.27, 1.0, 0.65),
    video=Place(0.04, 0.255, 0.92, 0.277),
    advice=Place(0.04, 0.532, 0.92, 0.024),
    cards=Place(0.04, 0.56, 0.92, 0.27),
    note=Place(0.04, 0.835, 0.92, 0.025),
    strip=Place(0.04, 0.27, 0.92, 0.3),
    votes=Place(0.04, 0.585, 0.92, 0.27),
    choices=Place(0.04, 0.875, 0.92, 0.07),
    lone_choice=Place(0.2, 0.875, 0.6, 0.07),
    privacy=Place(0.04, 0.96, 0.92, 0.025),
)
