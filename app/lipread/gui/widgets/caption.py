"""The words that are laid over the video, drawn once and placed clear of the mouth."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter

from lipread.gui.theme import FOREGROUND, MUTED, SUCCESS, WARNING
from lipread.gui.widgets.controls import capitalised
from lipread.recognition.lesson import NOT_A_COMMAND
from lipread.recognition.reading import Reading
from lipread.session.verdict import grade

_PLATE = QColor(10, 12, 16, 205)
_WRAPPED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_MOST_LINES = 2.5  # a phrase's height at most, in lines of the full size
_SHRINK_STEP = 0.88
_SMALLEST_TEXT = 12  # pixels
_DETAIL_SHARE, _PADDING_SHARE = 0.36, 0.2  # of the large text's size


class Caption(NamedTuple):
    words: str
    detail: str = ""
    colour: QColor = FOREGROUND


def caption(reading: Reading, correction: str | None = None) -> Caption:
    """The best guess and its grade. The words alone tell the grades apart, without the colour."""
    if correction is not None:
        name = "Not a command" if correction == NOT_A_COMMAND else capitalised(correction)
        return Caption(name, "Learned from you", FOREGROUND)
    name, verdict = capitalised(reading.label), grade(reading).value
    if not reading.final:
        return Caption(f"{name}…", verdict, MUTED)
    if reading.accepted:
        return Caption(name, verdict, SUCCESS)
    return Caption(f"{name.removesuffix('?')}?", verdict, WARNING)


def draw_caption(text: Caption, font: QFont, size: float, widest: float, ratio: float) -> QImage:
    """A dark plate with the words on it, `size` pixels high unless they must shrink to fit.

    `ratio` is the screen's device pixel ratio.
    """
    padding = size * _PADDING_SHARE
    room = QRectF(0, 0, max(widest - 4 * padding, 1), size * _MOST_LINES)
    large, small = QFont(font), QFont(font)
    large.setBold(bool(text.detail))
    small.setPixelSize(max(round(size * _DETAIL_SHARE), _SMALLEST_TEXT))
    while True:
        large.setPixelSize(max(round(size), _SMALLEST_TEXT))
        words = QFontMetricsF(large).boundingRect(room, _WRAPPED, text.words).size()
        if size <= _SMALLEST_TEXT or words.boundedTo(room.size()) == words:
            break
        size *= _SHRINK_STEP
    detail = QFontMetricsF(small).size(0, text.detail) if text.detail else QSizeF(0, 0)
    width = min(max(words.width(), detail.width()), room.width()) + 4 * padding + 2
    height = words.height() + detail.height() + 2 * padding
    pixels = math.ceil(width * ratio), math.ceil(height * ratio)
    plate = QImage(*pixels, QImage.Format.Format_ARGB32_Premultiplied)
    plate.setDevicePixelRatio(ratio)
    plate.fill(Qt.GlobalColor.transparent)
    with QPainter(plate) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_PLATE)
        painter.drawRoundedRect(QRectF(0, 0, width, height), 1.5 * padding, 1.5 * padding)
        box = QRectF(2 * padding, padding * 0.8, width - 4 * padding, words.height())
        painter.setFont(large)
        painter.setPen(text.colour)
        painter.drawText(box, _WRAPPED, text.words)
        painter.setFont(small)
        painter.setPen(FOREGROUND)
        painter.drawText(QRectF(0, box.bottom(), width, detail.height()), _WRAPPED, text.detail)
    return plate


def place_caption(size: QSizeF, view: QRectF, mouth: QRectF | None, was: QRectF | None) -> QRectF:
    """Where the plate goes: at the view's bottom or top, and smaller if neither has room.

    It stays on the side where it `was` for as long as it fits there, so that it does not flit.
    """
    above, below = 0.0, view.height()
    if mouth:
        above = min(max(mouth.top() - view.top(), 0), view.height())
        below = min(max(view.bottom() - mouth.bottom(), 0), view.height())
    was_on_top = was is not None and was.top() == view.top()
    if was_on_top and above >= size.height():
        is_on_top = True
    else:
        is_on_top = below < size.height() and above > below
    size = size * min((above if is_on_top else below) / size.height(), 1)
    top = view.top() if is_on_top else view.bottom() - size.height()
    return QRectF(round(view.center().x() - size.width() / 2), top, size.width(), size.height())
