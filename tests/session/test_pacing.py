from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread import Frame
from lipread.session.pacing import Pacing

NOISE = np.random.default_rng(0).integers(90, 111, (7, 90, 160, 3), np.uint8)


def play(pacing, has_face, moves_from=np.inf, speaking=False):
    """Five seconds at 30 fps. Returns the times of the tracked frames, and of the shown ones."""
    tracked, shown = [], []
    for index, time in enumerate(np.arange(150) / 30):
        picture = NOISE[index % 7].copy()
        if time >= moves_from:
            picture[20:30, index : index + 10] = 200
        if is_tracked := index % 2 == 0 and pacing.should_track(time):
            tracked.append(time)
            seen = SimpleNamespace(face=has_face, speaking=speaking)
            pacing.note_tracked(Frame(time, picture), seen)
        if pacing.should_show(time, is_tracked):
            shown.append(time)
    return np.array(tracked), np.array(shown)


@pytest.mark.parametrize(
    ("has_face", "moves_from", "is_watched", "speaking", "rates"),
    [
        (True, 0, True, False, (15, 30)),
        (False, 0, True, False, (15, 30)),
        (True, np.inf, True, False, (15, 15)),
        (False, np.inf, True, False, (4, 4)),
        (True, 0, False, True, (15, 15)),
        (True, 0, False, False, (15, 4)),
    ],
)
def test_frames_a_second_tracked_and_shown(has_face, moves_from, is_watched, speaking, rates):
    pacing = Pacing()
    pacing.is_watched = is_watched
    times = play(pacing, has_face, moves_from, speaking)
    assert [(each >= 3).sum() / 2 for each in times] == pytest.approx(rates, abs=0.5)


@given(st.floats(2.5, 4))
def test_motion_in_an_empty_room_wakes_it_within_a_third_of_a_second(moment):
    tracked, shown = play(Pacing(), has_face=False, moves_from=moment)
    assert np.diff(tracked[tracked > moment + 1 / 3]).max() < 0.07
    assert np.diff(shown[shown > moment + 1 / 3]).max() < 0.04
