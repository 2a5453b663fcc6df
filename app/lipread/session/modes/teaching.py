"""The mode in which utterances become lessons."""

from collections import deque
from collections.abc import Sequence
from functools import partial

from lipread.errors import LipreadError
from lipread.recognition.reading import Reading
from lipread.session.modes.mode import Mode
from lipread.session.session import Session
from lipread.session.workers import describe_fault
from lipread.teaching.enrolment import Assessment, Enrolment
from lipread.tracking.gate import LONG_PAUSE
from lipread.tracking.utterance import Utterance


class TeachingMode(Mode):
    """Enter it once the session has a reader."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.enrolment: Enrolment | None = None
        """None while the user is still choosing commands."""
        self.message = ""
        self.trial: Reading | None = None
        """The latest reading since the last command was taught."""
        self._asked_at = 0.0
        self._waiting: deque[Utterance] = deque()  # the first is with the worker

    @property
    def least_pause(self) -> float:
        """A new phrase may hold a longer pause than any that the reader knows."""
        return LONG_PAUSE if self.enrolment and self.enrolment.label else 0.0

    def start(self) -> None:
        if not self.session.is_live:
            self.session.play_camera()

    def stop(self) -> None:
        self._waiting.clear()

    def begin(self, labels: Sequence[str]) -> None:
        reader, keep = self.session.reader, self.session.lesson_book.learn
        assert reader
        self.enrolment = Enrolment(reader.model, labels, reader.templates, keep)
        self._ask("Look at the camera, rest your lips, then mouth it.")

    def restart_command(self) -> None:
        assert self.enrolment
        self.enrolment.restart_command()
        self._ask("From the first take.")

    def skip_command(self) -> None:
        assert self.enrolment
        self.enrolment.skip()
        self._ask("")

    def note_reading(self, reading: Reading) -> None:
        if self.enrolment is None:
            return
        if self.enrolment.label is None:
            self.trial = reading
            self.changed()
        elif reading.final and reading.utterance.start >= self._asked_at:
            self._waiting.append(reading.utterance)
            if len(self._waiting) == 1:
                self._assess_next()

    def _ask(self, message: str) -> None:
        """Show a prompt afresh. Nothing that was said before is an answer to it."""
        self.message, self._asked_at = message, self.session.now
        self._waiting.clear()
        self.changed()

    def _assess_next(self) -> None:
        assert self.enrolment
        if self._waiting:
            utterance = self._waiting[0]
            job = self.enrolment.assessment_job(utterance)
            self.session.worker.run(job, partial(self._apply, utterance), self._give_up)

    def _apply(self, utterance: Utterance, assessment: Assessment) -> None:
        assert self.enrolment
        if not self._waiting or self._waiting[0] is not utterance:
            return  # the user has moved on meanwhile
        position = self.enrolment.position
        try:
            self.message = self.enrolment.apply(assessment)
        except (LipreadError, OSError) as error:
            self._give_up(describe_fault(error))
            return
        if self.enrolment.position != position:
            self._ask(self.message)
        else:
            self._waiting.popleft()
            self._assess_next()
            self.changed()

    def _give_up(self, fault: str) -> None:
        self._waiting.clear()
        self.session.report(fault)
