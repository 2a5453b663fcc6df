"""What the recogniser sees and thinks: the lip patch, the speech meter, bars of confidence."""

from collections import deque
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from lipread.arrays import Array
from lipread.gui.theme import ACCENT, BACKGROUND, MUTED, SUCCESS, WARNING
from lipread.gui.widgets.controls import capitalised
from lipread.gui.widgets.painting import draw_text, to_image
from lipread.recognition.classifiers.registry import CLASSIFIERS
from lipread.recognition.reader import LESSONS
from lipread.recognition.reading import Guess, Reading
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.utterance import RATE

CLASSIFIER_NAMES = {name: kind.title for name, kind in CLASSIFIERS.items()} | {LESSONS: "Taught"}


class PatchView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._patch: Array | None = None
        self.setMinimumSize(96, 60)
        self.setAccessibleName("The mouth as the model sees it")

    def show_tracked(self, tracked: TrackedFrame | None) -> None:
        self._patch = tracked.lips.patch if tracked and tracked.lips else None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), BACKGROUND)
            if self._patch is not None:
                painter.drawImage(self.rect(), to_image(self._patch))


class SpeechMeter(QWidget):
    """The last few seconds of lip motion, against the gate's threshold."""

    _FULL_SCALE = 0.06  # the motion that fills the height
    _GAMMA = 0.6  # lifts faint motion, so that the threshold stands clear of the floor
    _FRAMES_SHOWN = 4 * RATE  # four seconds

    def __init__(self) -> None:
        super().__init__()
        self._levels: deque[tuple[float, bool]] = deque(maxlen=self._FRAMES_SHOWN)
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
        width, height, step = self.width(), self.height(), self.width() / (self._FRAMES_SHOWN)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), BACKGROUND)
            for age, (motion, speaking) in enumerate(self._levels, 1):
                top = self._level(motion)
                bar = QRectF(width - age * step, top, step - 1, height - top)
                painter.fillRect(bar, SUCCESS if speaking else MUTED)
            if self._levels:
                line = self._level(self._threshold)
                painter.setPen(QPen(WARNING, 1, Qt.PenStyle.DashLine))
                painter.drawLine(QPointF(0, line), QPointF(width, line))

    def _level(self, motion: float) -> float:
        return (self.height() - 1) * (1 - min(motion / self._FULL_SCALE, 1) ** self._GAMMA)


class ConfidenceBars(QWidget):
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
        self._show([(CLASSIFIER_NAMES[name], guess) for name, guess in votes.items()])

    def _show(self, rows: Sequence[tuple[str, Guess]]) -> None:
        self.rows = rows
        self.setAccessibleDescription(", ".join(f"{n} {g[0]} {g[1]:.0%}" for n, g in rows))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        count = max(self._count, len(self.rows))
        width, height = self.width(), self.height() / count
        ink = self.palette().windowText().color()
        track, fill = QColor(ink), QColor(ACCENT)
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
                    is_best = not name and not index
                    draw_text(painter, text, capitalised(guess.label), ink, is_best, left)
                    heading = QRectF(0, text.top(), max(start - 4, 0), text.height())
                    draw_text(painter, heading, name, ink, align=left)
