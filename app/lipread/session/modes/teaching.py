"""The mode in which utterances become lessons."""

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
from lipread.session.teaching_pass import TeachingPass
from lipread.session.topics import Topic
from lipread.session.workers import describe_fault
from lipread.teaching.counter_examples import TalkSample, cut_talk
from lipread.teaching.enrolment import Enrolment, Step
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.gate import LONG_PAUSE
from lipread.tracking.status import Status

_ADVICE = "Look at the camera, rest your lips, then mouth it."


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
        self.purpose = Purpose.TEACH
        self.talk: TalkSample | None = None
        """Set while the user is asked to talk."""
        self.trial: Reading | None = None
        """The latest reading since the last command was taught."""
        self._then = then
        self._once_loaded: Callable[[], None] | None = None
        self.teaching: TeachingPass | None = None

    @property
    def enrolment(self) -> Enrolment | None:
        """None while the user is looking at the commands."""
        return self.teaching.enrolment if self.teaching else None

    @property
    def message(self) -> str:
        """How the last take went."""
        return self.teaching.message if self.teaching else ""

    @property
    def least_pause(self) -> float:
        """A new phrase may hold a longer pause than any that the reader knows."""
        is_asking = self.enrolment and self.enrolment.label
        return LONG_PAUSE if is_asking and self.purpose is not Purpose.REFRESH else 0.0

    def start(self) -> None:
        with self._reporting_faults():
            finish_renaming(self.session)

    def stop(self) -> None:
        if self.teaching:
            self.teaching.stop()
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
        assert self.teaching
        self.teaching.restart_command()

    def skip_command(self) -> None:
        assert self.teaching
        if self.talk:
            self._complete()
        else:
            self.teaching.skip()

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
        if self.teaching:
            self.teaching.note_status(status)

    def note_tracked(self, tracked: TrackedFrame) -> None:
        if self.talk and tracked.speaking and tracked.lips:
            self.talk.add(tracked.lips)
            if self.talk.progress == 1:
                self._learn_talk(self.talk)
            self.changed()

    def note_reading(self, reading: Reading) -> None:
        if self.teaching is None or self.talk:
            return
        if self.teaching.enrolment.step:
            self.teaching.note_reading(reading)
        else:
            self.trial = reading
            self.changed()

    # The way from step to step

    def _enrol(self, purpose: Purpose, plan: Callable[[], list[Step]]) -> None:
        session = self.session
        if session.reader is None:
            self._once_loaded = partial(self._enrol, purpose, plan)
            return
        self.stop()
        self.purpose, self.trial = purpose, None
        self.teaching = TeachingPass(session, plan(), _ADVICE, self._note_progress, session.report)
        if not session.is_live:
            session.play_camera()
        self._note_progress()

    def _note_progress(self) -> None:
        if self.enrolment and self.enrolment.step is None:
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
            self.session.report(describe_fault(error))
        else:
            self._complete()

    def _complete(self) -> None:
        if self.purpose is Purpose.SLIDES and can_act(self.session):
            self._close_enrolment()
            with self._reporting_faults():
                switch_actions_on(self.session)
                if self.session.is_camera_paused:
                    self.session.resume()
                self.session.announce(Topic.NOTICE, "Now click your slides, and mouth “next”.")
        else:
            self.finish()

    def _close_enrolment(self) -> None:
        self.stop()
        self.teaching = self.talk = self.trial = self._once_loaded = None
        self.session.return_camera()
        self.changed()

    @contextmanager
    def _reporting_faults(self) -> Iterator[None]:
        try:
            yield
        except (LipreadError, OSError) as error:
            self.session.report(describe_fault(error))
