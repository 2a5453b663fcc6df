"""Speak's one pass through the phrases, in which each is mouthed a few times."""

from collections.abc import Callable, Sequence
from functools import partial

from lipread.errors import LipreadError
from lipread.session.session import Session
from lipread.session.workers import describe_fault
from lipread.teaching.enrolment import Assessment, Enrolment, Step
from lipread.tracking.utterance import Utterance

_FIRST_ADVICE = "Rest your lips, then mouth the phrase. You can stop at any time."


class TeachingPass:
    """Each phrase is saved as soon as it is complete, so a tired person can stop anywhere."""

    def __init__(
        self, session: Session, labels: Sequence[str], changed: Callable[[], None]
    ) -> None:
        reader, keep = session.reader, session.lesson_book.learn
        assert reader
        steps = [Step(label) for label in labels]
        self.enrolment = Enrolment(reader.model, steps, session.lesson_book.lessons, keep)
        self.message = _FIRST_ADVICE
        self._session, self._changed = session, changed
        self._asked_at = session.now
        self._assessing: Utterance | None = None

    def note_utterance(self, utterance: Utterance) -> None:
        """What began before the phrase was shown is no take of it."""
        if utterance.start >= self._asked_at:
            self._assessing = utterance
            job = self.enrolment.assessment_job(utterance)
            self._session.worker.run(job, partial(self._apply, utterance))

    def note_new_clock(self) -> None:
        self._asked_at = 0.0

    def skip(self) -> None:
        self.enrolment.skip()
        self.message, self._asked_at, self._assessing = _FIRST_ADVICE, self._session.now, None
        self._changed()

    def stop(self) -> None:
        self._assessing = None

    def _apply(self, utterance: Utterance, assessment: Assessment) -> None:
        if utterance is not self._assessing:
            return  # the user has moved on meanwhile
        asked = self.enrolment.label
        try:
            self.message = self.enrolment.apply(assessment)
        except (LipreadError, OSError) as error:
            self.message = describe_fault(error)
        if self.enrolment.label != asked:
            self._asked_at = self._session.now
        self._changed()
