"""The first-start guide: a camera, a face in it, a first word, and the offer of teaching."""

from dataclasses import replace
from enum import IntEnum

from lipread.capture.frame import Frame
from lipread.recognition.reading import Reading
from lipread.session.camera_check import CameraCheck
from lipread.session.modes.mode import Mode
from lipread.session.reader_choices import ReaderChoices
from lipread.session.session import Session
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.status import Status

_STARTER_COMMANDS = "hello", "next", "previous", "thank you"


class Step(IntEnum):
    CAMERA = 1
    FIT = 2
    FIRST_WORD = 3
    TEACH = 4


class GuideMode(Mode):
    """Nothing that is said here is learned, kept in the history or acted on."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.step = Step.CAMERA
        self.reading: Reading | None = None
        """The latest try at the first word."""
        self._camera_check = CameraCheck()
        self.checks = self._camera_check.checks(None, None)

    @property
    def commands(self) -> list[str]:
        """The few to teach. The first is the one to try. A model of one's own has its own."""
        labels = self.session.reader.labels if self.session.reader else _STARTER_COMMANDS
        known = [label for label in _STARTER_COMMANDS if label in labels]
        return known or list(labels[: len(_STARTER_COMMANDS)])

    def start(self) -> None:
        if not self.session.is_live:
            self.session.play_camera()

    def go_to(self, step: Step) -> None:
        self.step, self.reading = step, None
        self.changed()

    def finish(self) -> None:
        """Go to reading, and do not come back at the next start."""
        self.session.change_settings(has_seen_guide=True)
        self.leave()

    def adjust_reader(self, choices: ReaderChoices) -> ReaderChoices:
        return replace(choices, ignored=())

    def capture_frame(self, frame: Frame) -> None:
        self._camera_check.note_frame(frame)

    def note_status(self, status: Status) -> None:
        self._camera_check = CameraCheck()
        self.checks = self._camera_check.checks(None, None)
        self.changed()

    def note_tracked(self, tracked: TrackedFrame) -> None:
        checks = self._camera_check.checks(tracked, self.session.guidance.advice)
        if checks != self.checks:
            self.checks = checks
            self.changed()

    def note_reading(self, reading: Reading) -> None:
        if self.step is Step.FIRST_WORD:
            self.reading = reading
            self.changed()
