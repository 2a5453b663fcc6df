"""Floors under the figures in docs/accuracy.md, on real speakers whom the model has not seen."""

import json

import numpy as np
import pytest

from benchmarks import accuracy, teaching
from benchmarks.common import fold0
from lipread.training.splits import MIRACL_FOLDS

pytestmark = pytest.mark.usefixtures("data")


def test_the_fold_0_model_has_not_seen_its_speakers():
    seen = fold0().members.features.speakers
    assert [sum(name in seen for name in fold) for fold in MIRACL_FOLDS] == [0, 3, 3, 3, 2]


def test_faces_from_video():
    assert np.mean(accuracy.read_faces()) >= 0.82


def test_streams_hands_free():
    figures = accuracy.streams()
    assert figures["found as one utterance"] >= 117
    assert figures["accepted and right"] >= 72 and figures["accepted and wrong"] <= 13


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
