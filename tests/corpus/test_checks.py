"""The problems that the recorder finds in a take."""

from types import SimpleNamespace

import numpy as np
import pytest

from lipread.capture.microphone import Sound
from lipread.corpus.checks import find_problems
from lipread.tracking.advice import Advice


def spoken(start, end):
    return SimpleNamespace(end=end, duration=end - start)


def seen(advice=None, face=True):
    return [SimpleNamespace(face=face or None, advice=advice)] * 10


@pytest.mark.parametrize(
    ("change", "problems"),
    [
        ({}, []),
        ({"tracked_frames": seen(Advice.NO_FACE, face=False)}, ["face lost"]),
        ({"tracked_frames": seen(Advice.TOO_FAR)}, ["face too small"]),
        ({"tracked_frames": seen(Advice.TOO_DARK)}, ["too dark"]),
        ({"times": np.r_[0:30, 36:60] / 30}, ["dropped frames"]),
        ({"times": np.arange(30) / 15}, ["only 15 frames a second"]),
        ({"speech": spoken(0.5, 1.9)}, ["speech cut off"]),
        ({"speech": spoken(1, 9), "times": np.arange(360) / 30}, ["speech too long"]),
        ({"sound": Sound(np.zeros(99), 8000), "expects_voice": True}, ["no sound"]),
        ({"speech": None}, ["no speech"]),
        ({"sound": Sound(np.ones(99), 8000)}, ["clipped sound"]),
    ],
)
def test_each_problem_is_found(change, problems):
    good = {"times": np.arange(60) / 30, "tracked_frames": seen(), "speech": spoken(0.5, 1)}
    good |= {"sound": None, "expects_voice": False}
    assert find_problems(**good | change) == problems
