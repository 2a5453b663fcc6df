"""Event mode: a full screen for a stand, and the dialog that sets it up."""

import time
from contextlib import ExitStack

from PySide6.QtCore import QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from lipread.event.game import ROUNDS, EventGame, Stage
from lipread.gui.bridge import PipelineBridge
from lipread.gui.widgets.checklist import Checklist
from lipread.gui.widgets.gauges import Bars, PatchView, PuppetView
from lipread.gui.widgets.parts import (
    DOUBT,
    GOOD,
    MIST,
    NIGHT,
    SNOW,
    STRETCH,
    Dialog,
    button,
    draw_text,
    label,
    row,
)
from lipread.gui.widgets.video_view import VideoView
from lipread.labels import LONGEST_TEXT, tidy
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading
from lipread.session.settings import Settings
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.status import State, Status
from lipread.vocabulary import COMMANDS

PRIVACY = "Nothing about you is stored or sent. The picture stays on this screen."

_EXAMPLE_STAYS = 4.8  # seconds
_RESTART_AFTER = 2000  # milliseconds


class EventDialog(Dialog):
    def __init__(self, settings: Settings, reader: Reader, parent: QWidget) -> None:
        super().__init__("Event mode", parent)
        self._settings = settings
        self.title, self._screens = QLineEdit(settings.event_title), QComboBox()
        self.title.setMaxLength(LONGEST_TEXT)
        self._screens.addItems([screen.name() for screen in QGuiApplication.screens()])
        self._screens.setCurrentText(settings.event_screen)
        self.commands = Checklist()
        labels = reader.model.labels  # never what was taught: a profile is private
        ticked = [name for name in labels if name not in settings.event_ignored]
        self.commands.fill(labels, ticked or labels, taught=())
        self.commands.sets["Taught"].hide()
        self.start = button("&Start", self._start)
        self.commands.changed.connect(lambda: self.start.setEnabled(bool(self.commands.ticked)))
        form = QFormLayout(self)
        form.addRow("&Title", self.title)
        form.addRow("Sc&reen", self._screens)
        form.addRow("Commands", self.commands)
        form.addRow(label("It fills the screen and keeps it awake. Press Esc to leave."))
        form.addRow(row(STRETCH, button("Cancel", self.reject), self.start))
        self.resize(520, 520)

    def _start(self) -> None:
        self._settings.event_title = tidy(self.title.text())
        self._settings.event_screen = self._screens.currentText()
        ticked = self.commands.ticked
        self._settings.event_ignored = [name for name in self.commands.labels if name not in ticked]
        self.accept()


class EventScreen(QWidget):
    """Laid out in fractions of the screen, so that it reads the same on any."""

    left = Signal()

    def __init__(self, settings: Settings, bridge: PipelineBridge) -> None:
        super().__init__(windowTitle="Lipread", autoFillBackground=True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setCursor(Qt.CursorShape.BlankCursor)
        palette = QPalette(NIGHT, NIGHT)
        palette.setColor(QPalette.ColorRole.WindowText, SNOW)
        self.setPalette(palette)
        self._settings, self._bridge, self._awake = settings, bridge, ExitStack()
        self.game = EventGame(bridge.reader.model.labels if bridge.reader else COMMANDS)
        self.video, self._synthetic_face = VideoView(bridge, words=False), PuppetView()
        self.video.mirror = settings.mirror
        self._patch, self._votes = PatchView(), Bars("Members' votes", 4, 1)
        for child in (self.video, self._synthetic_face, self._patch, self._votes):
            child.setParent(self)
        self._shown: object = None
        self._restart = QTimer(self, singleShot=True, interval=_RESTART_AFTER)
        self._restart.timeout.connect(self._play_again)
        bridge.status.connect(self._note_status)
        bridge.tracked.connect(self._note_sight)
        bridge.reading.connect(self._note_reading)
        bridge.reader_changed.connect(self._note_reader)

    def present(self) -> None:
        from wakepy import keep

        self._awake.enter_context(keep.presenting(on_fail="pass"))
        screens = {screen.name(): screen for screen in QGuiApplication.screens()}
        screen = screens.get(self._settings.event_screen, QGuiApplication.primaryScreen())
        self.setGeometry(screen.geometry())
        self.showFullScreen()
        self.activateWindow()
        self._refresh()

    def headline(self) -> tuple[str, str]:
        """The small line and the large line at the top right."""
        game = self.game
        match game.stage:
            case Stage.NO_CAMERA:
                return "The camera is unplugged or busy.", "Back in a moment"
            case Stage.WAITING:
                example = self._example()
                if example not in game.vocabulary:  # the puppet knows only the built-in commands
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
        return known[int(time.monotonic() / _EXAMPLE_STAYS) % len(known)]

    def _note_reader(self, reader: Reader) -> None:
        if reader.templates:
            return  # the owner's, asked for before the event began
        stage, self.game = self.game.stage, EventGame(reader.active)
        if stage is Stage.NO_CAMERA:
            self.game.note_status(Status(State.LOST))
        self._refresh()

    def _note_status(self, status: Status) -> None:
        self.game.note_status(status)
        if status.state is State.FAILED:
            self._restart.start()  # nobody is there to do it
        self._refresh()

    def _play_again(self) -> None:
        if self._bridge.source:
            self._bridge.play(self._bridge.source)

    def _note_sight(self, tracked: TrackedFrame) -> None:
        self.game.note_tracked(tracked)
        self._patch.show_tracked(tracked)
        self._refresh()

    def _note_reading(self, reading: Reading) -> None:
        if self._bridge.reader and self._bridge.reader.templates:
            return  # read by the owner's lessons, before the event's reader has taken over
        self.game.note_reading(reading)
        self._refresh()

    def _refresh(self) -> None:
        game = self.game
        shown = self.headline(), game.advice, game.reading, self.size()
        if shown == self._shown:
            return
        self._shown = shown
        has_visitor = game.stage not in (Stage.WAITING, Stage.NO_CAMERA)
        self._synthetic_face.setVisible(
            self._synthetic_face.say(None if has_visitor else self._example())
        )
        self.video.show_reading(game.reading)
        self._votes.show_votes(game.reading)
        self.video.setVisible(has_visitor)
        self._patch.setVisible(has_visitor)
        self._votes.setVisible(game.reading is not None)
        for child in (self.video, self._synthetic_face):
            child.setGeometry(self._place(0.02, 0.13, 0.52, 0.62))
        self._patch.setGeometry(self._place(0.85, 0.405, 0.13, 0.13))
        self._votes.setGeometry(self._place(0.56, 0.55, 0.42, 0.205))
        self.update()

    def _place(self, left: float, top: float, width: float, height: float) -> QRect:
        x, y = self.width(), self.height()
        return QRectF(left * x, top * y, width * x, height * y).toRect()

    def paintEvent(self, event: QPaintEvent) -> None:
        game, (lead, large) = self.game, self.headline()
        colour = (GOOD if game.results[-1] else DOUBT) if game.stage is Stage.VERDICT else SNOW
        marks = ["✓" if right else "✗" for right in game.results]
        playing = game.stage in (Stage.ASKING, Stage.VERDICT, Stage.SCORE)
        score = " ".join(marks + ["○"] * (ROUNDS - len(marks))) if playing else ""
        lines = [
            ((0.02, 0.015, 0.96, 0.1), self._settings.event_title, SNOW, True),
            ((0.56, 0.14, 0.42, 0.07), lead, MIST, False),
            ((0.56, 0.21, 0.42, 0.18), large, colour, True),
            ((0.56, 0.42, 0.27, 0.1), score, SNOW, False),
            ((0.02, 0.945, 0.96, 0.045), PRIVACY, MIST, False),
        ]
        if game.advice and game.stage is not Stage.WAITING:
            lines.append(((0.02, 0.79, 0.96, 0.11), game.advice.value, DOUBT, True))
        else:
            for index, words in enumerate(_in_lines(game.vocabulary)):
                lines.append(((0.02, 0.77 + 0.056 * index, 0.96, 0.054), words, SNOW, False))
        with QPainter(self) as painter:
            for place, text, ink, bold in lines:
                if event.region().intersects(box := self._place(*place)):
                    draw_text(painter, QRectF(box), text, ink, bold)

    def resizeEvent(self, event: object) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._awake.close()
        self.left.emit()


def _in_lines(vocabulary: list[str]) -> list[str]:
    """Up to three lines of about equal length, with as many commands as stay readable."""
    lines = ["You can say:  "]
    width = max(min(len("  ·  ".join(vocabulary)) // 3 + 16, 120), 70)
    for name in vocabulary:
        if len(lines[-1]) + len(name) > width:
            if len(lines) == 3:
                return [*lines[:2], f"{lines[2]}  …"]
            lines.append(name)
        else:
            lines[-1] += name if lines[-1].endswith(" ") else f"  ·  {name}"
    return lines
