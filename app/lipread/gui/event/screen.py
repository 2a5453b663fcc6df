"""The full screen of the event game."""

import time

from PySide6.QtCore import QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QWidget

from lipread.event.game import ROUNDS, EventGame, Stage
from lipread.gui.bridge import SessionBridge
from lipread.gui.theme import BACKGROUND, FOREGROUND, MUTED, SUCCESS, WARNING
from lipread.gui.widgets.full_screen import FullScreenView
from lipread.gui.widgets.gauges import ConfidenceBars, PatchView
from lipread.gui.widgets.painting import draw_text
from lipread.gui.widgets.synthetic_speaker_view import SyntheticSpeakerView
from lipread.gui.widgets.video_view import VideoView
from lipread.session.modes.event import EventMode
from lipread.tracking.status import State, Status
from lipread.vocabulary import COMMANDS

PRIVACY = "Nothing about you is stored or sent. The picture stays on this screen."

_EXAMPLE_DURATION = 4.8  # seconds
# The list of commands, set by eye on a screen of 16:9.
_MOST_LINES = 3
_SHORTEST_LINE, _LONGEST_LINE, _LINE_SLACK = 70, 120, 16  # characters
_RESTART_AFTER = 2000  # milliseconds


class EventScreen(FullScreenView):
    """Laid out in fractions of the screen, so that it reads the same on any."""

    def __init__(self, mode: EventMode, bridge: SessionBridge, window: QWidget) -> None:
        super().__init__(mode, mode.session.settings.event_screen)
        self.setCursor(Qt.CursorShape.BlankCursor)
        palette = QPalette(BACKGROUND, BACKGROUND)
        palette.setColor(QPalette.ColorRole.WindowText, FOREGROUND)
        self.setPalette(palette)
        self._mode = mode
        self.video, self._synthetic_speaker = VideoView(bridge, words=False), SyntheticSpeakerView()
        self._patch, self._votes = PatchView(), ConfidenceBars("Classifiers", 4, 1)
        for child in (self.video, self._synthetic_speaker, self._patch, self._votes):
            child.setParent(self)
        self._shown: object = None
        self._restart = QTimer(self, singleShot=True, interval=_RESTART_AFTER)
        self._restart.timeout.connect(mode.session.restart_source)
        bridge.status.connect(self._note_status)
        bridge.tracked.connect(self._patch.show_tracked)
        bridge.mode_changed.connect(self._refresh)

    @property
    def game(self) -> EventGame:
        return self._mode.game

    def headline(self) -> tuple[str, str]:
        """The small line and the large line at the top right."""
        game = self.game
        match game.stage:
            case Stage.NO_CAMERA:
                return "The camera is unplugged or busy.", "Back in a moment"
            case Stage.WAITING:
                example = self._example()
                if (
                    example not in game.vocabulary
                ):  # the synthetic speaker knows only the built-in commands
                    return "Step up and mouth", "a command from below"
                return "Step up and mouth a word, like this:", f"“{example}”"
            case Stage.POSITIONING:
                return "Hello! Face the screen,", "lips at rest"
            case Stage.ASKING:
                return f"Round {len(game.results) + 1} of {ROUNDS}. Say:", f"“{game.prompt}”"
            case Stage.VERDICT:
                verdict = "✓ Got it" if game.results[-1] else "✗ Missed it"
                return f"You were asked for “{game.prompt}”.", verdict
        return "Lipread understood", f"{sum(game.results)} of {ROUNDS}"

    def _example(self) -> str:
        known = [name for name in self.game.vocabulary if name in COMMANDS] or ["hello"]
        return known[int(time.monotonic() / _EXAMPLE_DURATION) % len(known)]

    def _note_status(self, status: Status) -> None:
        if status.state is State.FAILED:
            self._restart.start()  # nobody is there to do it

    def _refresh(self) -> None:
        game = self.game
        shown = self.headline(), game.advice, game.reading, self.size()
        if shown == self._shown:
            return
        self._shown = shown
        has_visitor = game.stage not in (Stage.WAITING, Stage.NO_CAMERA)
        self._synthetic_speaker.setVisible(
            self._synthetic_speaker.say(None if has_visitor else self._example())
        )
        self.video.show_reading(game.reading)
        self._votes.show_votes(game.reading)
        self.video.setVisible(has_visitor)
        self._patch.setVisible(has_visitor)
        self._votes.setVisible(game.reading is not None)
        for child in (self.video, self._synthetic_speaker):
            child.setGeometry(self._place(0.02, 0.13, 0.52, 0.62))
        self._patch.setGeometry(self._place(0.85, 0.405, 0.13, 0.13))
        self._votes.setGeometry(self._place(0.56, 0.55, 0.42, 0.205))
        self.update()

    def _place(self, left: float, top: float, width: float, height: float) -> QRect:
        x, y = self.width(), self.height()
        return QRectF(left * x, top * y, width * x, height * y).toRect()

    def paintEvent(self, event: QPaintEvent) -> None:
        game, (lead, large) = self.game, self.headline()
        colour = (
            (SUCCESS if game.results[-1] else WARNING)
            if game.stage is Stage.VERDICT
            else FOREGROUND
        )
        marks = ["✓" if right else "✗" for right in game.results]
        playing = game.stage in (Stage.ASKING, Stage.VERDICT, Stage.SCORE)
        score = " ".join(marks + ["○"] * (ROUNDS - len(marks))) if playing else ""
        lines = [
            ((0.02, 0.015, 0.96, 0.1), self._mode.session.settings.event_title, FOREGROUND, True),
            ((0.56, 0.14, 0.42, 0.07), lead, MUTED, False),
            ((0.56, 0.21, 0.42, 0.18), large, colour, True),
            ((0.56, 0.42, 0.27, 0.1), score, FOREGROUND, False),
            ((0.02, 0.945, 0.96, 0.045), PRIVACY, MUTED, False),
        ]
        if game.advice and game.stage is not Stage.WAITING:
            lines.append(((0.02, 0.79, 0.96, 0.11), game.advice.value, WARNING, True))
        else:
            for index, words in enumerate(_in_lines(game.vocabulary)):
                lines.append(((0.02, 0.77 + 0.056 * index, 0.96, 0.054), words, FOREGROUND, False))
        with QPainter(self) as painter:
            for place, text, ink, bold in lines:
                if event.region().intersects(box := self._place(*place)):
                    draw_text(painter, QRectF(box), text, ink, bold)

    def resizeEvent(self, event: object) -> None:
        self._refresh()


def _in_lines(vocabulary: list[str]) -> list[str]:
    """Up to three lines of about equal length, with as many commands as stay readable."""
    lines = ["You can say:  "]
    width = max(
        min(len("  ·  ".join(vocabulary)) // _MOST_LINES + _LINE_SLACK, _LONGEST_LINE),
        _SHORTEST_LINE,
    )
    for name in vocabulary:
        if len(lines[-1]) + len(name) > width:
            if len(lines) == _MOST_LINES:
                return [*lines[:-1], f"{lines[-1]}  …"]
            lines.append(name)
        else:
            lines[-1] += name if lines[-1].endswith(" ") else f"  ·  {name}"
    return lines
