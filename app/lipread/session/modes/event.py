"""The modes in which an event is set up, and in which visitors play its game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from lipread.event.deck import Deck, cards_in_play
from lipread.event.game import TAKES, EventGame, Stage
from lipread.event.verdict import OWN_WORD, Evidence
from lipread.recognition.lesson import Lesson
from lipread.recognition.model import Model
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading
from lipread.session.modes.mode import Mode
from lipread.session.reader_choices import ReaderChoices
from lipread.session.session import Session
from lipread.session.settings import Settings
from lipread.teaching.take_agreement import agreeing
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.gate import LONG_PAUSE
from lipread.tracking.status import Status

_RECENT_ATTEMPTS = 2 * TAKES - 1  # those that count, so that the takes learned are most of them


class EventSetupMode(Mode):
    """The organiser chooses the cards. Nothing that is said meanwhile is used."""


class OwnWordProgress(NamedTuple):
    takes: int
    """How many attempts look alike."""
    reader: Reader | None = None
    """One that knows the word, once they are enough."""
    look_alikes: Sequence[str] = ()


class EventMode(Mode):
    """A visitor's own word goes into a reader of their own, which the session never holds."""

    is_public = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.game = EventGame(session.settings.event_names_cards, self._count_round)
        self._reader: Reader | None = None
        """None until the session's reader is free of all that is the owner's."""

    @property
    def least_pause(self) -> float:
        """A card, or a word of their own, is mouthed more slowly than a command."""
        return LONG_PAUSE

    def start(self) -> None:
        self.game.note_status(self.session.guidance.status)
        if self.session.reader:
            self.note_reader(self.session.reader)

    def leave(self) -> None:
        """To the organiser's page, so that a visitor who presses Esc sees nobody's history."""
        if self.session.mode is self and not self.session.is_closed:
            self.session.enter(EventSetupMode(self.session))

    def adjust_reader(self, choices: ReaderChoices) -> ReaderChoices:
        """A profile and typed commands are private, and lessons fit no visitor's lips."""
        labels, cards = choices.model.labels, self._cards(choices.model)
        return replace(
            choices,
            engine=Settings.engine,
            lessons=(),
            typed=tuple(card for card in cards if card not in labels),
            ignored=tuple(label for label in labels if label not in cards),
        )

    def note_reader(self, reader: Reader) -> None:
        cards = self._cards(reader.model)
        if not reader.templates and set(reader.labels) == {*reader.model.labels, *cards}:
            self._reader = reader
            self.game.use_deck(Deck(cards, reader.model))
            self.changed()

    def note_status(self, status: Status) -> None:
        self.game.note_status(status)
        self.changed()

    def note_tracked(self, tracked: TrackedFrame) -> None:
        self.game.note_tracked(tracked)
        self.changed()

    def note_reading(self, reading: Reading) -> None:
        """Only its lips are used: they are weighed again, among the cards on the screen."""
        game, utterance = self.game, reading.utterance
        if self._reader and reading.final and game.admits(utterance):
            if game.stage is Stage.TEACHING:
                attempt = Lesson(OWN_WORD, utterance)
                job = partial(learn_own_word, self._reader, (*game.visit.attempts, attempt))
                self._work(job, partial(self._note_own_word, attempt))
            else:
                reader, cards = game.visit.reader or self._reader, game.cards
                self._work(
                    lambda: Evidence(reader, utterance).choose_among(cards), game.note_verdict
                )

    def _cards(self, model: Model) -> tuple[str, ...]:
        settings = self.session.settings
        return cards_in_play(model.labels, settings.event_ignored, settings.event_cards)

    def _work[T](self, job: Callable[[], T], done: Callable[[T], None]) -> None:
        """Run a job on the worker. Its result is dropped if the game has moved on meanwhile."""
        turn = self.game.turn

        def deliver(result: T) -> None:
            if self.game.turn == turn and self.session.mode is self:
                done(result)
                self.changed()

        self.session.worker.run(job, deliver)

    def _note_own_word(self, attempt: Lesson, word: OwnWordProgress) -> None:
        if word.reader:
            self.game.note_own_word(word.reader, word.look_alikes)
        else:
            self.game.note_attempt(attempt, word.takes)

    def _count_round(self, results: Sequence[bool]) -> None:
        tally = self.session.settings.event_tally.on(date.today())
        self.session.change_settings(event_tally=tally.with_round(results[-1], len(results) == 1))


def learn_own_word(reader: Reader, attempts: Sequence[Lesson]) -> OwnWordProgress:
    """Slow. `reader` is the event's, and stays as it is."""
    takes = agreeing(reader.model, attempts[-_RECENT_ATTEMPTS:])
    if len(takes) < TAKES:
        return OwnWordProgress(len(takes))
    guesses = [guess for take in takes for guess in reader.read(take.utterance).guesses]
    guesses.sort(key=lambda guess: -guess.confidence)
    taught = Reader(reader.model, lessons=takes, typed=reader.typed)
    return OwnWordProgress(len(takes), taught, [guess.label for guess in guesses])
