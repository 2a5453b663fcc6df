"""Floors under the figures in docs/accuracy.md, on real speakers whom the model has not seen."""

import json
import shutil

import numpy as np
import pytest

from benchmarks import accuracy, outsiders, teaching
from benchmarks.common import ROOT, clips_of, fold0, remembering
from lipread import Reader, Recogniser, open_source
from lipread.actions.bindings import SLIDES
from lipread.corpus.loading import load_corpora
from lipread.tracking.trackers import make_tracker
from lipread.training.data.splits import MIRACL_FOLDS
from samples import ffmpeg

pytestmark = pytest.mark.usefixtures("data")


def test_the_fold_0_model_has_not_seen_its_speakers():
    seen = fold0().backbone.speakers
    assert [sum(name in seen for name in fold) for fold in MIRACL_FOLDS] == [0, 3, 3, 3, 2]


def test_faces_from_video():
    assert np.mean(accuracy.read_faces()[0]) >= 0.86


def test_streams_hands_free():
    figures = accuracy.streams()
    assert figures["found as one utterance"] >= 117
    assert figures["accepted and right"] >= 87 and figures["accepted and wrong"] <= 9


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
    assert sum(teaching.italian()["19 taught: right"]) >= 55


def test_a_model_for_new_phrases_needs_no_pytorch(lipread, data, tmp_path):
    options = "--protocol", "later-takes", "--network", "head", "--out", tmp_path
    lipread("evaluate", data / "italian", *options)
    figures = json.loads((tmp_path / "evaluation.json").read_text())
    assert figures["engines"]["fusion"]["accuracy"] >= 0.85


def test_outsiders_typed_words_and_sentences_are_read():
    clips = [
        (outsiders.said_in(path), each) for path, each in clips_of("not-commands/speech").items()
    ]
    assert outsiders.among_twenty([clip for clip in clips if " " not in clip[0]])["right"] >= 0.6
    assert outsiders.among_twenty([clip for clip in clips if " " in clip[0]])["right"] >= 0.65


def test_look_alike_movements_press_no_key(data):
    first, second = (
        load_corpora([data / "miracl" / "lips" / f"{n}.npz"]).takes for n in ("F01", "F02")
    )
    reader = Reader(fold0(), lessons=teaching.slides_profile(second))
    grimaces = [
        r.utterance for clip in data.glob("not-commands/faces/*") for r in Recogniser().read(clip)
    ]
    begins = [take.utterance for take in second if take.label == "begin" and take.number > 3]
    assert not any(teaching.key_of(reader.read(each)) for each in (*grimaces, *begins))
    starts = (take.utterance for take in first if take.label == "start")
    assert {teaching.key_of(reader.read(each)) for each in starts} <= {None, "start"}
    own = [take for take in second if take.label in SLIDES and take.number >= 6]
    assert np.mean([teaching.key_of(reader.read(t.utterance)) == t.label for t in own]) >= 0.8


def test_a_model_of_three_prompts_rejects_other_words(lipread, data, tmp_path):
    prompts = "next", "choose", "thank you"
    for prompt in prompts:
        folder = prompt.replace(" ", "_")
        shutil.copytree(
            data / "miracl" / "faces" / "F01" / folder, tmp_path / "corpus" / "F01" / folder
        )
    lipread(
        "train",
        tmp_path / "corpus",
        "--base",
        ROOT / "models" / "fold0",
        "--out",
        tmp_path / "model",
    )
    reader = Reader(tmp_path / "model")
    others = {
        p: each
        for p, each in clips_of("miracl/faces/F01").items()
        if p.parent.name.replace("_", " ") not in prompts
    }
    assert np.mean([reader.read(each).accepted for each in others.values()]) < 0.2


def test_a_screen_recording_is_read_like_the_clean_video(tmp_path):
    clean = ffmpeg("-t", 29.6, "-i", accuracy.STREAMS[0], "-crf", 12, tmp_path / "clean.mp4")
    drop_still_frames = "-vf", "mpdecimate", "-fps_mode", "vfr", "-crf", 12
    sparse = ffmpeg("-i", clean, *drop_still_frames, tmp_path / "sparse.mp4")
    recogniser = Recogniser(Reader(fold0()))
    expected, found = (sum(r.accepted for r in recogniser.read(path)) for path in (clean, sparse))
    assert expected >= 10 and abs(found - expected) <= 1


def test_every_engine_accepts_a_fair_share_of_an_unseen_speakers_commands(data):
    model, takes = remembering(fold0()), load_corpora([data / "miracl" / "lips" / "F02.npz"]).takes
    for engine in model.calibration.engines:
        readings = [(Reader(model, engine).read(take.utterance), take.label) for take in takes]
        right = [reading.label == label for reading, label in readings if reading.accepted]
        assert sum(right) >= 0.15 * len(takes) and np.mean(right) >= 0.8, engine
