from dataclasses import replace
from datetime import date
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread.errors import ChoiceError
from lipread.event.deck import HAND, Deck, cards_in_play, parse_own_cards
from lipread.event.tally import Tally
from lipread.vocabulary import COMMANDS


@given(st.integers(0, 1000))
def test_look_alikes_are_not_dealt_together(model, seed):
    cards = ["pat", "bat", "mat", "thank you", "photograph", "shoe"]
    deck = Deck([*cards, "margarita"], model, seed)
    assert all(len({"pat", "bat", "mat"} & set(deck.deal())) <= 1 for _ in range(3))


def test_labels_that_are_not_english_are_dealt_by_what_the_model_confuses(model):
    labels, confusion = ("qqa", "qqb", "qqc", "qqd", "qqe"), 10 * np.eye(5, dtype=int)
    confusion[:2, :2] = 5
    calibration = replace(
        model.calibration, lengths=[15] * 5, confusions={"sif": confusion.tolist()}
    )
    deck = Deck(labels, SimpleNamespace(labels=labels, calibration=calibration), seed=0)
    assert all(not {"qqa", "qqb"} <= set(deck.deal()) for _ in range(20))


@given(st.lists(st.sampled_from(COMMANDS), unique=True), st.lists(st.sampled_from(COMMANDS)))
def test_any_choice_of_cards_gives_a_full_hand(model, ignored, avoid):
    cards = cards_in_play(COMMANDS, ignored, ["Hello", "Pineapple", "qqq", "a " * 60])
    assert {"hello", "Pineapple"} <= set(cards) and set(cards) <= {*COMMANDS, "Pineapple"}
    assert len(set(Deck(cards, model, seed=0).deal(avoid=avoid))) == HAND


def test_typed_cards_are_tidied_and_kept_once():
    typed = "\ufeffHappy  birthday \r\n\r\nhappy birthday\r\n\tDon\u2019t panic!\n"
    assert parse_own_cards(typed) == ("Happy birthday", "Don\u2019t panic!")


@pytest.mark.parametrize(
    ("typed", "cause"), [("hello\nqqq", "“qqq”"), ("a " * 60, "100 char"), ("a\n" * 201, "200")]
)
def test_a_card_that_cannot_be_played_is_refused_with_its_cause(typed, cause):
    with pytest.raises(ChoiceError, match=cause):
        parse_own_cards(typed)


def test_the_count_starts_afresh_each_day():
    monday, tuesday = date(2026, 3, 2), date(2026, 3, 3)
    tally = Tally().on(monday).with_round(True, is_first=True).with_round(False, is_first=False)
    assert tally.on(monday) == Tally("2026-03-02", games=1, rounds=2, hits=1)
    assert tally.on(tuesday) == Tally("2026-03-03")
