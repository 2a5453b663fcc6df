"""One pass through some commands, in which what is mouthed is assessed in order and learned."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from lipread.errors import LipreadError
from lipread.recognition.reading import Reading
from lipread.session.session import Session
from lipread.session.workers import describe_fault
from lipread.teaching.enrolment import Assessment, Enrolment, Step
from lipread.tracking.status import State, Status
from lipread.tracking.utterance import Utterance


class TeachingPass:
    """Each command is saved as soon as it is complete, so the user can stop anywhere."""

    def __init__(
        self,
        session: Session,
        steps: Sequence[Step],
        advice: str,
        changed: Callable[[], None],
        failed: Callable[[str], None],
    ) -> None:
        """The session must have a reader. `advice` is the message before a first take."""
        assert session.reader
        book = session.lesson_book
        self.enrolment = Enrolment(session.reader.model, steps, book.lessons, book.learn)
        self.message = self._advice = advice
        self._session, self._changed, self._failed = session, changed, failed
        self._asked_at = session.now
        self._waiting: deque[Utterance] = deque()  # the first is with the worker

    def note_reading(self, reading: Reading) -> None:
        """What began before the command was shown is no take of it."""
        if reading.final and reading.utterance.start >= self._asked_at:
            self._waiting.append(reading.utterance)
            if len(self._waiting) == 1:
                self._assess_next()

    def note_status(self, status: Status) -> None:
        if status.state is not State.RUNNING:
            self._asked_at = 0.0  # the next source has a clock of its own

    def skip(self) -> None:
        self.enrolment.skip()
        self._ask(self._advice if self.enrolment.step else "")

    def restart_command(self) -> None:
        self.enrolment.restart_command()
        self._ask("From the beginning.")

    def stop(self) -> None:
        """Drop the takes that have not been assessed yet."""
        self._waiting.clear()

    def _ask(self, message: str) -> None:
        self.message, self._asked_at = message, self._session.now
        self.stop()
        self._changed()

    def _assess_next(self) -> None:
        if self._waiting:
            utterance = self._waiting[0]
            job = self.enrolment.assessment_job(utterance)
            self._session.worker.run(job, partial(self._apply, utterance), self._give_up)

    def _apply(self, utterance: Utterance, assessment: Assessment) -> None:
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
            self._changed()

    def _give_up(self, fault: str) -> None:
        self.stop()
        self._failed(fault)
