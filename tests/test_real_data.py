"""Floors under the figures in docs/accuracy.md, on real speakers whom the model has not seen."""

import json

import numpy as np
import pytest

from benchmarks import accuracy, teaching
from benchmarks.common import fold0
from lipread import Reader, Recogniser, open_source
from lipread.tracking.trackers import make_tracker
from lipread.training.data.splits import MIRACL_FOLDS
from samples import ffmpeg

pytestmark = pytest.mark.usefixtures("data")


def test_the_fold_0_model_has_not_seen_its_speakers():
    seen = fold0().backbone.speakers
    assert [sum(name in seen for name in fold) for fold in MIRACL_FOLDS] == [0, 3, 3, 3, 2]


def test_faces_from_video():
    assert np.mean(accuracy.read_faces()[0]) >= 0.82


def test_streams_hands_free():
    figures = accuracy.streams()
    assert figures["found as one utterance"] >= 117
    assert figures["accepted and right"] >= 72 and figures["accepted and wrong"] <= 13


def test_a_close_up_is_read_like_the_clean_video(data, tmp_path):
    clean = ffmpeg("-t", 12, "-i", accuracy.STREAMS[1], "-c", "copy", tmp_path / "clean.mp4")
    zoom = "-vf", "crop=180:180,scale=720:720", "-crf", 12, "-preset", "ultrafast"
    close = ffmpeg("-i", clean, *zoom, tmp_path / "close.mp4")
    recogniser = Recogniser(Reader(fold0()))
    expected, found = (
        [reading.utterance.start for reading in recogniser.read(open_source(path))]
        for path in (clean, close)
    )
    assert len(expected) == 5 and found == pytest.approx(expected, abs=0.2)


def test_every_take_has_its_face_from_the_first_frame(data):
    tracker = make_tracker()
    for path in sorted((data / "miracl" / "faces").glob("*/*/*.mp4"))[::3]:
        tracker.reset()
        assert tracker.track(next(open_source(path).frames())), path


def test_sentences_are_found_whole_and_rejected():
    figures = accuracy.grid(every=4)
    assert figures["found as one utterance"] >= 0.95 * figures["sentences"]
    assert figures["accepted"] <= 1


def test_a_resting_face_says_nothing():
    assert accuracy.resting(seconds=60)["accepted"] == 0


def test_new_phrases_are_learned_from_three_takes():
    assert sum(teaching.italian()["19 taught: right"]) >= 52


def test_a_model_for_new_phrases_needs_no_pytorch(lipread, data, tmp_path):
    options = "--protocol", "later-takes", "--network", "head", "--out", tmp_path
    lipread("evaluate", data / "italian", *options)
    figures = json.loads((tmp_path / "evaluation.json").read_text())
    assert figures["engines"]["fusion"]["accuracy"] >= 0.85
