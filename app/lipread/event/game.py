"""The rules of the event game: the stages of a visit, and its score.

The game is handed verdicts, which are made from the lips and the cards shown. The card that it
names, and the visitor's yes or no, only ever judge a verdict that has been made already.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from lipread.event.deck import HAND, Deck
from lipread.event.presence import Presence
from lipread.event.verdict import OWN_WORD, Verdict, could_be_a_card, opens_and_closes
from lipread.recognition.lesson import LONGEST_LESSON, Lesson
from lipread.recognition.reader import Reader
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.status import State, Status
from lipread.tracking.utterance import Utterance

ROUNDS = 5
OWN_WORD_ROUNDS = 2
"""Those of the second act, in which the visitor's own word is one of the cards."""
TAKES = 3

# All set by judgement, to keep a queue moving.
_DOUBTS_PER_HAND = 3  # after which other cards are dealt
_MOST_ATTEMPTS = 8  # at teaching a word
_SHORTEST_WELCOME = 2.0  # seconds, to read how the game goes


class Stage(Enum):
    NO_CAMERA = auto()
    WAITING = auto()
    WELCOME = auto()
    ASKING = auto()
    REVEAL = auto()
    """Lipread has shown its choice, and waits for the visitor's yes or no."""
    RESULT = auto()
    TEACHING = auto()
    FINISH = auto()


_LONGEST_SECONDS = {
    Stage.WELCOME: 6.0,  # with advice, which never refuses a visitor
    Stage.REVEAL: 12.0,
    Stage.RESULT: 2.2,
    Stage.TEACHING: 20.0,  # since the last attempt
    Stage.FINISH: 15.0,
}


class Retry(Enum):
    """Why the visitor is asked again. None of these costs a round."""

    NOT_SPEECH = auto()
    DOUBT = auto()
    NEW_CARDS = auto()
    NO_ANSWER = auto()
    UNLIKE_TAKE = auto()


@dataclass
class Visit:
    """All that is known of a visitor. It lives in memory, and is dropped whole."""

    results: list[bool] = field(default_factory=list)
    verdict: Verdict | None = None
    """The one on show."""
    highlight: Verdict | None = None
    """The one to explain at the finish: the first act's latest hit, or else its latest miss."""
    has_not_answered: bool = False
    attempts: tuple[Lesson, ...] = ()
    takes: int = 0
    """How many of the attempts look alike."""
    reader: Reader | None = None
    """One that knows their own word, once they have taught it."""
    look_alikes: Sequence[str] = ()
    """Cards that their own word resembles."""


class EventGame:
    def __init__(
        self,
        names_cards: bool = False,
        on_score: Callable[[Sequence[bool]], None] = lambda results: None,
        seed: int | None = None,
    ) -> None:
        """`names_cards` is for a stand with no input device. `on_score` hears of every round."""
        self.presence = Presence()
        self.deck: Deck | None = None
        """No game begins without one."""
        self.turn = 0
        """Changes with every prompt, so that a late answer to an earlier one can be dropped."""
        self.always_names_cards, self._on_score = names_cards, on_score
        self._random = random.Random(seed)
        self.stage, self.visit = Stage.WAITING, Visit()
        self.cards: tuple[str, ...] = ()
        self.named_card: str | None = None
        self.retry: Retry | None = None
        self._stage_began, self._doubts, self._was_excused = 0.0, 0, False

    @property
    def names_cards(self) -> bool:
        return self.always_names_cards or self.visit.has_not_answered

    @property
    def rounds(self) -> int:
        return ROUNDS + (OWN_WORD_ROUNDS if self.visit.reader else 0)

    # What the camera sees

    def use_deck(self, deck: Deck) -> None:
        self.deck = deck
        self._forget(Stage.NO_CAMERA if self.stage is Stage.NO_CAMERA else Stage.WAITING)

    def note_status(self, status: Status) -> None:
        self.presence = Presence()
        has_camera = status.state in (State.OPENING, State.RUNNING)
        self._forget(Stage.WAITING if has_camera else Stage.NO_CAMERA)

    def note_tracked(self, tracked: TrackedFrame) -> None:
        presence = self.presence
        presence.note_tracked(tracked)
        shown = presence.now - self._stage_began
        is_overdue = shown >= _LONGEST_SECONDS.get(self.stage, float("inf"))
        match self.stage:
            case Stage.NO_CAMERA:
                pass
            case Stage.WAITING:
                if presence.has_arrived and self.deck:
                    self._enter(Stage.WELCOME)
            case _ if presence.has_left:
                self._forget(Stage.WAITING)
            case Stage.WELCOME if presence.has_settled and shown >= _SHORTEST_WELCOME:
                self._deal()
            case Stage.REVEAL if is_overdue:
                self.visit.has_not_answered = True
                self._deal(Retry.NO_ANSWER)
            case _ if is_overdue:
                self.move_on()

    def admits(self, utterance: Utterance) -> bool:
        """Whether it answers the prompt. If it is only a fidget, the visitor is asked again."""
        is_in_time = (
            self._stage_began < utterance.start and utterance.end <= self.presence.last_seen
        )
        if not is_in_time or self.stage not in (Stage.ASKING, Stage.TEACHING):
            return False
        if self.stage is Stage.TEACHING or self.visit.reader:
            is_speech = utterance.duration <= LONGEST_LESSON and opens_and_closes(utterance)
        else:
            is_speech = could_be_a_card(utterance, self.cards)
        if not is_speech:
            self.retry = Retry.NOT_SPEECH
        return is_speech

    # What the recogniser makes of it

    def note_verdict(self, verdict: Verdict) -> None:
        if not verdict.is_clear:
            self._doubts, self.retry = self._doubts + 1, Retry.DOUBT
            if self._doubts == _DOUBTS_PER_HAND:
                self._deal(Retry.NEW_CARDS)
            return
        self.visit.verdict = verdict
        if self.named_card is None:
            self._enter(Stage.REVEAL)
        elif verdict.card != self.named_card and verdict.may_be_a_fidget and not self._was_excused:
            # Nobody can say "I had not started" here, so the game says it for them, once.
            self._was_excused = True
            self._ask_again()
        else:
            self._score(verdict.card == self.named_card)

    def note_attempt(self, attempt: Lesson, takes: int) -> None:
        """With this attempt, `takes` of them look alike, which is too few as yet."""
        visit = self.visit
        has_gained = takes > visit.takes
        visit.attempts, visit.takes = (*visit.attempts, attempt), takes
        if len(visit.attempts) == _MOST_ATTEMPTS:
            self.move_on()
        else:
            self._enter(Stage.TEACHING, None if has_gained else Retry.UNLIKE_TAKE)

    def note_own_word(self, reader: Reader, look_alikes: Sequence[str]) -> None:
        self.visit.reader, self.visit.look_alikes = reader, look_alikes
        self._deal()

    # What the visitor presses

    def confirm(self, is_right: bool) -> None:
        if self.stage is Stage.REVEAL:
            self._score(is_right)

    def take_back(self) -> None:
        """What was read was no card at all."""
        if self.stage is Stage.REVEAL:
            self._ask_again()

    def pick_in_secret(self) -> None:
        """A visitor who let a reveal pass has found the keys after all."""
        if self.stage is Stage.ASKING and self.visit.has_not_answered:
            self.visit.has_not_answered = False
            self._deal()

    def move_on(self) -> None:
        """End a stage that would end by itself in time."""
        played = len(self.visit.results)
        match self.stage:
            case Stage.WELCOME:
                self._deal()
            case Stage.RESULT if played < self.rounds:
                self._deal()
            case Stage.RESULT if played == ROUNDS:
                self.cards = ()
                self._enter(Stage.TEACHING)
            case Stage.RESULT | Stage.TEACHING:
                self.cards = ()
                self._enter(Stage.FINISH)
            case Stage.FINISH:
                self._forget(Stage.WELCOME)

    def _deal(self, retry: Retry | None = None) -> None:
        assert self.deck
        visit = self.visit
        if visit.reader:
            self.cards = (*self.deck.deal(HAND - 1, visit.look_alikes), OWN_WORD)
            # Both are asked for, to show that it tells the one from the other.
            choices = self.cards[-1:] if len(visit.results) == ROUNDS else self.cards[:-1]
        else:
            choices = self.cards = self.deck.deal()
        self.named_card = self._random.choice(choices) if self.names_cards else None
        visit.verdict, self._doubts, self._was_excused = None, 0, False
        self._enter(Stage.ASKING, retry)

    def _ask_again(self) -> None:
        self.visit.verdict = None
        self._enter(Stage.ASKING, Retry.NOT_SPEECH)

    def _score(self, is_hit: bool) -> None:
        visit = self.visit
        assert visit.verdict
        if not visit.reader and (is_hit or not any(visit.results)):
            visit.highlight = visit.verdict
        visit.results.append(is_hit)
        self._enter(Stage.RESULT)
        self._on_score(visit.results)

    def _enter(self, stage: Stage, retry: Retry | None = None) -> None:
        self.stage, self.retry, self._stage_began = stage, retry, self.presence.now
        self.turn += 1

    def _forget(self, stage: Stage) -> None:
        self.visit, self.cards, self.named_card = Visit(), (), None
        self._enter(stage)
