"""The end of a game: confetti, and one picture of how the visitor's lips were read."""

import time

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from lipread.event.verdict import Verdict
from lipread.gui.event.parts import SURFACE, draw_box, inset
from lipread.gui.event.wording import quoted
from lipread.gui.theme import ACCENT, BACKGROUND, DARK, FOREGROUND, MUTED, SUCCESS, WARNING
from lipread.gui.widgets.controls import capitalised
from lipread.gui.widgets.painting import draw_text, to_image
from lipread.recognition.classifiers.registry import CLASSIFIERS
from lipread.tracking.utterance import Utterance

# All set by eye.
_PICTURES = 6
_TALLEST_ROW, _NAME_SHARE = 0.17, 0.3  # of the votes' height, and of their width
_PIECES, _FALL_SECONDS = 140, 4.0
_FRAME_INTERVAL = 33  # milliseconds
_CONFETTI_COLOURS = ACCENT, SUCCESS, WARNING, FOREGROUND


class _Panel(QWidget):
    """A box with a heading, about one verdict."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.verdict: Verdict | None = None

    def show_verdict(self, verdict: Verdict | None) -> None:
        self.verdict = verdict
        self.setAccessibleName(self._heading(verdict) if verdict else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.verdict:
            with QPainter(self) as painter:
                draw_box(painter, QRectF(self.rect()), SURFACE)
                draw_text(painter, self._band(0, 0.12), self.accessibleName(), FOREGROUND, True)
                self._draw(painter, self.verdict)

    def _band(self, top: float, height: float) -> QRectF:
        """A strip across the box. Both are shares of its height."""
        inner = inset(QRectF(self.rect()), 0.05, 0.05)
        y = inner.height()
        return QRectF(inner.left(), inner.top() + top * y, inner.width(), height * y)

    def _heading(self, verdict: Verdict) -> str:
        raise NotImplementedError

    def _draw(self, painter: QPainter, verdict: Verdict) -> None:
        raise NotImplementedError


class LipStrip(_Panel):
    """The lips as the recogniser saw them, above a curve of how far they opened."""

    def _heading(self, verdict: Verdict) -> str:
        return f"How I read {quoted(verdict.card)}"

    def _draw(self, painter: QPainter, verdict: Verdict) -> None:
        _draw_lips(painter, self._band(0.16, 0.36), verdict.utterance)
        _draw_opening(painter, self._band(0.57, 0.3), verdict.utterance)
        caption = "Your lips as I saw them, and how far they opened"
        draw_text(painter, self._band(0.92, 0.08), caption, MUTED)


class Votes(_Panel):
    """A bar for each classifier's choice, and one for the choice that they made together."""

    def _heading(self, verdict: Verdict) -> str:
        return "How my classifiers voted"

    def _draw(self, painter: QPainter, verdict: Verdict) -> None:
        rows = [(CLASSIFIERS[name].title, *vote) for name, vote in verdict.votes.items()]
        # The model's classifiers have no vote on a card that the organiser typed.
        rows.append(("Together" if rows else "By spelling", verdict.card, verdict.share))
        step, left = min(0.82 / len(rows), _TALLEST_ROW), Qt.AlignmentFlag.AlignLeft
        for index, (name, card, share) in enumerate(rows):
            row, is_last = self._band(0.18 + index * step, 0.85 * step), index == len(rows) - 1
            bar = row.adjusted(_NAME_SHARE * row.width(), 0, 0, 0)
            filled = bar.adjusted(0, 0, (share - 1) * bar.width(), 0)
            draw_box(painter, bar, BACKGROUND)
            draw_box(painter, filled, ACCENT if card == verdict.card else QColor(DARK.border))
            beside = inset(row.adjusted(0, 0, -bar.width(), 0), 0.03, 0.18)
            draw_text(painter, beside, name, FOREGROUND, is_last, left)
            vote = f"{capitalised(card)}, {share:.0%}"
            draw_text(painter, inset(bar, 0.03, 0.18), vote, FOREGROUND, is_last, left)


def _draw_lips(painter: QPainter, box: QRectF, utterance: Utterance) -> None:
    """Each picture has the lips' true proportions, and stands over its moment in the curve."""
    step = box.width() / _PICTURES
    moments = ((np.arange(_PICTURES) + 0.5) / _PICTURES * len(utterance.times)).astype(int)
    width = min(0.92 * step, box.height() / float(utterance.aspects[moments].max()))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    for index, moment in enumerate(moments):
        place = QRectF(0, 0, width, width * float(utterance.aspects[moment]))
        place.moveCenter(QPointF(box.left() + (index + 0.5) * step, box.center().y()))
        painter.drawImage(place, to_image(utterance.patches[moment]))


def _draw_opening(painter: QPainter, box: QRectF, utterance: Utterance) -> None:
    aspects = utterance.aspects
    xs = box.left() + (np.arange(len(aspects)) + 0.5) / len(aspects) * box.width()
    ys = np.interp(aspects, (aspects.min(), aspects.max()), (box.bottom(), box.top()))
    pen = QPen(SUCCESS, box.height() / 20, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    painter.drawPolyline([QPointF(x, y) for x, y in zip(xs.tolist(), ys.tolist())])


class Confetti(QWidget):
    """Falls once over its parent each time that it is thrown, and takes no clicks."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._pieces = np.random.default_rng(0).random((_PIECES, 4)).tolist()
        self._began = 0.0
        self._timer = QTimer(self, interval=_FRAME_INTERVAL)
        self._timer.timeout.connect(self._advance)
        self.hide()

    def throw(self) -> None:
        self._began = time.monotonic()
        self._timer.start()
        self.show()

    def clear(self) -> None:
        self._timer.stop()
        self.hide()

    @property
    def _progress(self) -> float:
        return (time.monotonic() - self._began) / _FALL_SECONDS

    def _advance(self) -> None:
        if self._progress < 1:
            self.update()
        else:
            self.clear()

    def paintEvent(self, event: QPaintEvent) -> None:
        progress, size = self._progress, min(self.width(), self.height()) / 50
        with QPainter(self) as painter:
            for index, (across, delay, speed, spin) in enumerate(self._pieces):
                # Each starts up to a screen above the top, and is below the bottom by the end.
                fallen = (2.1 + speed) * progress - delay
                sway = 0.02 * np.sin(12 * progress + index)
                painter.resetTransform()
                painter.translate((across + sway) * self.width(), fallen * self.height())
                painter.rotate(360 * (spin + 4 * (spin - 0.5) * progress))
                colour = _CONFETTI_COLOURS[index % len(_CONFETTI_COLOURS)]
                painter.fillRect(QRectF(-size / 2, -size / 4, size, size / 2), colour)
