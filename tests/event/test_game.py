from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread import Reader
from lipread.event.deck import Deck
from lipread.event.game import OWN_WORD_ROUNDS, ROUNDS, EventGame, Retry, Stage, Visit
from lipread.event.verdict import OWN_WORD, Verdict
from lipread.recognition.lesson import Lesson
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.status import State, Status
from samples import said

NEAR, FAR, NOBODY = 0.15, 0.03, 0.0


class Stand:
    """A game with a clock, at which a visitor has been dealt their first cards."""

    def __init__(self, model, names_cards=False, size=NEAR):
        self.game, self.now = EventGame(names_cards, seed=0), 0.0
        self.game.use_deck(Deck(model.labels, model, seed=0))
        self.wait(3, size)

    def wait(self, seconds, size=NEAR):
        for _ in range(round(10 * seconds)):
            self.now += 0.1
            self.game.note_tracked(TrackedFrame(self.now, None, None, size, None, 0, 0, False))

    def move(self, lasting=0.4, **changes):
        self.wait(0.5)
        return replace(said("web"), start=self.now - lasting, end=self.now, **changes)

    def read_as(self, card, share=0.95, confidence=0.9):
        utterance = self.move()
        assert self.game.admits(utterance)
        self.game.note_verdict(Verdict(utterance, card, share, {}, confidence))

    def play(self, is_hit=True):
        game = self.game
        self.read_as(game.named_card if game.named_card and is_hit else self.unnamed_card)
        game.confirm(is_hit)
        self.wait(2.5)

    @property
    def unnamed_card(self):
        return next(card for card in self.game.cards if card != self.game.named_card)


@given(st.lists(st.booleans(), min_size=ROUNDS, max_size=ROUNDS), st.booleans())
def test_the_score_is_the_rounds_that_were_read_right(model, rounds, names_cards):
    stand = Stand(model, names_cards)
    for is_hit in rounds:
        stand.play(is_hit)
    assert stand.game.stage is Stage.TEACHING
    stand.wait(21)
    assert (stand.game.stage, stand.game.visit.results) == (Stage.FINISH, rounds)
    stand.wait(15)
    assert stand.game.visit == Visit()


def test_an_onlooker_starts_no_game(model):
    stand = Stand(model, size=FAR)
    assert stand.game.stage is Stage.WAITING and stand.game.presence.sees_onlooker


def test_speech_that_began_before_the_cards_were_shown_is_no_answer(model):
    stand = Stand(model)
    assert not stand.game.admits(stand.move(lasting=1.5))


def test_a_smile_and_a_chat_cost_nothing(model):
    stand = Stand(model)
    stand.wait(10)
    cards, count = stand.game.cards, len(said("web").times)
    smile = stand.move(aspects=0.5 - 0.2 * np.sin(np.linspace(0, np.pi, count)))
    held_grin = stand.move(aspects=np.linspace(0.4, 0.6, count))
    assert not any(map(stand.game.admits, (smile, held_grin, stand.move(lasting=7))))
    assert (stand.game.cards, stand.game.retry) == (cards, Retry.NOT_SPEECH)


def test_a_doubtful_round_is_retried_and_in_the_end_with_other_cards(model):
    stand = Stand(model)
    cards = stand.game.cards
    for _ in range(2):
        stand.read_as(cards[0], share=0.5)
        assert (stand.game.cards, stand.game.retry) == (cards, Retry.DOUBT)
    stand.read_as(cards[0], share=0.5)
    assert not set(stand.game.cards) & set(cards)
    assert (stand.game.stage, stand.game.visit.results) == (Stage.ASKING, [])


def test_a_clear_share_is_revealed_far_below_the_threshold_and_can_be_taken_back(model):
    stand = Stand(model)
    stand.read_as(stand.game.cards[0], confidence=0.0001)  # as a grimace gets
    assert stand.game.stage is Stage.ASKING
    stand.read_as(stand.game.cards[0], confidence=0.01)
    assert stand.game.stage is Stage.REVEAL
    stand.game.take_back()
    assert (stand.game.stage, stand.game.visit) == (Stage.ASKING, Visit())


def test_with_no_input_device_a_possible_grimace_is_excused_once_a_round(model):
    stand = Stand(model, names_cards=True)
    for results in ([], [False]):
        stand.read_as(stand.unnamed_card, confidence=0.1)
        assert stand.game.visit.results == results


def test_a_reveal_that_nobody_answers_is_not_scored_and_cards_are_then_named(model):
    stand = Stand(model)
    stand.read_as(stand.game.cards[0])
    stand.wait(13)
    assert stand.game.named_card in stand.game.cards and not stand.game.visit.results
    stand.game.pick_in_secret()
    assert stand.game.named_card is None


def at_teaching(model):
    stand = Stand(model, names_cards=True)
    for _ in range(ROUNDS):
        stand.play()
    return stand


def test_the_second_act_asks_for_their_word_and_then_for_a_card_unlike_it(model):
    stand, asked = at_teaching(model), []
    stand.game.note_own_word(Reader(model), model.labels[3:])
    for _ in range(OWN_WORD_ROUNDS):
        assert set(stand.game.cards) == {*model.labels[:3], OWN_WORD}
        asked.append(stand.game.named_card == OWN_WORD)
        stand.play()
    assert asked == [True, False] and stand.game.stage is Stage.FINISH


def test_takes_that_never_agree_end_in_the_score(model):
    game = at_teaching(model).game
    for _ in range(8):
        assert game.stage is Stage.TEACHING
        game.note_attempt(Lesson(OWN_WORD, said("web")), takes=1)
    assert (game.stage, game.visit.results) == (Stage.FINISH, [True] * ROUNDS)


@pytest.mark.parametrize(
    "leave",
    [lambda stand: stand.wait(4, NOBODY), lambda stand: stand.game.note_status(Status(State.LOST))],
)
def test_a_visitor_and_their_word_are_forgotten_when_they_leave_or_the_camera_does(model, leave):
    stand = at_teaching(model)
    stand.game.note_own_word(Reader(model), ())
    leave(stand)
    assert (stand.game.visit, stand.game.cards) == (Visit(), ())
