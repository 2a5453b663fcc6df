"""The mode in which utterances become lessons."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from functools import partial

from lipread.errors import LipreadError
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading
from lipread.session.commands import finish_renaming
from lipread.session.modes.mode import Mode
from lipread.session.presenting import bind_slides, can_act, steps_for_slides, switch_actions_on
from lipread.session.session import Session
from lipread.session.topics import Topic
from lipread.session.workers import describe_fault
from lipread.teaching.counter_examples import TalkSample, cut_talk
from lipread.teaching.enrolment import Assessment, Enrolment, Step
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.gate import LONG_PAUSE
from lipread.tracking.status import State, Status
from lipread.tracking.utterance import Utterance


class Purpose(Enum):
    """Why commands are being mouthed, which decides what follows the last."""

    TEACH = auto()
    """The user tries them out."""
    REFRESH = auto()
    """Straight back to where the user came from."""
    SLIDES = auto()
    """Some ordinary talk, and then reading with actions on."""
    TALK = auto()
    """No command: only some ordinary talk."""


class TeachingMode(Mode):
    """It shows the commands, until the user asks to give takes or talk."""

    def __init__(self, session: Session, then: Callable[[], None] | None = None) -> None:
        """`then` takes the user back to the page that sent them here, when they have finished."""
        super().__init__(session)
        self.enrolment: Enrolment | None = None
        """None while the user is looking at the commands."""
        self.purpose = Purpose.TEACH
        self.talk: TalkSample | None = None
        """Set while the user is asked to talk."""
        self.message = ""
        self.trial: Reading | None = None
        """The latest reading since the last command was taught."""
        self._then = then
        self._once_loaded: Callable[[], None] | None = None
        self._asked_at = 0.0
        self._waiting: deque[Utterance] = deque()  # the first is with the worker

    @property
    def least_pause(self) -> float:
        """A new phrase may hold a longer pause than any that the reader knows."""
        is_asking = self.enrolment and self.enrolment.label
        return LONG_PAUSE if is_asking and self.purpose is not Purpose.REFRESH else 0.0

    def start(self) -> None:
        with self._reporting_faults():
            finish_renaming(self.session)

    def stop(self) -> None:
        self._waiting.clear()
        self.session.hold(False)

    # What the user asks for

    def begin(self, labels: Sequence[str]) -> None:
        self._enrol(Purpose.TEACH, lambda: [Step(label) for label in labels])

    def refresh(self) -> None:
        """One take each of the few commands that miss most."""

        def plan() -> list[Step]:
            labels = self.session.lesson_book.commands_to_refresh(self.session.settings.ignored)
            return [Step(label, takes=1) for label in labels]

        self._enrol(Purpose.REFRESH, plan)

    def control_slides(self) -> None:
        """Ask for whatever presenting still needs, and then switch actions on."""
        with self._reporting_faults():
            bind_slides(self.session)
            self._enrol(Purpose.SLIDES, partial(steps_for_slides, self.session))

    def teach_talk(self) -> None:
        self._enrol(Purpose.TALK, list)

    def restart_command(self) -> None:
        assert self.enrolment
        self.enrolment.restart_command()
        self._ask("From the beginning.")

    def skip_command(self) -> None:
        assert self.enrolment
        if self.talk:
            self._complete()
        else:
            self.enrolment.skip()
            self._ask("")

    def finish(self) -> None:
        """Ask for no more. The commands that are complete stay learned."""
        self._close_enrolment()
        if self._then:
            self._then()

    # Events

    def note_reader(self, reader: Reader) -> None:
        request, self._once_loaded = self._once_loaded, None
        if request:
            request()

    def note_status(self, status: Status) -> None:
        if status.state is State.OPENING:
            self._asked_at = 0.0  # a new source has a clock of its own

    def note_tracked(self, tracked: TrackedFrame) -> None:
        if self.talk and tracked.speaking and tracked.lips:
            self.talk.add(tracked.lips)
            if self.talk.progress == 1:
                self._learn_talk(self.talk)
            self.changed()

    def note_reading(self, reading: Reading) -> None:
        if self.enrolment is None or self.talk:
            return
        if self.enrolment.label is None:
            self.trial = reading
            self.changed()
        elif reading.final and reading.utterance.start >= self._asked_at:
            self._waiting.append(reading.utterance)
            if len(self._waiting) == 1:
                self._assess_next()

    # The way from step to step

    def _enrol(self, purpose: Purpose, plan: Callable[[], list[Step]]) -> None:
        session, book = self.session, self.session.lesson_book
        if session.reader is None:
            self._once_loaded = partial(self._enrol, purpose, plan)
            return
        self.purpose, self.trial = purpose, None
        self.enrolment = Enrolment(session.reader.model, plan(), book.lessons, book.learn)
        self._ask("Look at the camera, rest your lips, then mouth it.")
        if not session.is_live:
            session.play_camera()

    def _ask(self, message: str) -> None:
        """Show a prompt afresh. Nothing that was said before is an answer to it."""
        assert self.enrolment
        self.message, self._asked_at = message, self.session.now
        self._waiting.clear()
        if self.enrolment.step is None:
            self._conclude(self.enrolment)
        self.changed()

    def _conclude(self, enrolment: Enrolment) -> None:
        """The last command has been mouthed or skipped."""
        has_talk = any(lesson.is_talk for lesson in self.session.lesson_book.lessons)
        is_for_slides = self.purpose is Purpose.SLIDES and can_act(self.session)
        if self.purpose is Purpose.TALK or (is_for_slides and not has_talk):
            self.talk = TalkSample()
        elif self.purpose is not Purpose.TEACH or not enrolment.lessons:
            self._complete()
            if self.purpose is Purpose.REFRESH and enrolment.lessons:
                self.session.announce(Topic.NOTICE, "Lipread has caught up with your lips.")

    def _learn_talk(self, talk: TalkSample) -> None:
        book, bindings = self.session.lesson_book, self.session.settings.bindings
        commands = [lesson for lesson in book.lessons if lesson.label in bindings]
        try:
            book.learn(cut_talk(talk.utterances, commands))
        except (LipreadError, OSError) as error:
            self._close_enrolment()
            self._give_up(describe_fault(error))
        else:
            self._complete()

    def _complete(self) -> None:
        if self.purpose is Purpose.SLIDES and can_act(self.session):
            self._close_enrolment()
            with self._reporting_faults():
                switch_actions_on(self.session)
                self.session.announce(Topic.NOTICE, "Now click your slides, and mouth “next”.")
        else:
            self.finish()

    def _close_enrolment(self) -> None:
        self.enrolment = self.talk = self.trial = self._once_loaded = None
        self.stop()
        self.changed()

    # Takes

    def _assess_next(self) -> None:
        assert self.enrolment
        if self._waiting:
            utterance = self._waiting[0]
            job = self.enrolment.assessment_job(utterance)
            self.session.worker.run(job, partial(self._apply, utterance), self._give_up)

    def _apply(self, utterance: Utterance, assessment: Assessment) -> None:
        if not self._waiting or self._waiting[0] is not utterance:
            return  # the user has moved on meanwhile
        assert self.enrolment
        position = self.enrolment.position
        with self._reporting_faults():
            self.message = self.enrolment.apply(assessment)
            if self.enrolment.position != position:
                self._ask(self.message)
            else:
                self._waiting.popleft()
                self._assess_next()
                self.changed()

    @contextmanager
    def _reporting_faults(self) -> Iterator[None]:
        try:
            yield
        except (LipreadError, OSError) as error:
            self._give_up(describe_fault(error))

    def _give_up(self, fault: str) -> None:
        self._waiting.clear()
        self.session.report(fault)
