"""Helpers for widgets that paint pictures and text themselves."""

from bisect import bisect_left

import cv2
import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter

from lipread.arrays import Array

_FONT_SHARE = 0.72  # of the box's height, which leaves room for accents and descenders
_SHRINK_MARGIN = 0.97  # text does not narrow exactly in step with its font size
_SMALLEST_FONT = 11  # pixels; set by eye
_WRAPPED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_BROKEN_ANYWHERE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWrapAnywhere


def to_image(pixels: Array) -> QImage:
    """A grey or BGR array in the format that Qt paints without converting."""
    image, target = _blank_image(*pixels.shape[1::-1])
    cv2.cvtColor(pixels, _to_bgra(pixels), target)
    return image


def scaled_image(pixels: Array, size: QSize, mirror: bool) -> QImage:
    """Like `to_image`, at another size. OpenCV scales several times faster than Qt does."""
    width, height = size.width(), size.height()
    image, target = _blank_image(width, height)
    # Whichever of the two pictures is the smaller is the one to flip and convert.
    if width < pixels.shape[1]:
        cv2.cvtColor(cv2.resize(pixels, (width, height)), _to_bgra(pixels), target)
        if mirror:
            cv2.flip(target, 1, target)
    else:
        converted = cv2.cvtColor(pixels, _to_bgra(pixels))
        if mirror:
            cv2.flip(converted, 1, converted)
        cv2.resize(converted, (width, height), target)
    return image


def _blank_image(width: int, height: int) -> tuple[QImage, Array]:
    """With an array that shares its memory."""
    image = QImage(width, height, QImage.Format.Format_RGB32)
    return image, np.frombuffer(image.bits(), np.uint8).reshape(height, width, 4)


def _to_bgra(pixels: Array) -> int:
    return cv2.COLOR_GRAY2BGRA if pixels.ndim == 2 else cv2.COLOR_BGR2BGRA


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
    font.setPixelSize(max(int(box.height() * _FONT_SHARE), 1))
    excess = QFontMetricsF(font).horizontalAdvance(text) / max(box.width(), 1)
    if excess > 1:
        font.setPixelSize(max(int(font.pixelSize() / excess * _SHRINK_MARGIN), 1))
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, text)


def draw_wrapped(
    painter: QPainter, box: QRectF, text: str, colour: QColor, largest: float, bold: bool
) -> None:
    """Over as many lines as it needs, in the largest font that fits, up to `largest` pixels."""
    font = QFont(painter.font())
    font.setBold(bold)

    def overflows(pixels: int) -> bool:
        font.setPixelSize(pixels)
        needed = QFontMetricsF(font).boundingRect(box, _WRAPPED, text)
        return needed.width() > box.width() or needed.height() > box.height()

    sizes = range(_SMALLEST_FONT, max(round(largest), _SMALLEST_FONT) + 1)
    fitting = bisect_left(sizes, True, key=overflows)
    font.setPixelSize(sizes[max(fitting - 1, 0)])
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(box, _WRAPPED if fitting else _BROKEN_ANYWHERE, text)
