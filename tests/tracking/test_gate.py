"""The gate on drawn mouths, where every opening is known."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread.tracking.gate import LONG_PAUSE, Gate
from lipread.tracking.patch import Lips
from lipread.tracking.utterance import LONGEST, RATE

ANGLES = np.r_[np.linspace(0, 2 * np.pi, 13)[:-1], np.linspace(0, 2 * np.pi, 9)[:-1]]
PATCH = np.zeros((30, 48), np.uint8)
WORD = [0.08, 0.16, 0.06, 0.18, 0.1, 0.02, 0.12, 0.05]


def rest(seconds, opening=0.0):
    return [opening] * round(seconds * RATE)


def feed(gate, openings, noise=0.0, start=0):
    """The segments, final or not. An opening of None is a frame without a face."""
    rng, segments = np.random.default_rng(0), []
    for index, opening in enumerate(openings, start):
        segments.append(gate.wait_until(index / RATE))
        if opening is not None:
            shape = np.c_[0.3 * np.cos(ANGLES), (0.08 + opening) * np.sin(ANGLES)]
            segments.append(gate.feed(Lips(index / RATE, PATCH, 0.4, rng.normal(shape, noise))))
    return list(filter(None, segments))


def utterances(openings, gate=None, **options):
    return [cut.utterance for cut in feed(gate or Gate(), openings, **options) if cut.final]


@given(st.lists(st.floats(0.8, 3), min_size=1, max_size=5), st.floats(0, 0.003))
def test_each_word_is_cut_once_and_in_its_place(rests, noise):
    openings, starts = rest(1), []
    for seconds in rests:
        starts.append(len(openings) / RATE)
        openings += WORD + rest(seconds)
    found = utterances(openings, noise=noise)
    assert len(found) == len(starts)
    for utterance, start in zip(found, starts):
        assert abs(utterance.start - start) < 0.15
        assert utterance.times[0] < start < start + 0.5 < utterance.times[-1]


@given(st.lists(st.one_of(st.none(), st.just(0.0), st.floats(0, 0.3)), max_size=300))
def test_any_motion_gives_whole_utterances_in_order(openings):
    gate = Gate()
    found = utterances([*openings, *rest(2)], gate)
    assert not gate.speaking
    assert all(len(each.times) > 1 and (np.diff(each.times) > 0).all() for each in found)
    assert all(each.duration <= LONGEST for each in found)
    assert all(first.end <= second.start for first, second in pairwise(found))


def test_twitches_around_a_word_that_is_marked_by_hand_are_left_out():
    gate = Gate()
    gate.press()
    feed(gate, [*rest(1), 0.02, *rest(0.5), *WORD, *rest(0.5), 0.02, *rest(1)])
    assert gate.release().utterance.duration == pytest.approx(len(WORD) / RATE, abs=0.1)


def test_a_faint_word_counts_only_when_it_is_marked_by_hand():
    faint = [*rest(1), *[0.022, 0.0] * 4, *rest(1)]
    assert not utterances(faint)
    gate = Gate()
    gate.press()
    feed(gate, faint)
    assert gate.release()


def test_a_soft_ending_after_a_short_hold_is_kept():
    [word] = utterances([*rest(1), *WORD, *rest(0.27, 0.05), 0.02, *rest(1)])
    assert word.duration > (len(WORD) + 4) / RATE


def test_only_silence_that_was_seen_counts_as_rest():
    openings = rest(1) + WORD * 25 + rest(0.55) + WORD + rest(1) + [None] * 30 + rest(0.2) + WORD
    rested = [cut.rested for cut in feed(Gate(), openings + rest(1)) if cut.final]
    assert rested == pytest.approx([1, 0.5, 0.2], abs=0.15)


def test_a_noisy_camera_raises_the_threshold_and_still_hears_words():
    calm, noisy = Gate(), Gate()
    assert not utterances(rest(20), calm, noise=0.001)
    assert not utterances(rest(20), noisy, noise=0.004)
    assert noisy.threshold > calm.threshold
    assert len(utterances(WORD + rest(1), noisy, noise=0.004, start=20 * RATE)) == 1


def test_a_held_smile_does_not_jam_it():
    smiling = [opening + 0.1 for opening in WORD]
    [word] = utterances(rest(1) + rest(3, 0.1) + smiling + rest(2, 0.1))
    assert word.start > 3.8


def test_a_pause_inside_a_phrase_does_not_split_it():
    assert len(utterances(rest(1) + WORD + rest(0.25) + WORD + rest(1))) == 1
    patient = Gate()
    patient.pause = LONG_PAUSE
    assert len(utterances(rest(1) + WORD + rest(0.5) + WORD + rest(1), patient)) == 1


def test_the_final_cut_is_the_one_that_was_offered():
    offered, final = feed(Gate(), rest(1) + WORD + rest(1))
    assert (offered.final, final.final) == (False, True)
    assert offered.utterance is final.utterance


def test_halting_talk_is_offered_only_at_its_first_pauses():
    halting = [*[0.1, 0.2, 0.05, *rest(0.2, 0.05)] * 6, 0.2, 0]
    segments = feed(Gate(), rest(1) + halting + rest(1))
    assert [segment.final for segment in segments] == [False, False, False, True]
    assert segments[-1].utterance.duration > 2.4


def test_a_face_lost_briefly_is_bridged_and_a_face_gone_ends_the_word():
    [word] = utterances(rest(1) + WORD + [None] * 2 + WORD + [None] * 10)
    assert word.duration > 1


def test_marking_by_hand_joins_what_the_gate_would_split():
    gate = Gate()
    gate.press()
    assert not feed(gate, rest(0.5) + WORD + rest(0.6) + WORD + rest(0.3))
    assert gate.release().utterance.duration > 1.5
