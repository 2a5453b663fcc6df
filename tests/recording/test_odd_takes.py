import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.recorder import planted_oddness
from lipread.corpus.stored_take import Slot, StoredTake
from lipread.recognition.lesson import Lesson
from lipread.recognition.templates import Templates
from lipread.recording.odd_takes import ODDNESS_LIMIT, distances_between, likenesses
from lipread.recording.review import _groups
from samples import said


def distances_of(said, seed=0):
    """Takes of one word lie about 1 apart, and those of different words about 3."""
    noise = np.random.default_rng(seed).uniform(0.95, 1.05, (len(said), len(said)))
    distances = np.where(np.equal.outer(*[np.array(list(said))] * 2), 1, 3) * (noise + noise.T) / 2
    return distances - np.diag(distances.diagonal())


@given(st.floats(1e-3, 1e3), st.integers(0, 99))
def test_only_the_wrong_word_is_flagged_at_any_scale(scale, seed):
    found = likenesses(scale * distances_of("aabbbbccc", seed), list("aaabbbccc"))
    assert [(i, each.nearer_prompt) for i, each in enumerate(found) if each.is_odd] == [(2, "b")]


@pytest.mark.parametrize(
    ("said", "prompts", "odd"),
    [("aaxbbb", "aaabbb", [2]), ("aaax", "aaaa", [3]), ("abc", "abc", []), ("aabx", "aabc", [])],
)
def test_small_corpora(said, prompts, odd):
    found = likenesses(distances_of(said), list(prompts))
    assert [index for index, each in enumerate(found) if each.is_odd] == odd


def test_copies_are_not_odd():
    assert not any(each.is_odd for each in likenesses(np.zeros((4, 4)), list("aabb")))


def test_each_pair_is_as_far_apart_as_either_is_from_the_other(model):
    takes = [Lesson(text, said(text)) for text in ("stop", "good bye", "web+hello", "next")]
    plain = [Templates(model, takes).distances(take.utterance) for take in takes]
    assert distances_between(model, takes) == pytest.approx(np.array(plain), abs=1e-3)


def test_many_takes_are_compared_in_small_even_groups():
    takes = [StoredTake(None, Slot(*slot), 1, None) for slot in np.ndindex(30, 12)]
    groups = _groups(takes)
    assert [len(group) for group in groups] == [15 * 6] * 4
    assert set().union(*groups) == set(takes)


def test_a_real_speakers_wrong_words_are_flagged_and_good_takes_are_not(data):
    oddness = planted_oddness(["F01"], 5)
    assert np.mean(oddness["another prompt said"] > ODDNESS_LIMIT) >= 0.9
    assert np.mean(oddness["good takes"] > ODDNESS_LIMIT) < 0.05
