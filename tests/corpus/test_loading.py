"""What training and teaching are given from folders of clips."""

import pytest

from lipread.capture.frame import Frame
from lipread.corpus import clips
from lipread.corpus.loading import load_corpora, load_one_speaker
from lipread.errors import CorpusError
from lipread.tracking.advice import Advice
from samples import mouthing, write_video


def test_a_clip_without_an_utterance_gets_the_detectors_advice(lipread, tmp_path):
    black = (Frame(frame.time, frame.image * 0) for frame in mouthing("web"))
    clip = write_video(tmp_path / "anna" / "web" / "1.mp4", black)
    line = f"{clip}: no face. {Advice.BLACK.value}"
    assert load_corpora([tmp_path]).unreadable == [line]
    assert line in lipread("teach", "--profile", "Me", tmp_path / "anna").stderr


def test_labels_that_differ_in_case_get_one_spelling(tmp_path):
    places = ("anna/Lights_On", "bert/WEB", "cleo/lights_on")
    for take, place in enumerate(places):
        write_video(tmp_path / place / "1.mp4", mouthing("web", take))
    labels = [take.label for take in load_corpora([tmp_path]).takes]
    assert labels == ["Lights On", "web", "Lights On"]


def test_an_empty_folder_is_refused_and_a_stray_video_is_named(tmp_path):
    with pytest.raises(CorpusError, match="no takes found"):
        load_one_speaker(tmp_path, None, "mediapipe", 15)
    (stray := tmp_path / "web.mp4").touch()
    line = f"{stray}: not in a folder that names its label"
    assert load_one_speaker(tmp_path, None, "mediapipe", 15) == ([], [line])


def test_workers_find_the_same_utterances(tmp_path, monkeypatch):
    paths = [write_video(tmp_path / "1.mp4", mouthing("web")), tmp_path / "missing.mp4"]
    [alone], fault = clips.split_clips(paths, "mediapipe", 15)
    monkeypatch.setattr(clips, "_MIN_CLIPS_FOR_WORKERS", 2)
    [by_worker], workers_fault = clips.split_clips(paths, "mediapipe", 15)
    assert (by_worker.patches == alone.patches).all() and workers_fault == fault
