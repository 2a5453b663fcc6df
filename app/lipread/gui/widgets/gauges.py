"""What the recogniser sees and thinks: the lip patch, the speech meter, bars of confidence."""

import time
from collections import deque
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from lipread.capture.frame import Frame
from lipread.capture.synthetic import load_synthetic_face, widened
from lipread.gui.widgets.parts import DOUBT, GOOD, MIST, NIGHT, draw_text, to_image
from lipread.gui.widgets.video_view import VideoView
from lipread.recognition.reading import Guess, Reading
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.utterance import RATE

MEMBER_NAMES = {
    "cnn": "3D CNN",
    "sif": "SIF",
    "mip": "MIP",
    "lbp": "LBP-TOP",
    "paper-cnn": "Paper CNN",
    "taught": "Taught",
}


class PatchView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._image: QImage | None = None
        self.setMinimumSize(96, 60)
        self.setAccessibleName("The mouth as the model sees it")

    def show_tracked(self, tracked: TrackedFrame | None) -> None:
        self._image = to_image(tracked.lips.patch) if tracked and tracked.lips else None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), NIGHT)
            if self._image:
                painter.drawImage(self.rect(), self._image)


class SpeechMeter(QWidget):
    """The last few seconds of lip motion, against the gate's threshold."""

    _FULL = 0.06  # the motion that fills the height

    def __init__(self) -> None:
        super().__init__()
        self._levels: deque[tuple[float, bool]] = deque(maxlen=4 * RATE)
        self._threshold = 0.0
        self.setMinimumSize(160, 60)
        self.setAccessibleName("Speech meter")

    def show_tracked(self, tracked: TrackedFrame | None) -> None:
        if tracked:
            self._levels.appendleft((tracked.motion, tracked.speaking))
            self._threshold = tracked.threshold
        else:
            self._levels.clear()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height, step = self.width(), self.height(), self.width() / (4 * RATE)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), NIGHT)
            for age, (motion, speaking) in enumerate(self._levels, 1):
                top = self._level(motion)
                bar = QRectF(width - age * step, top, step - 1, height - top)
                painter.fillRect(bar, GOOD if speaking else MIST)
            if self._levels:
                line = self._level(self._threshold)
                painter.setPen(QPen(DOUBT, 1, Qt.PenStyle.DashLine))
                painter.drawLine(QPointF(0, line), QPointF(width, line))

    def _level(self, motion: float) -> float:
        return (self.height() - 1) * (1 - min(motion / self._FULL, 1) ** 0.6)


class Bars(QWidget):
    """Rows of a name, a guess and its confidence. The text grows with the widget."""

    def __init__(self, name: str, count: int, row_height: int) -> None:
        super().__init__()
        self.rows: Sequence[tuple[str, Guess]] = ()
        self._count = count
        self.setMinimumHeight(count * row_height)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(name)

    def show_guesses(self, reading: Reading | None) -> None:
        self._show([("", guess) for guess in reading.guesses] if reading else [])

    def show_votes(self, reading: Reading | None) -> None:
        votes = reading.votes if reading else {}
        self._show([(MEMBER_NAMES[name], guess) for name, guess in votes.items()])

    def _show(self, rows: Sequence[tuple[str, Guess]]) -> None:
        self.rows = rows
        self.setAccessibleDescription(", ".join(f"{n} {g[0]} {g[1]:.0%}" for n, g in rows))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        count = max(self._count, len(self.rows))
        width, height = self.width(), self.height() / count
        ink = self.palette().windowText().color()
        track, fill = QColor(ink), QColor("#3b82f6")
        track.setAlpha(22)
        fill.setAlpha(110)
        left, right = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
        with QPainter(self) as painter:
            for index in range(count):
                name, guess = self.rows[index] if index < len(self.rows) else ("", None)
                start, top = (0.27 * width if name else 0), index * height
                bar = QRectF(start, top + 1, width - start, height - 3)
                painter.fillRect(bar, track)
                if guess:
                    painter.fillRect(bar.adjusted(0, 0, (guess[1] - 1) * bar.width(), 0), fill)
                    text = bar.adjusted(6, height * 0.08, -6, -height * 0.08)
                    share = f"{guess.confidence:.0%}"
                    draw_text(painter, text, share, ink, align=right)
                    text.setWidth(text.width() - 1.7 * height)
                    draw_text(painter, text, guess.label, ink, not name and not index, left)
                    heading = QRectF(0, text.top(), max(start - 4, 0), text.height())
                    draw_text(painter, heading, name, ink, align=left)


class PuppetView(VideoView):
    """The synthetic speaker, saying one command over and over."""

    _CYCLE, _LEAD = 2.4, 0.6  # seconds

    def __init__(self) -> None:
        super().__init__()
        self.badge = "Synthetic speaker"
        self._command, self._began = "", 0.0
        self._timer = QTimer(self, interval=40)
        self._timer.timeout.connect(self._advance)

    def say(self, command: str | None) -> bool:
        """Whether it can: it knows only the built-in commands."""
        if command is None or command not in load_synthetic_face().sayings:
            self._timer.stop()
            return False
        if command != self._command or not self._timer.isActive():
            self._command, self._began = command, time.monotonic()
            self._timer.start()
            self._advance()
        return True

    def _advance(self) -> None:
        moment = (time.monotonic() - self._began) % self._CYCLE - self._LEAD
        face = load_synthetic_face().saying(self._command, moment)
        width = max(len(face) * self.width() // self.height(), len(face))
        self.show_frame(Frame(moment, widened(face, (width, len(face)))))
