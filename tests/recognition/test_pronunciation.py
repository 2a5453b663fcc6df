from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread import LipreadError
from lipread.recognition.look_alikes import look_alike_pairs, spelling_distance
from lipread.recognition.pronunciation import is_pronounceable, phonemes_of, pronunciations
from lipread.vocabulary import COMMANDS


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Lights ON!", "lights on"),
        ("don\N{RIGHT SINGLE QUOTATION MARK}t", "don't"),
        ("doesnt", "doesn't"),
        ("channel 21", "channel twenty-one"),
        ("21st floor", "twenty first floor"),
        ("1,000", "one thousand"),
        ("-3.5", "minus three point five"),
        ("100%", "one hundred percent"),
        ("volume +", "volume plus"),
        ("volume -", "volume minus"),
        ("café", "cafe"),
        ("fish & chips", "fish and chips"),
    ],
)
def test_text_is_pronounced_as_people_type_it(typed, plain):
    assert pronunciations(typed) == pronunciations(plain)


def test_the_dictionary_is_read_from_its_first_line_to_its_last():
    assert phonemes_of("'bout") == [["B", "AW", "T"]]
    assert phonemes_of("a") == [["AH"], ["EY"]]
    assert phonemes_of("zywicki")[0][0] == "Z"


def test_a_word_may_have_several_pronunciations():
    assert len(pronunciations("tomato")) == 2


@pytest.mark.parametrize(("text", "word"), [("open Zorblat", "zorblat"), ("pay 5 €", "€")])
def test_an_unknown_word_is_named(text, word):
    with pytest.raises(LipreadError, match=f"how “{word}” is pronounced"):
        pronunciations(text)


@given(st.text(max_size=20))
def test_any_text_is_refused_or_has_no_viseme_twice_in_a_row(text):
    for visemes in pronunciations(text) if is_pronounceable(text) else ():
        assert visemes and all(a != b for a, b in zip(visemes, visemes[1:]))  # noqa: RUF007


def test_words_that_differ_only_out_of_sight_look_alike():
    labels = ["pat", "thank you", "mad", "开灯", "lights off"]
    assert look_alike_pairs(labels) == [("pat", "mad")]


@given(st.lists(st.sampled_from(["pat", "mad", "bet", "beat", "boot", "more", "me", "ease", "at"])))
def test_no_look_alike_pair_is_passed_over(labels):
    plain = [pair for pair in combinations(labels, 2) if spelling_distance(*pair) < 1]
    assert look_alike_pairs(labels) == plain


@given(*[st.sampled_from(COMMANDS)] * 3)
def test_spelling_distance_is_a_metric(a, b, c):
    assert spelling_distance(a, a) == 0
    assert spelling_distance(a, b) == pytest.approx(spelling_distance(b, a))
    assert spelling_distance(a, c) <= spelling_distance(a, b) + spelling_distance(b, c) + 1e-9
