"""A take from end to end: its waveform, its lip motion, the trim marks and the playing position."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from lipread.arrays import Array
from lipread.corpus.trimming import SHORTEST_TRIM, Trim
from lipread.gui.theme import colours
from lipread.recording.playback import Curve, Playback
from lipread.tracking.utterance import LONGEST

# Sizes, in points.
_HEIGHT, _INSET, _LABEL_INSET, _RADIUS = 92, 9, 14, 7
_HANDLE_WIDTH, _HANDLE_HEIGHT, _GRAB_DISTANCE = 10, 24, 9
# A lane is filled by its curve's peak, but by no less than these, so that noise stays flat.
_QUIETEST_PEAK = 0.1  # of full scale
_FAINTEST_MOTION = 0.03  # eye distances a frame: the silence gate's highest threshold


class Timeline(QWidget):
    """A press on a trim mark drags it. Anywhere else, it seeks."""

    sought = Signal(float)
    trimmed = Signal(object)
    """With the `Trim`, once a mark has been let go."""

    def __init__(self, is_editable: bool) -> None:
        super().__init__()
        self.playback: Playback | None = None
        self.trim: Trim | None = None
        self.position = 0.0
        self.is_editable = is_editable
        self._dragged = ""
        """The field of the trim whose mark is held."""
        self._trim_at_press: Trim | None = None
        self.setFixedHeight(_HEIGHT)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Timeline, with the sound and the lip motion")

    def x_of(self, time: float | Array) -> Array:
        return np.asarray(_INSET + time / self._duration() * (self.width() - 2 * _INSET))

    def moved(self, mark: str, time: float) -> Trim:
        """The trim with its `start` or `end` as near to a time as a trim's limits allow."""
        start, end = self.trim or Trim(0, self._duration())
        if mark == "start":
            start = max(min(time, end - SHORTEST_TRIM), end - LONGEST, 0)
        else:
            end = min(max(time, start + SHORTEST_TRIM), start + LONGEST, self._duration())
        return Trim(round(start, 3), round(end, 3))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._dragged, self._trim_at_press = self._mark_near(event.position().x()), self.trim
            if not self._dragged:
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        time = float(np.interp(x, [_INSET, self.width() - _INSET], [0, self._duration()]))
        if self._dragged:
            self.trim = self.moved(self._dragged, time)
            self.sought.emit(getattr(self.trim, self._dragged))
        elif event.buttons() & Qt.MouseButton.LeftButton:
            self.sought.emit(time)
        else:
            shapes = Qt.CursorShape
            self.setCursor(shapes.SizeHorCursor if self._mark_near(x) else shapes.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._dragged = self._dragged, ""
        if dragged and self.trim != self._trim_at_press:
            self.trimmed.emit(self.trim)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = colours(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.accent_text if self.hasFocus() else theme.border))
            painter.setBrush(QColor(theme.surface))
            painter.drawRoundedRect(box, _RADIUS, _RADIUS)
            if not self.playback:
                return
            if self.trim:
                left, right = self.x_of(np.array(self.trim))
                painter.fillRect(QRectF(left, 1, right - left, _HEIGHT - 2), theme.accent_tint)
            self._paint_lanes(painter, self.playback)
            self._paint_marks(painter)

    def _paint_lanes(self, painter: QPainter, playback: Playback) -> None:
        theme, lane = colours(), _HEIGHT / 2
        painter.setPen(QColor(theme.muted))
        if waveform := playback.waveform:
            heights = _shares(waveform, _QUIETEST_PEAK) * (lane - _INSET) / 2
            xs, middle = self.x_of(np.minimum(waveform.times, playback.duration)), lane / 2
            painter.drawLines([QLineF(x, middle - h, x, middle + h) for x, h in zip(xs, heights)])
        line = self.fontMetrics().ascent()
        painter.drawText(QPointF(_LABEL_INSET, line + 2), "Sound" if waveform else "No sound")
        painter.drawText(
            QPointF(_LABEL_INSET, lane + line), "Lips" if playback.motion else "No face"
        )
        if motion := playback.motion:
            ys = _HEIGHT - _INSET / 2 - _shares(motion, _FAINTEST_MOTION) * (lane - _INSET)
            painter.setPen(QPen(QColor(theme.success), 2))
            painter.drawPolyline([QPointF(x, y) for x, y in zip(self.x_of(motion.times), ys)])

    def _paint_marks(self, painter: QPainter) -> None:
        theme = colours()
        painter.setPen(QPen(QColor(theme.accent_text), 2))
        painter.setBrush(QColor(theme.accent_text))
        for x in self.x_of(np.array(self.trim)) if self.trim else ():
            painter.drawLine(QLineF(x, 2, x, _HEIGHT - 2))
            if self.is_editable:
                handle = QRectF(0, 0, _HANDLE_WIDTH, _HANDLE_HEIGHT)
                handle.moveCenter(QPointF(x, _HEIGHT / 2))
                painter.drawRoundedRect(handle, _HANDLE_WIDTH / 3, _HANDLE_WIDTH / 3)
        painter.setPen(QPen(QColor(theme.text), 1.5))
        x = float(self.x_of(self.position))
        painter.drawLine(QLineF(x, 2, x, _HEIGHT - 2))

    def _duration(self) -> float:
        return max(self.playback.duration if self.playback else 0, SHORTEST_TRIM)

    def _mark_near(self, x: float) -> str:
        if not (self.is_editable and self.playback and self.trim):
            return ""
        distances = np.abs(self.x_of(np.array(self.trim)) - x)
        return Trim._fields[int(distances.argmin())] if distances.min() <= _GRAB_DISTANCE else ""


def _shares(curve: Curve, least_peak: float) -> Array:
    return curve.values / max(curve.values.max(), least_peak)
