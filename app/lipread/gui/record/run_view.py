"""What the speaker sees while being recorded, and the operator's buttons."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from lipread.gui.bridge import SessionBridge
from lipread.gui.record.playback_dialog import PlaybackDialog
from lipread.gui.theme import BACKGROUND, FOREGROUND, MUTED, SUCCESS, WARNING
from lipread.gui.widgets.controls import button, capitalised, label
from lipread.gui.widgets.layouts import STRETCH, card, column, panel, row
from lipread.gui.widgets.painting import draw_text
from lipread.gui.widgets.video_view import VideoView
from lipread.recording.run import Phase, RecordingRun
from lipread.session.modes.recording import RecordingMode

_HEADING_SCALE = 1.25  # times the size of ordinary text
_PROCEED_TEXTS = {
    Phase.READY: "Start",
    Phase.COUNTDOWN: "Wait",
    Phase.RECORDING: "Stop",
    Phase.REVIEW: "Keep it",
}


class PromptView(QWidget):
    """Four lines, readable from the speaker's chair: progress, prompt, hint, what to do."""

    _LINE_PLACES = ((0.03, 0.09), (0.16, 0.38), (0.54, 0.15), (0.76, 0.18))
    """The top and the height of each line, as shares of the view."""

    def __init__(self) -> None:
        super().__init__()
        self.lines, self._colour = ("", "", "", ""), FOREGROUND
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_run(self, run: RecordingRun) -> None:
        lines = _lines(run)
        colours = {Phase.RECORDING: SUCCESS, Phase.REVIEW: WARNING}
        self._colour = colours.get(run.phase, FOREGROUND)
        if lines != self.lines:
            self.lines = lines
            self.setAccessibleName(" ".join(lines))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        inks = MUTED, FOREGROUND, MUTED, self._colour
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), BACKGROUND)
            for index, (text, ink, (top, height)) in enumerate(
                zip(self.lines, inks, self._LINE_PLACES)
            ):
                box = self.rect().toRectF().adjusted(16, top * self.height(), -16, 0)
                box.setHeight(height * self.height())
                draw_text(painter, box, text, ink, bold=index % 2 == 1)


def _first_step(mode: RecordingMode) -> tuple[str, str]:
    """A heading and what to do, while nobody is being recorded."""
    if mode.corpus is None:
        return (
            "Record people saying your prompts",
            "A corpus is a folder of such videos, to train a model on or to export.\n"
            "Choose an empty folder to begin one.",
        )
    if mode.corpus.speakers:
        return "Who is next?", "Click a speaker in the grid, or add a new one."
    return "The corpus is ready", "Add the first person, with their consent."


def _lines(run: RecordingRun) -> tuple[str, str, str, str]:
    done = len(run.corpus.done(run.speaker))
    progress = f"{run.speaker.id}: {done} of {len(run.order)} recorded"
    if run.phase is Phase.DONE:
        return progress, "All done", "", "Thank you!"
    take = "practice" if run.practice else f"take {run.slot.take + 1}"
    verb = "Say" if run.speaker.voice == "aloud" else "Mouth"
    order = {
        Phase.READY: "Press Space when ready",
        Phase.COUNTDOWN: f"Lips at rest… {max(ceil(run.seconds_left), 1)}",
        Phase.RECORDING: "Checking…" if run.is_stopped else f"● {verb} it now",
        Phase.SAVING: "Checking…",
        Phase.REVIEW: "Retake it (R), or keep it (Space)",
    }[run.phase]
    return f"{progress}  ·  {take}", capitalised(run.prompt.text), run.prompt.hint, order


class RecordingRunView(QWidget):
    def __init__(self, mode: RecordingMode, bridge: SessionBridge) -> None:
        super().__init__(accessibleName="Recording. Press Space to start or stop a take.")
        self._mode = mode
        self._heading, self._advice = label(scale=_HEADING_SCALE, bold=True), label(tone="muted")
        for each in (self._heading, self._advice):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.first_buttons = row()
        """Where the page puts the button that takes the first step."""
        first_step = self._heading, self._advice, row(STRETCH, self.first_buttons, STRETCH)
        self._first_step = card(column(STRETCH, *first_step, STRETCH))
        self.cue, self.video = PromptView(), VideoView(bridge)
        self.proceed = self._control("Start (Space)", "Space", RecordingRun.proceed, "primary")
        self.practise = self._control("Practise (T)", "T", RecordingRun.practise)
        self.retake = self._control("Retake (R)", "R", RecordingRun.retake)
        self.pause = self._control("Pause (Esc)", "Esc", RecordingRun.pause)
        self.back = self._control("Back (←)", "Left", RecordingRun.back)
        self.skip = self._control("Skip (→)", "Right", RecordingRun.skip)
        self.play = self._control("Play back (P)", "P", self._play_back)
        views = row()
        for view, share in ((self._first_step, 3), (self.cue, 3), (self.video, 2)):
            views.addWidget(view, share)
        steps = self.practise, self.retake, self.pause, self.back, self.skip
        self._buttons = panel(row(self.proceed, *steps, self.play, STRETCH))
        layout = column(views, self._buttons)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def refresh(self) -> None:
        run = self._mode.run
        if run:
            self.cue.show_run(run)
        else:
            heading, advice = _first_step(self._mode)
            self._heading.setText(heading)
            self._advice.setText(advice)
        self.cue.setVisible(run is not None)
        self._first_step.setVisible(run is None)
        self._buttons.setVisible(run is not None)
        phase = run.phase if run else None
        text = f"{_PROCEED_TEXTS.get(phase or Phase.READY, 'Start')} (Space)"
        if text != self.proceed.text():
            self.proceed.setText(text)
            self.proceed.setShortcut(QKeySequence("Space"))  # a new text clears it
        self.proceed.setEnabled(phase in _PROCEED_TEXTS)
        self.practise.setEnabled(phase is Phase.READY)
        self.pause.setEnabled(phase in (Phase.COUNTDOWN, Phase.RECORDING))
        self.skip.setEnabled(phase not in (None, Phase.DONE))
        self.play.setEnabled(bool(run and run.video))

    def _control(
        self, text: str, key: str, step: Callable[[RecordingRun], None], kind: str = ""
    ) -> QPushButton:
        def clicked() -> None:
            if self._mode.run:
                step(self._mode.run)
                self._mode.changed()

        widget = button(text, clicked, kind=kind)
        widget.setShortcut(QKeySequence(key))
        return widget

    def _play_back(self, run: RecordingRun) -> None:
        run.pause()
        if run.video:
            PlaybackDialog(run.video.parent, self).open()
