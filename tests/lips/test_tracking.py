import sys

import cv2
import numpy as np
import pytest

from lipread import Frame, LipreadError, Reader, Recogniser
from lipread.capture.synthetic import SyntheticSpeaker, load_puppet
from lipread.lips.advice import Advice
from lipread.lips.patch import cut_mouth
from lipread.lips.spotter import Spotter
from lipread.lips.trackers import make_tracker

FACE_WIDTH = 225  # in the puppet's picture of 480


class Altered(SyntheticSpeaker):
    def __init__(self, script, alter):
        super().__init__(script, fps=15, size=(480, 480), rest=0.9)
        self._alter = alter

    def picture(self, time):
        return self._alter(super().picture(time), time)


def placed(picture, side, left, top, onto=None):
    canvas = np.full((1080, 1920, 3), picture[0, 0]) if onto is None else onto
    canvas[top : top + side, left : left + side] = cv2.resize(picture, (side, side), None, 0, 0, 3)
    return canvas


def tilted(picture, _):
    turn = cv2.getRotationMatrix2D((240, 240), 25, 1)
    return cv2.warpAffine(picture, turn, (480, 480), borderMode=cv2.BORDER_REPLICATE)


def with_passer_by(picture, time):
    other = load_puppet().saying("how are you", time % 0.8)
    return placed(picture, 700, 600, 380, placed(other, 380, int(time * 400) % 1500, 0))


@pytest.mark.parametrize(
    "alter",
    [
        tilted,
        with_passer_by,
        lambda picture, _: placed(picture, 480 * 100 // FACE_WIDTH, 1300, 300),
        lambda picture, _: cv2.resize(picture[110:420, 115:365], (750, 930)),
    ],
    ids=["tilted", "a second face", "100 pixels in 1080p", "filling the frame"],
)
def test_the_speaker_is_read(recogniser, alter):
    script = ["stop", "good bye"]
    assert [reading.label for reading in recogniser.read(Altered(script, alter))] == script


def test_a_hand_over_the_chin_is_no_command(recogniser):
    def covered(picture, time):
        top = int(480 - 170 * np.clip(1.2 - abs(time - 1.5) * 2, 0, 1))
        return cv2.rectangle(picture, (150, top), (330, 480), (120, 140, 190), -1)

    speaker = Altered([], covered)
    speaker.duration = 4
    assert not [reading for reading in recogniser.read(speaker) if reading.accepted]


@pytest.mark.parametrize(
    ("alter", "advice"),
    [
        (lambda face: face, None),
        (lambda face: face * 0, Advice.BLACK),
        (lambda face: face * 0 + 90, Advice.NO_FACE),
        (lambda face: face // 6, Advice.TOO_DARK),
        (lambda face: cv2.resize(face, (120, 120), None, 0, 0, cv2.INTER_AREA), Advice.TOO_FAR),
    ],
)
def test_advice(alter, advice):
    [sight] = Spotter().feed(Frame(0, alter(load_puppet().face)))
    assert sight.advice is advice


def test_the_papers_mouth_crop_is_levelled():
    def crop(picture):
        return cut_mouth(picture, make_tracker().track(Frame(0, picture))).astype(float)

    upright = load_puppet().saying("hello", 0.3)
    assert crop(upright).shape == (80, 100, 3)
    assert np.abs(crop(tilted(upright, 0)) - crop(upright)).mean() < 4


def test_dlib_reads_too(model):
    pytest.importorskip("dlib")
    recogniser = Recogniser(Reader(model), make_tracker("dlib"))
    assert recogniser.read_one(SyntheticSpeaker(["stop"], 15, (320, 320), 0.4)).label == "stop"


def test_without_dlib_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "dlib", None)
    with pytest.raises(LipreadError, match="pip install dlib-bin"):
        make_tracker("dlib")
