import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread.capture.clock import VideoClock

STAMP = st.none() | st.integers(-5000, 50_000).map(lambda milliseconds: milliseconds / 1000)


@given(st.lists(st.tuples(STAMP, STAMP), min_size=1), st.booleans())
def test_times_rise_from_zero_whatever_the_stamps(stamps, guessed_pts):
    clock = VideoClock(1 / 30, 10, guessed_pts)
    times = [clock.time_of(pts, dts) for pts, dts in stamps]
    assert times[0] == 0 and (np.diff(times) > 0).all()


@given(st.floats(-100, 100), st.lists(st.floats(0.001, 60)))
def test_sound_stamps_are_kept_however_uneven(first, steps):
    clock, expected = VideoClock(1 / 30), np.cumsum([0, *steps])
    assert [clock.time_of(first + time, None) for time in expected] == pytest.approx(expected)
