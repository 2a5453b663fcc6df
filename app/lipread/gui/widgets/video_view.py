"""The video, with the lips and the word drawn over it."""

import cv2
import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from lipread.arrays import Array
from lipread.capture.frame import Frame
from lipread.features.sif import INNER, OUTER
from lipread.gui.bridge import SessionBridge
from lipread.gui.theme import BACKGROUND, FOREGROUND, MUTED, SUCCESS, WARNING
from lipread.gui.widgets.painting import draw_text, to_image
from lipread.recognition.reading import Reading
from lipread.session.settings import Settings
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.status import State, Status

_CAPTION_DURATION = 4000  # milliseconds
_FAINTEST_GUESS = 0.01  # a confidence that would be shown as under 1% is not worth naming
_LIPS_VIEW_WIDTH = 1.3  # eye distances
_LIPS_VIEW_CENTRE = 0.5, 0.36  # above the middle, to stay clear of the caption
_CAPTION_BACKGROUND = QColor(10, 12, 16, 185)


def caption(reading: Reading) -> tuple[str, str, QColor]:
    """The large line, the small line and their colour. The words alone tell the three apart."""
    if not reading.final:
        return f"{reading.label}…" if reading.accepted else "…", "", MUTED
    if reading.accepted:
        return reading.label, f"{reading.confidence:.0%} sure", SUCCESS
    likely = " or ".join(
        f"“{g.label}”" for g in reading.guesses[:2] if g.confidence >= _FAINTEST_GUESS
    )
    return "not sure", f"maybe {likely}" if likely else "that looked like no command", WARNING


class VideoView(QWidget):
    def __init__(self, bridge: SessionBridge | None = None, words: bool = True) -> None:
        """With a bridge it follows the session, and with `words` captions each reading too."""
        super().__init__()
        self.mirror = True
        self.badge = ""
        self.lips_only = False
        """Zoom in on the mouth."""
        self.reading: Reading | None = None
        self.frames_painted = 0
        self._frame: Frame | None = None
        self._tracked: TrackedFrame | None = None
        self._fade = QTimer(self, singleShot=True, interval=_CAPTION_DURATION)
        self._fade.timeout.connect(lambda: self.show_reading(None))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(160, 120)
        self.setAccessibleName("Video")
        if bridge:
            self._note_settings(bridge.session.settings)
            bridge.settings_changed.connect(self._note_settings)
            bridge.frame.connect(self.show_frame)
            bridge.tracked.connect(self._note_tracked)
            bridge.status.connect(self._note_status)
            if words:
                bridge.reading.connect(self.show_reading)

    def show_frame(self, frame: Frame | None) -> None:
        self._frame = frame
        self.update()

    def show_reading(self, reading: Reading | None) -> None:
        self.reading = reading
        if reading:
            self._fade.start()
        self.setAccessibleDescription(caption(reading)[0] if reading else "")
        self.update()

    def _note_settings(self, settings: Settings) -> None:
        self.mirror = settings.mirror

    def _note_tracked(self, tracked: TrackedFrame) -> None:
        self._tracked = tracked

    def _note_status(self, status: Status) -> None:
        self._tracked = None
        if status.state is not State.RUNNING:
            self.show_frame(None)
        if status.state is State.OPENING:
            self.show_reading(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), BACKGROUND)
            if self._frame:
                self._paint_picture(painter, self._frame.image)
                self.frames_painted += 1
            if self.reading:
                self._paint_word(painter, self.reading)
            if self.badge and self._frame:
                self._paint_badge(painter)

    def _paint_picture(self, painter: QPainter, pixels: Array) -> None:
        face = self._tracked.face if self._tracked else None
        corner = np.zeros(2, int)
        if face and self.lips_only:
            size = (
                np.array([1, self.height() / self.width()]) * _LIPS_VIEW_WIDTH * face.eye_distance
            )
            top_left = face.lips.mean(axis=0) - size * _LIPS_VIEW_CENTRE
            corner = np.clip(top_left, 0, np.array(pixels.shape[1::-1]) - 2).astype(int)
            (left, top), (right, bottom) = corner, corner + size.astype(int) + 2
            pixels = pixels[top:bottom, left:right]
        height, width = pixels.shape[:2]
        scale = min(self.width() / width, self.height() / height)
        origin = np.array([self.width() - width * scale, self.height() - height * scale]) / 2
        painter.drawImage(QPointF(*origin.round()), self._scaled(pixels, scale))
        if face and self._tracked:
            points = (face.lips - corner + 0.5) * scale
            if self.mirror:
                points[:, 0] = width * scale - points[:, 0]
            _paint_lips(painter, points + origin, self._tracked.speaking)

    def _scaled(self, pixels: Array, scale: float) -> QImage:
        # OpenCV scales several times faster than Qt's raster engine.
        ratio = self.devicePixelRatioF()
        width, height = (max(round(side * scale * ratio), 1) for side in pixels.shape[1::-1])
        scaled = cv2.resize(pixels, (width, height))
        image = to_image(cv2.flip(scaled, 1) if self.mirror else scaled)
        image.setDevicePixelRatio(ratio)
        return image

    def _paint_word(self, painter: QPainter, reading: Reading) -> None:
        word, detail, colour = caption(reading)
        height = self.height() * (0.3 if self.lips_only else 0.2)
        top, width = self.height() - height, self.width() - 24
        painter.fillRect(QRectF(0, top, self.width(), height), _CAPTION_BACKGROUND)
        draw_text(painter, QRectF(12, top, width, height * 0.72), word, colour, bold=True)
        draw_text(painter, QRectF(12, top + height * 0.7, width, height * 0.24), detail, FOREGROUND)

    def _paint_badge(self, painter: QPainter) -> None:
        height = max(self.height() * 0.05, 22)
        box = QRectF(10, 10, min(height * 0.42 * len(self.badge), self.width() - 20), height)
        painter.fillRect(box, _CAPTION_BACKGROUND)
        draw_text(painter, box.adjusted(8, 2, -8, -2), self.badge, FOREGROUND)


def _paint_lips(painter: QPainter, points: Array, speaking: bool) -> None:
    dots = [QPointF(x, y) for x, y in points.tolist()]
    weight = float(np.clip(np.ptp(points[:, 0]) / 70, 1, 3)) * (1.4 if speaking else 1)
    colour = SUCCESS if speaking else FOREGROUND
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour, weight * 0.6))
    painter.drawPolygon(dots[OUTER])
    painter.drawPolygon(dots[INNER])
    painter.setPen(QPen(colour, weight * 2, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    painter.drawPoints(dots)
