"""The guide's four steps, beside the video."""

from PySide6.QtWidgets import QWidget

from lipread.capture.synthetic import SyntheticSpeaker
from lipread.gui.bridge import SessionBridge
from lipread.gui.guide.camera_checks import CameraChecks
from lipread.gui.guide.outlined_video import OutlinedVideo
from lipread.gui.teach.views import teach_commands
from lipread.gui.widgets.camera_picker import SessionCameraPicker
from lipread.gui.widgets.controls import capitalised, label, primary, quiet, set_tone, title
from lipread.gui.widgets.layouts import PAGE_MARGIN, STRETCH, card, column, row
from lipread.session.modes.guide import GuideMode, Step
from lipread.teaching.enrolment import SECONDS_PER_TAKE, TAKES
from lipread.tracking.status import State

_CARD_WIDTH, _CARD_MARGIN = 330, 18  # points
_RETAKE_ALLOWANCE = 1.5  # a beginner repeats some takes, and reads each prompt first


class GuidePage(QWidget):
    def __init__(self, mode: GuideMode, bridge: SessionBridge, window: QWidget) -> None:
        super().__init__()
        self.mode, self._session = mode, mode.session
        self.video = OutlinedVideo(bridge)
        self._progress, self.heading, self.text = label(tone="muted"), title(), label(scale=1.1)
        self._cameras, self.checks = SessionCameraPicker(bridge), CameraChecks(mode.checks)
        self.line = label(scale=1.1, bold=True)
        self.next = primary("", self._go_on)
        self._back = quiet("Back", lambda: mode.go_to(Step(mode.step - 1)))
        self._skip = quiet("", mode.finish)
        steps = column(
            *(self._progress, self.heading, self.text, self._cameras, self.checks, self.line),
            *(STRETCH, self.next, row(self._back, STRETCH, self._skip)),
        )
        steps.setSpacing(_CARD_MARGIN // 2)
        side = card(steps, margin=_CARD_MARGIN)
        side.setFixedWidth(_CARD_WIDTH)
        layout = row(self.video, side)
        layout.setSpacing(PAGE_MARGIN)
        layout.setContentsMargins(*[PAGE_MARGIN] * 4)
        self.setLayout(layout)
        self.setFocusProxy(self.next)
        self.next.setAutoDefault(True)  # Enter presses it too
        self._refresh()
        bridge.mode_changed.connect(self._refresh)
        bridge.reader_changed.connect(self._refresh)
        bridge.tracked.connect(self._refresh_line)

    @property
    def _has_no_camera(self) -> bool:
        return self._session.guidance.status.state in (State.LOST, State.FAILED)

    def _refresh(self) -> None:
        mode, step = self.mode, self.mode.step
        heading, text, action = self._words()
        self._progress.setText(f"Step {step.value} of {len(Step)}")
        self.heading.setText(heading)
        self.text.setText(text)
        self.next.setText("Play the demo" if self._has_no_camera else action)
        self._skip.setText("Not now" if step is Step.TEACH else "Skip the guide")
        self._back.setVisible(step is not Step.CAMERA)
        self._cameras.setVisible(step is Step.CAMERA)
        self.checks.setVisible(step is Step.FIT)
        self.checks.show_checks(mode.checks)
        self.video.shows_outline = step is Step.FIT
        self.video.face_fits = all(check.passed for check in mode.checks)
        self.video.show_reading(mode.reading)
        self._refresh_line()

    def _words(self) -> tuple[str, str, str]:
        """The step's heading, its text, and what its main button says."""
        mode = self.mode
        match mode.step:
            case Step.CAMERA:
                return (
                    "Welcome to Lipread",
                    "It reads commands from your lips, with no sound. The picture stays on this "
                    "computer.\n\nChoose the camera that faces you.",
                    "Continue",
                )
            case Step.FIT:
                has_fault = any(check.passed is False for check in mode.checks)
                return (
                    "Fit your face into the outline",
                    "Sit as you usually do.",
                    "Continue anyway" if has_fault else "Continue",
                )
            case Step.FIRST_WORD:
                return (
                    f"Mouth “{capitalised(mode.commands[0])}”",
                    "Rest your lips, say it aloud or silently, and rest them again.",
                    "Continue",
                )
        listed = "\n".join(f"•  {capitalised(name)}" for name in mode.commands)
        seconds = len(mode.commands) * TAKES * SECONDS_PER_TAKE * _RETAKE_ALLOWANCE
        minutes = max(round(seconds / 60), 1)
        return (
            "Teach it your lips",
            f"Everyone's lips move differently. Mouth each of these {TAKES} times, and Lipread "
            f"will learn yours:\n\n{listed}\n\nIt takes about "
            f"{'a minute' if minutes == 1 else f'{minutes} minutes'}. Small pictures of your lips "
            "are kept, and never your face.",
            "Teach it your lips",
        )

    def _refresh_line(self) -> None:
        mode, reading, line = self.mode, self.mode.reading, ""
        is_success = False
        if self._has_no_camera:
            line = f"{self._session.guidance.line('')}\n\nMeanwhile, you can watch a demo."
        elif mode.step is Step.FIRST_WORD:
            ready = ""
            if reading and reading.final:
                is_success = reading.label == mode.commands[0]
                missed = "Not quite. Try again, or continue and teach it your lips."
                ready = "Lipread read your lips." if is_success else missed
            line = self._session.guidance.line(ready)
            is_success &= line == ready
        self.line.setText(line)
        set_tone(self.line, "success" if is_success else "")

    def _go_on(self) -> None:
        mode, session = self.mode, self._session
        if self._has_no_camera:
            mode.leave()  # the guide comes again at the next start, when there may be a camera
            session.play(SyntheticSpeaker())
        elif mode.step is not Step.TEACH:
            mode.go_to(Step(mode.step + 1))
        else:
            mode.finish()
            teach_commands(session, mode.commands)
