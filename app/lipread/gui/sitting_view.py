"""What the speaker sees while being recorded, and the operator's buttons."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from lipread.gui.link import Link
from lipread.gui.parts import (
    DOUBT,
    GOOD,
    MIST,
    NIGHT,
    SNOW,
    STRETCH,
    button,
    column,
    draw_text,
    row,
    telling_faults,
)
from lipread.gui.playback_dialog import PlaybackDialog
from lipread.gui.video_view import VideoView
from lipread.live.sitting import Phase, Sitting

_PROCEED = {
    Phase.READY: "Start",
    Phase.COUNTDOWN: "Wait",
    Phase.RECORDING: "Stop",
    Phase.REVIEW: "Keep it",
}


class Cue(QWidget):
    """Four lines, readable from the speaker's chair: progress, prompt, hint, what to do."""

    _HEIGHTS = ((0.03, 0.09), (0.16, 0.38), (0.54, 0.15), (0.76, 0.18))

    def __init__(self) -> None:
        super().__init__()
        self.lines, self._colour = ("", "", "", ""), SNOW
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_sitting(self, sitting: Sitting | None) -> None:
        lines = (
            _lines(sitting)
            if sitting
            else ("", "Nobody yet", "", "Add a speaker, or click one in the grid.")
        )
        colours = {Phase.RECORDING: GOOD, Phase.REVIEW: DOUBT}
        self._colour = colours.get(sitting.phase, SNOW) if sitting else SNOW
        if lines != self.lines:
            self.lines = lines
            self.setAccessibleName(" ".join(lines))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        inks = MIST, SNOW, MIST, self._colour
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), NIGHT)
            for index, (text, ink, (top, height)) in enumerate(
                zip(self.lines, inks, self._HEIGHTS)
            ):
                box = self.rect().toRectF().adjusted(16, top * self.height(), -16, 0)
                box.setHeight(height * self.height())
                draw_text(painter, box, text, ink, bold=index % 2 == 1)


def _lines(sitting: Sitting) -> tuple[str, str, str, str]:
    done = len(sitting.corpus.done(sitting.speaker))
    progress = f"{sitting.speaker.id}: {done} of {len(sitting.order)} recorded"
    if sitting.phase is Phase.DONE:
        return progress, "All done", "", "Thank you!"
    take = "practice" if sitting.practice else f"take {sitting.slot.take + 1}"
    verb = "Say" if sitting.speaker.voice == "aloud" else "Mouth"
    order = {
        Phase.READY: "Press Space when ready",
        Phase.COUNTDOWN: f"Lips at rest… {max(ceil(sitting.seconds_left), 1)}",
        Phase.RECORDING: "Checking…" if sitting.is_stopped else f"● {verb} it now",
        Phase.SAVING: "Checking…",
        Phase.REVIEW: "Retake it (R), or keep it (Space)",
    }[sitting.phase]
    return f"{progress}  ·  {take}", sitting.prompt.text, sitting.prompt.hint, order


class SittingView(QWidget):
    changed = Signal()

    def __init__(self, link: Link) -> None:
        super().__init__()
        self.sitting: Sitting | None = None
        self.cue, self.video = Cue(), VideoView(link, words=False)
        self.proceed = self._control("Start (Space)", "Space", Sitting.proceed)
        self.retake = self._control("Retake (R)", "R", Sitting.retake)
        self.pause = self._control("Pause (Esc)", "Esc", Sitting.pause)
        self.back = self._control("Back (←)", "Left", Sitting.back)
        self.skip = self._control("Skip (→)", "Right", Sitting.skip)
        self.play = self._control("Play back (P)", "P", self._play_back)
        views = row(self.cue, self.video)
        views.setStretch(0, 3)
        views.setStretch(1, 2)
        buttons = row(
            self.proceed, self.retake, self.pause, self.back, self.skip, self.play, STRETCH
        )
        layout = column(views, buttons)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def refresh(self) -> None:
        sitting = self.sitting
        self.cue.show_sitting(sitting)
        phase = sitting.phase if sitting else None
        text = f"{_PROCEED.get(phase or Phase.READY, 'Start')} (Space)"
        if text != self.proceed.text():
            self.proceed.setText(text)
            self.proceed.setShortcut(QKeySequence("Space"))  # a new text clears it
        self.proceed.setEnabled(phase in _PROCEED)
        self.pause.setEnabled(phase in (Phase.COUNTDOWN, Phase.RECORDING))
        self.skip.setEnabled(phase not in (None, Phase.DONE))
        self.retake.setEnabled(phase is not None)
        self.back.setEnabled(phase is not None)
        self.play.setEnabled(bool(sitting and sitting.video))

    def _control(self, text: str, key: str, step: Callable[[Sitting], None]) -> QPushButton:
        def clicked() -> None:
            if self.sitting:
                step(self.sitting)
                self.changed.emit()

        widget = button(text, clicked)
        widget.setShortcut(QKeySequence(key))
        return widget

    def _play_back(self, sitting: Sitting) -> None:
        sitting.pause()
        if sitting.video:
            with telling_faults(self):
                PlaybackDialog(sitting.video, self).open()
