"""The video, with the lips and the word drawn over it."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QImage,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPolygonF,
    QRegion,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from lipread.capture.frame import Frame, Source
from lipread.features.sif import INNER, OUTER
from lipread.gui.bridge import SessionBridge
from lipread.gui.theme import BACKGROUND, FOREGROUND, SUCCESS
from lipread.gui.widgets.caption import Caption, caption, draw_caption, place_caption
from lipread.gui.widgets.painting import scaled_image
from lipread.recognition.reading import Reading
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.status import State, Status

# All set by eye.
_LIPS_VIEW_WIDTH = 1.3  # eye distances
_CAPTION_SHARE, _BADGE_SHARE = 0.095, 0.028  # the text's size, over the view's height
_MOUTH_CLEARANCE = 0.15  # mouth widths to keep free above and below the lips
_MOUTH_WIDTH_PER_PEN = 60
_MOST_ENLARGEMENT = 1.4  # of a draft of the picture, before it looks softer than a webcam is anyway
_MARGIN, _CORNER_RADIUS = 10, 10  # points


class VideoView(QWidget):
    """A frame is converted when it is first painted, so a hidden view costs nothing."""

    def __init__(self, bridge: SessionBridge | None = None) -> None:
        """With a bridge it shows the session's source. Captions come from `show_reading`."""
        super().__init__()
        self.mirror = True
        self.badge = ""
        self.lips_only = False
        """Zoom in on the mouth."""
        self.reading: Reading | None = None
        self.frames_painted = 0
        self.picture_box = QRect()
        """Where the picture was last painted."""
        self._frame: Frame | None = None
        self._tracked: TrackedFrame | None = None
        self._source: Source | None = None
        self._image: QImage | None = None
        self._crop = 0, 0, 1, 1
        self._caption: Caption | None = None
        self._caption_box: QRectF | None = None
        self._plates: dict[tuple[str, str], QImage] = {}
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(160, 120)
        self.setAccessibleName("Video")
        if bridge:
            self._session = bridge.session
            self._choose_mirror()
            bridge.settings_changed.connect(self._choose_mirror)
            bridge.frame.connect(self._note_frame)
            bridge.tracked.connect(self._note_tracked)
            bridge.status.connect(self._note_status)

    def show_frame(self, frame: Frame | None) -> None:
        before, self._frame, self._image = self._frame, frame, None
        is_alike = before and frame and before.size == frame.size
        if is_alike and not self.lips_only and not self.picture_box.isEmpty():
            self.update(self.picture_box)
        else:
            self.update()

    def show_reading(self, reading: Reading | None, correction: str | None = None) -> None:
        """Its caption stays until the next."""
        self.reading = reading
        text = caption(reading, correction) if reading else None
        if text != self._caption:
            self._caption, self._caption_box = text, None
            self._plates.clear()
            self.setAccessibleDescription(text.words if text else "")
            self.update()

    def _choose_mirror(self) -> None:
        """People expect a mirror of themselves, and a video as it was filmed."""
        source = self._session.source
        self.mirror = self._session.settings.mirror and (source is None or source.live)

    @property
    def _follows_source(self) -> bool:
        """Visitors' pictures go only to the view that they are looking at."""
        return self.isVisible() or not self._session.mode.is_public

    def _note_frame(self, frame: Frame) -> None:
        if self._follows_source:
            self.show_frame(frame)

    def _note_tracked(self, tracked: TrackedFrame) -> None:
        if self._follows_source:
            self._tracked = tracked

    def _note_status(self, status: Status) -> None:
        """A video keeps its picture while it is sought, and at its end."""
        source, self._tracked = self._session.source, None
        is_new, self._source = source is not self._source, source
        self._choose_mirror()
        if status.state is not State.RUNNING:
            has_picture = source and not source.live and status.state is not State.FAILED
            self.show_frame(self._frame if has_picture and not is_new else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._image = self._caption_box = None
        self._plates.clear()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._frame and self._image is None:
            self._convert(self._frame)
            self.frames_painted += 1
        with QPainter(self) as painter:
            picture = self.picture_box if self._image else QRect()
            painter.setClipRegion(event.region() - QRegion(picture))
            painter.fillRect(self.rect(), BACKGROUND)
            painter.setClipping(False)
            if self._image:
                painter.drawImage(picture, self._image)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.paint_over_picture(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for corner in _corners(self.width(), self.height()):
                if event.rect().intersects(corner.boundingRect().toRect()):
                    painter.fillPath(corner, self.palette().window())

    def paint_over_picture(self, painter: QPainter) -> None:
        mouth = self._paint_lips(painter, self._tracked) if self._tracked else None
        view = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        if self.badge:
            painter.drawImage(view.topLeft(), self._plate(Caption(self.badge), _BADGE_SHARE))
        if self._caption:
            plate, was = self._plate(self._caption, _CAPTION_SHARE), self._caption_box
            self._caption_box = place_caption(plate.deviceIndependentSize(), view, mouth, was)
            painter.drawImage(self._caption_box, plate)
            if was and was != self._caption_box:
                self.update()  # it may have reached beyond the picture

    def _convert(self, frame: Frame) -> None:
        left, top, width, height = self._crop = self._part_to_show(frame)
        scale = min(self.width() / width, self.height() / height)
        box = QRect(0, 0, max(round(width * scale), 1), max(round(height * scale), 1))
        box.moveCenter(self.rect().center())
        ratio = self.devicePixelRatioF()
        pixels, shrinkage = frame.draft(_MOST_ENLARGEMENT / (scale * ratio))
        rows = slice(top // shrinkage, math.ceil((top + height) / shrinkage))
        columns = slice(left // shrinkage, math.ceil((left + width) / shrinkage))
        self.picture_box = box
        self._image = scaled_image(pixels[rows, columns], box.size() * ratio, self.mirror)

    def _part_to_show(self, frame: Frame) -> tuple[int, int, int, int]:
        """Left, top, width and height, in the frame's pixels."""
        face = self._tracked.face if self._tracked else None
        if not (face and self.lips_only):
            return 0, 0, *frame.size
        size = np.array([1, self.height() / self.width()]) * _LIPS_VIEW_WIDTH * face.eye_distance
        corner = np.clip(face.lips.mean(axis=0) - size / 2, 0, np.subtract(frame.size, 2))
        left, top = corner.astype(int).tolist()
        width, height = np.minimum(size + 2, frame.size - corner).astype(int).tolist()
        return left, top, width, height

    def _plate(self, text: Caption, share: float) -> QImage:
        key = text.words, text.detail
        if key not in self._plates:
            size, widest = share * self.height(), self.width() - 2 * _MARGIN
            ratio = self.devicePixelRatioF()
            self._plates[key] = draw_caption(text, self.font(), size, widest, ratio)
        return self._plates[key]

    def _paint_lips(self, painter: QPainter, tracked: TrackedFrame) -> QRectF | None:
        """Returns the part of the view that the caption must leave free."""
        if tracked.face is None:
            return None
        box, (left, top, width, _) = self.picture_box, self._crop
        scale, edge = box.width() / width, box.left() + self.mirror * box.width()
        across, upper = -scale if self.mirror else scale, box.top()
        dots = [
            QPointF(edge + across * (x - left + 0.5), upper + scale * (y - top + 0.5))
            for x, y in tracked.face.lips.tolist()
        ]
        mouth = QPolygonF(dots).boundingRect()
        weight = min(max(mouth.width() / _MOUTH_WIDTH_PER_PEN, 1), 2)
        pen = QPen(SUCCESS, 1.5 * weight) if tracked.speaking else QPen(FOREGROUND, weight / 2)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.drawPolygon(dots[OUTER])
        painter.drawPolygon(dots[INNER])
        clearance = _MOUTH_CLEARANCE * mouth.width()
        return mouth.adjusted(0, -clearance, 0, clearance)


@lru_cache(maxsize=8)
def _corners(width: int, height: int) -> list[QPainterPath]:
    """What rounding cuts off each corner of a view. Clipping to a path would cost far more."""
    rounded, corners = QPainterPath(), []
    rounded.addRoundedRect(0, 0, width, height, _CORNER_RADIUS, _CORNER_RADIUS)
    for left in (0, width - _CORNER_RADIUS):
        for top in (0, height - _CORNER_RADIUS):
            square = QPainterPath()
            square.addRect(left, top, _CORNER_RADIUS, _CORNER_RADIUS)
            corners.append(square - rounded)
    return corners
