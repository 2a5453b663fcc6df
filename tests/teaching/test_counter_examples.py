import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lipread.recognition.lesson import NOT_A_COMMAND, Lesson
from lipread.teaching.counter_examples import choose_look_alikes, cut_talk
from lipread.teaching.retention import MOST_TALK
from lipread.tracking.utterance import RATE, Utterance


def utterance(frames):
    times = np.arange(frames) / RATE
    patches = np.random.default_rng(frames).integers(0, 255, (frames, 30, 48), np.uint8)
    return Utterance(
        times, patches, np.ones(frames), np.ones(frames), np.zeros((frames, 20, 2)), 0, times[-1]
    )


def test_each_bound_command_gets_its_nearest_free_look_alike():
    labels = ["pat", "mat", "bat", "connection", "fan", "van", "开灯"]
    assert choose_look_alikes(["pat", "mat", "fan", "关灯"], labels) == ["bat", "van", "connection"]
    assert choose_look_alikes(["fan", "pat"], labels) == ["van", "mat"]


@given(st.integers(30, 240), st.integers(6, 25))
def test_talk_is_cut_from_end_to_end_into_pieces_the_size_of_a_command(frames, size):
    talk = utterance(frames)
    pieces = cut_talk([talk], [Lesson("next", utterance(size))])
    assert 1 < len({piece.key for piece in pieces}) == len(pieces) <= MOST_TALK
    assert (pieces[0].utterance.start, pieces[-1].utterance.end) == (talk.start, talk.end)
    for piece in pieces:
        assert (piece.label, piece.is_talk) == (NOT_A_COMMAND, True)
        assert abs(len(Utterance.from_arrays(vars(piece.utterance)).times) - size) <= 1


def test_a_twitch_gives_no_piece():
    assert cut_talk([utterance(3)], []) == []
