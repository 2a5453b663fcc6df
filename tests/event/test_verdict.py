import pytest

from lipread import Reader
from lipread.event.verdict import Evidence
from samples import said

CARDS = "hello", "start", "nice to meet you", "web"


@pytest.mark.parametrize("card", CARDS)
def test_the_card_that_was_mouthed_is_chosen_in_any_order_and_at_any_threshold(model, card):
    strict, lax = (Evidence(Reader(model, sensitivity=each), said(card)) for each in (0, 1))
    verdict, other = strict.choose_among(CARDS), lax.choose_among(CARDS[::-1])
    assert (verdict.card, other.card, verdict.share) == (card, card, pytest.approx(other.share))
    assert verdict.is_clear and verdict.votes


def test_only_a_card_that_is_shown_can_be_chosen_or_voted_for(model):
    verdict = Evidence(Reader(model), said("next")).choose_among(CARDS)
    assert {verdict.card, *(vote.label for vote in verdict.votes.values())} <= set(CARDS)
    assert verdict.may_be_a_fidget and verdict.share >= 1 / len(CARDS)
