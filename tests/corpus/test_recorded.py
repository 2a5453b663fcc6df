import csv
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread import LipreadError
from lipread.capture.microphone import Sound
from lipread.corpus.checks import find_problems
from lipread.corpus.prompts import MANDARIN, Prompt
from lipread.corpus.recorded import RecordedCorpus, Slot
from lipread.labels import tidy
from lipread.lips.advice import Advice
from lipread.tables import unguarded, write_table

texts = st.one_of(st.sampled_from(["../x", "=1+1", "-2", "'a"]), st.text(max_size=20).map(tidy))


@pytest.fixture
def corpus(tmp_path):
    return RecordedCorpus.create(tmp_path / "corpus", MANDARIN, 2, shuffled=True)


def record(corpus, speaker, slot, mark):
    draft = corpus.new_draft(speaker)
    (draft / "video.mp4").write_text(mark)
    return corpus.keep(speaker, slot, draft)


@given(texts.filter(bool), texts.filter(bool))
def test_any_id_and_prompt_reopen_whole_and_stay_out_of_paths(tmp_path_factory, name, text):
    folder = tmp_path_factory.mktemp("corpus")
    corpus = RecordedCorpus.create(folder, [Prompt(text)], 1, shuffled=False)
    record(corpus, corpus.add_speaker(name, "silent", consent=True), Slot(0, 0), "")
    [take] = (reopened := RecordedCorpus(folder)).current_takes()
    assert (take.speaker.id, reopened.prompts[0].text) == (name, text)
    assert take.folder == folder / "S001" / "p001-t01-v1"


@given(texts)
def test_no_cell_is_a_formula(tmp_path_factory, text):
    write_table(path := tmp_path_factory.mktemp("table") / "t.csv", ["a", "b"], [[text, 1]])
    [_, [cell, _]] = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert not cell.startswith(("=", "+", "-", "@")) and unguarded(cell) == text


def test_a_retake_keeps_the_earlier_one_and_a_draft_is_no_take(corpus):
    speaker = corpus.add_speaker("one", "aloud", consent=True)
    first, second = (record(corpus, speaker, Slot(3, 1), mark) for mark in "ab")
    corpus.new_draft(speaker)
    assert list(RecordedCorpus(corpus.folder).current_takes()) == [second]
    assert (first.folder / "video.mp4").read_text() == "a"


def test_nobody_is_recorded_without_consent(corpus):
    with pytest.raises(LipreadError, match="consent"):
        corpus.add_speaker("one", "aloud", consent=False)


def test_it_stops_before_the_disk_is_full(corpus, monkeypatch):
    speaker = corpus.add_speaker("one", "aloud", consent=True)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100 << 20))
    with pytest.raises(LipreadError, match="left on the disk"):
        corpus.new_draft(speaker)


def test_removing_a_speaker_removes_their_files_and_the_caches(corpus):
    leaving, staying = (corpus.add_speaker(name, "aloud", consent=True) for name in "ab")
    record(corpus, leaving, Slot(0, 0), "gone")
    kept = record(corpus, staying, Slot(0, 0), "kept")
    (corpus.cache / "fitting").mkdir(parents=True)
    corpus.remove_speaker(leaving)
    assert {path.name for path in corpus.folder.iterdir()} == {"corpus.json", staying.code}
    assert list(RecordedCorpus(corpus.folder).current_takes()) == [kept]


def seen(advice=None, face=True):
    return [SimpleNamespace(face=face or None, advice=advice)] * 10


@pytest.mark.parametrize(
    ("change", "problems"),
    [
        ({}, []),
        ({"sights": seen(Advice.NO_FACE, face=False)}, ["face lost"]),
        ({"sights": seen(Advice.TOO_FAR)}, ["face too small"]),
        ({"sights": seen(Advice.TOO_DARK)}, ["too dark"]),
        ({"times": np.r_[0:30, 36:60] / 30}, ["dropped frames"]),
        ({"times": np.arange(30) / 15}, ["only 15 frames a second"]),
        ({"speech": SimpleNamespace(end=1.9)}, ["speech cut off"]),
        ({"sound": Sound(np.zeros(99), 8000), "expects_voice": True}, ["no sound"]),
        ({"speech": None}, ["no speech"]),
        ({"sound": Sound(np.ones(99), 8000)}, ["clipped sound"]),
    ],
)
def test_each_problem_is_found(change, problems):
    good = {"times": np.arange(60) / 30, "sights": seen(), "speech": SimpleNamespace(end=1)}
    good |= {"sound": None, "expects_voice": False}
    assert find_problems(**good | change) == problems
