"""Asks for takes: the command to mouth, the user's own face, and how far they have come."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from lipread.gui.bridge import SessionBridge
from lipread.gui.teach.wording import quoted, time_needed
from lipread.gui.widgets.controls import button, capitalised, label, named, primary
from lipread.gui.widgets.layouts import STRETCH, column, row
from lipread.gui.widgets.synthetic_speaker_view import SyntheticSpeakerView
from lipread.gui.widgets.video_view import VideoView
from lipread.session.modes.teaching import Purpose, TeachingMode
from lipread.teaching.counter_examples import TALK_SECONDS, TalkSample
from lipread.teaching.enrolment import Enrolment, Step

_HEADINGS = {
    Purpose.TEACH: "Teaching",
    Purpose.REFRESH: "Quick refresh",
    Purpose.SLIDES: "Setting up your slides",
    Purpose.TALK: "Teaching",
}
_EXAMPLE_WIDTH, _BAR_HEIGHT = 240, 8  # points
_PROMPT_SCALES = 3.0, 1.8  # times ordinary text: for a short command, and for a long one
_LONG_PROMPT = 30  # characters that fit one line at the larger size


class PromptView(QWidget):
    def __init__(self, mode: TeachingMode, bridge: SessionBridge) -> None:
        super().__init__(accessibleName="Teaching. Press Esc to finish later.")
        self._mode = mode
        self.video, self._example = VideoView(bridge), SyntheticSpeakerView()
        self._example.setMaximumWidth(_EXAMPLE_WIDTH)
        self._place, self._time = label(wrap=False, bold=True), label(wrap=False, tone="muted")
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._bar.setFixedHeight(_BAR_HEIGHT)
        self.prompt, self._instruction = label(bold=True), label(scale=1.15)
        self.message, self._line = label(scale=1.15, bold=True), label(tone="muted")
        for each in (self.prompt, self._instruction, self.message, self._line):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._again = button("Start this one &again", mode.restart_command, "rotate-ccw")
        self._skip = button("S&kip", mode.skip_command)
        self._later = button("&Finish later", mode.finish)
        self._done = primary("&Done", mode.finish, "check")
        self._lay_out()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        bridge.status.connect(self._show_guidance)
        bridge.tracked.connect(self._show_guidance)
        bridge.mode_changed.connect(self._refresh)

    def _lay_out(self) -> None:
        views = row(self.video, self._example)
        layout = column(
            row(self._place, STRETCH, self._time),
            self._bar,
            self.prompt,
            self._instruction,
            views,
            self.message,
            self._line,
            row(self._again, self._skip, STRETCH, self._later, self._done),
        )
        layout.setStretchFactor(views, 1)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def _refresh(self) -> None:
        enrolment, talk = self._mode.enrolment, self._mode.talk
        step = enrolment.step if enrolment else None
        self._example.setVisible(self._example.say(step.label if step else None))
        if enrolment is None:
            return
        is_asking = bool(step or talk)
        self._again.setVisible(bool(step and step.takes > 1))
        self._skip.setVisible(is_asking)
        self._later.setVisible(is_asking)
        self._done.setVisible(not is_asking)
        self.message.setText("" if talk else self._mode.message)
        self.video.show_reading(self._mode.trial)
        if step:
            self._ask_for_take(enrolment, step)
        elif talk:
            self._ask_for_talk(talk)
        else:
            self._invite_trial(enrolment)
        self._show_guidance()

    def _ask_for_take(self, enrolment: Enrolment, step: Step) -> None:
        done, total = len(enrolment.takes), sum(each.takes for each in enrolment.steps)
        talk_seconds = TALK_SECONDS if self._mode.purpose is Purpose.SLIDES else 0
        place = f"{enrolment.position + 1} of {len(enrolment.steps)}"
        left = f"{time_needed(enrolment.takes_left, talk_seconds).capitalize()} to go"
        self._show_progress(place, 1 - enrolment.takes_left / total, left)
        dots = " ".join("●" * done + "○" * (step.takes - done))
        count = "Mouth it once." if step.takes == 1 else f"Take {done + 1} of {step.takes}   {dots}"
        why = "This one will press no key: it only looks like one that does.\n"
        self._show_prompt(capitalised(step.label), why * step.is_counter_example + count)

    def _ask_for_talk(self, talk: TalkSample) -> None:
        self._show_progress(
            "your ordinary talk", talk.progress, time_needed(0, TALK_SECONDS).capitalize()
        )
        self._show_prompt(
            "Now just talk",
            "Say what you did today, as you would to your audience, until the bar is full.\n"
            "Leave out the commands. Lipread learns that such talk must press no key.",
        )

    def _invite_trial(self, enrolment: Enrolment) -> None:
        learned = list(dict.fromkeys(lesson.label for lesson in enrolment.lessons))
        self._show_progress("finished", 1, "")
        self._show_prompt("Now try it", f"Lipread has learned {quoted(learned)} from your lips.")

    def _show_progress(self, place: str, share: float, time_left: str) -> None:
        self._place.setText(f"{_HEADINGS[self._mode.purpose]}: {place}")
        self._bar.setValue(round(share * self._bar.maximum()))
        self._time.setText(time_left)

    def _show_prompt(self, text: str, instruction: str) -> None:
        font = self.prompt.font()
        font.setPointSizeF(self.font().pointSizeF() * _PROMPT_SCALES[len(text) > _LONG_PROMPT])
        self.prompt.setFont(font)
        self.prompt.setText(text)
        self._instruction.setText(instruction)

    def _show_guidance(self) -> None:
        ready = "No sound is needed. If it misses the start, hold Space while you mouth it."
        if self._mode.talk:
            ready = "No sound is recorded, and only your lips are kept."
        self._line.setText(self._mode.session.guidance.line(ready))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._mode.finish()
        else:
            event.ignore()  # the window takes Space
