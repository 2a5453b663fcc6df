"""The mode that shows and speaks the phrases of someone who cannot use their voice."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum, auto

from lipread.actions.speech.messages import VoiceChoice, VoiceReport
from lipread.actions.speech.phrases import (
    STARTER_PHRASES,
    is_sure,
    is_worth_offering,
    parse_phrases,
    phrases_among,
)
from lipread.actions.speech.voice import Voice
from lipread.errors import LipreadError
from lipread.labels import spelled_alike
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading
from lipread.recognition.templates import Templates
from lipread.session.history import Entry
from lipread.session.modes.mode import Mode
from lipread.session.reader_choices import ReaderChoices
from lipread.session.session import Session
from lipread.session.teaching_pass import TeachingPass
from lipread.session.workers import describe_fault
from lipread.teaching.enrolment import TAKES, Step
from lipread.tracking.gate import LONG_PAUSE
from lipread.tracking.status import State, Status

RETRACTION = "Sorry, that was wrong."
_VOICE_SAMPLE = "This is how I will sound."
_TEACHING_ADVICE = "Rest your lips, then mouth the phrase. You can stop at any time."


class Stage(Enum):
    """What fills the screen."""

    BOARD = auto()
    """Every phrase, to be touched."""
    PHRASE = auto()
    """What was said last."""
    SET_UP = auto()
    TEACHING = auto()


class SpeakMode(Mode):
    """Touch and the voice need no camera, model or lesson. What is said enters no history."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.stage = Stage.BOARD
        self.said = ""
        """The phrase that was spoken last. It stays until another takes its place."""
        self.guesses: list[str] = []
        """The phrases that a doubtful reading may have been, best first."""
        self.notice = ""
        self.teaching: TeachingPass | None = None
        self.voice_report = VoiceReport()
        self._reading: Reading | None = None  # the one that `guesses` came from
        self._said_from: Reading | None = None
        self._was_said_learned = False
        self._voice = Voice(self._post_voice_report)

    @property
    def phrases(self) -> tuple[str, ...]:
        return self.session.settings.speak_phrases or STARTER_PHRASES

    @property
    def untaught(self) -> list[str]:
        """The phrases that have fewer lessons than teaching gives."""
        counts = Counter(lesson.label.casefold() for lesson in self.session.lesson_book.lessons)
        return [phrase for phrase in self.phrases if counts[phrase.casefold()] < TAKES]

    @property
    def can_retract(self) -> bool:
        return self.said not in ("", RETRACTION)

    @property
    def line(self) -> str:
        """What to do next."""
        if self.teaching:
            return self.session.guidance.line(self.teaching.message)
        if self.guesses:
            return self.notice or "Did you mean one of these? Lipread learns from your choice."
        if self.session.guidance.status.state in (State.LOST, State.FAILED):
            return "The camera is not working. You can still speak by touching the phrases."
        if self.stage is Stage.SET_UP:
            return "Nothing that you mouth is spoken while you set up."
        touch = "touch a phrase" if self.stage is Stage.BOARD else "touch “Phrases”"
        if len(self.untaught) == len(self.phrases):
            ready = f"To speak, {touch}. To use your lips, teach the phrases in “Set up”."
        else:
            ready = f"To speak, mouth your words or {touch}."
        return self.session.guidance.line(self.notice or ready)

    # What the user does

    def say(self, phrase: str, reading: Reading | None = None) -> None:
        """Show it and speak it. `reading` is the one that it came from, if any."""
        self.said, self._said_from, self._was_said_learned = phrase, reading, False
        self.guesses = []
        self.say_again()

    def say_again(self) -> None:
        self._speak(self.said)
        self.show(Stage.PHRASE)

    def pick(self, guess: str) -> None:
        """Say one of `guesses`, and learn that it is what was mouthed."""
        reading = self._reading
        assert reading
        self.say(guess, reading)
        with self._noting_faults():
            self.session.lesson_book.correct(Entry("", reading), self._label_of(guess))
            self._was_said_learned = True

    def dismiss_guesses(self) -> None:
        self.guesses, self.notice = [], ""
        self.changed()

    def retract(self) -> None:
        """Tell the listener that the phrase was wrong, unlearn it, and offer the other guesses."""
        wrong, reading, was_learned = self.said, self._said_from, self._was_said_learned
        self.say(RETRACTION)
        if reading:
            self._offer(reading, without=wrong)
        with self._noting_faults():
            if was_learned:
                self.session.lesson_book.undo()

    def chime(self) -> None:
        self._voice.stop()
        self._voice.chime()

    def show(self, stage: Stage) -> None:
        """Any stage but teaching, which this ends."""
        if self.teaching:
            self.teaching.stop()
        if stage is Stage.SET_UP:
            self.guesses = []
        self.stage, self.teaching, self.notice = stage, None, ""
        self.changed()

    def teach(self) -> None:
        """Go through the untaught phrases, or all of them if there is none. It needs a reader."""
        steps = [Step(self._label_of(phrase)) for phrase in self.untaught or self.phrases]
        self.teaching = TeachingPass(
            self.session, steps, _TEACHING_ADVICE, self._note_teaching, self._note_teaching_fault
        )
        self.stage, self.guesses, self._was_said_learned = Stage.TEACHING, [], False
        self.changed()

    def set_phrases(self, text: str) -> None:
        """One to a line. Raises `ChoiceError`. The lessons of a removed phrase are kept."""
        if (phrases := parse_phrases(text)) != self.phrases:
            self.session.change_settings(speak_phrases=phrases)
            self.changed()

    def choose_voice(self, choice: VoiceChoice) -> None:
        """Keep the choice, and let it be heard."""
        self.session.change_settings(speak_voice=choice.voice, speak_speed=choice.speed)
        self._speak(_VOICE_SAMPLE)

    # The session's hooks

    @property
    def least_pause(self) -> float:
        """A new phrase may hold a longer pause than any that the reader knows."""
        return LONG_PAUSE if self.teaching else 0.0

    def start(self) -> None:
        if not self.session.is_live:
            self.session.play_camera()

    def stop(self) -> None:
        self._voice.close()
        if self.teaching:
            self.teaching.stop()

    def adjust_reader(self, choices: ReaderChoices) -> ReaderChoices:
        """Read among the phrases alone: by their lessons, and in English by their spelling too."""
        known = Templates.labels_of(choices.model, choices.lessons)
        labels = spelled_alike(known, self.phrases)
        others = tuple(label for label in known if label not in labels)
        return replace(choices, ignored=others, typed=tuple(labels))

    def note_reader(self, reader: Reader) -> None:
        self.changed()

    def note_status(self, status: Status) -> None:
        if self.teaching:
            self.teaching.note_status(status)
        self.changed()

    def note_reading(self, reading: Reading) -> None:
        if not reading.final or self.stage is Stage.SET_UP:
            return
        if self.teaching:
            self.teaching.note_reading(reading)
            return
        best = phrases_among([reading.label], self.phrases)
        if best and is_sure(reading):
            self.say(best[0], reading)
        elif best and is_worth_offering(reading):
            self._offer(reading)
        elif not self.guesses:  # a cough must not take away the buttons that a hand is reaching for
            self.notice = "That looked like none of your phrases. Try again, or touch one."
            self.changed()

    def _offer(self, reading: Reading, without: str = "") -> None:
        guesses = phrases_among((guess.label for guess in reading.guesses), self.phrases)
        self.guesses = [guess for guess in guesses if guess != without]
        self._reading, self.notice = reading, ""
        self.changed()

    def _speak(self, text: str) -> None:
        """It cuts off whatever is being said, so that the sound matches the screen."""
        self._voice.stop()
        self._voice.say(text, self.session.settings.voice)

    def _label_of(self, phrase: str) -> str:
        """The phrase as the model or the lessons spell it, if they know it."""
        assert self.session.reader
        known = Templates.labels_of(self.session.reader.model, self.session.lesson_book.lessons)
        return spelled_alike(known, [phrase])[0]

    def _note_teaching(self) -> None:
        if self.teaching and self.teaching.enrolment.label is None:
            self.show(Stage.BOARD)
            self.notice = "That was the last one. Now mouth a phrase, or touch one."
        self.changed()

    def _note_teaching_fault(self, fault: str) -> None:
        if self.teaching:
            self.teaching.message = fault
        self.changed()

    def _post_voice_report(self, report: VoiceReport) -> None:
        """Runs on the voice's thread. The worker carries the report to the session's."""
        self.session.worker.run(lambda: report, self._note_voice_report)

    def _note_voice_report(self, report: VoiceReport) -> None:
        self.voice_report = report
        self.changed()

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        """A fault goes in the line: a box would stand between the user and their voice."""
        try:
            yield
        except (LipreadError, OSError) as error:
            self.notice = describe_fault(error)
        self.changed()
