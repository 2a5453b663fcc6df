import json
import shutil
import wave
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lipread import LipreadError
from lipread.corpus.loading import load_corpora, load_one_speaker
from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import Slot
from lipread.corpus.trimming import Trim
from processes import run_until_killed
from recorded_samples import fingerprints, make_corpus, record, rows_of

RELEASED = Path(__file__).parents[1] / "stored" / "format1" / "corpus"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    said = {"=one": {"hello": ["hello"], "start": ["start"]}}
    return make_corpus(tmp_path_factory.mktemp("original"), said).folder


@pytest.fixture
def corpus(original, tmp_path):
    return RecordedCorpus(shutil.copytree(original, tmp_path / "corpus"))


def first_take(corpus):
    return next(RecordedCorpus(corpus.folder).current_takes())


def format_of(folder):
    return json.loads((folder / "corpus.json").read_text("utf-8"))["format"]


def test_a_released_corpus_is_unchanged_until_its_first_edit(tmp_path, lipread):
    folder = shutil.copytree(RELEASED, tmp_path / "corpus")
    before, corpus = fingerprints(folder), RecordedCorpus(folder)
    extras = "--sound", "--landmarks", "--data-sheet"
    assert lipread("export", folder, tmp_path / "out", *extras).exit_code == 0
    assert fingerprints(folder) == before and format_of(folder) == 1
    start, end = first_take(corpus).trim()
    corpus.set_trim(first_take(corpus), Trim(start - 0.3, end))
    changed = {path.name for path, _ in fingerprints(folder).items() - before.items()}
    assert changed == {"corpus.json", "edits.json"} and format_of(folder) == 2
    assert load_corpora([folder]).takes[0].utterance.start == pytest.approx(start - 0.3)


def test_a_widened_trim_gets_the_same_lips_from_the_video(corpus):
    stored = first_take(corpus).utterance()
    corpus.set_trim(first_take(corpus), Trim(stored.start - 0.4, stored.end + 0.4))
    wide = first_take(corpus).utterance()
    shared = np.isin(wide.times, stored.times)
    assert len(wide.times) == len(stored.times) + 12 and shared.sum() == len(stored.times)
    errors = [
        np.abs(np.roll(wide.patches, shift, axis=0)[shared] - stored.patches.astype(int)).mean()
        for shift in (0, -1, 1)
    ]
    assert errors[0] < min(4, *errors[1:])
    assert np.allclose(wide.shapes[shared], stored.shapes, atol=1e-4)
    corpus.set_trim(first_take(corpus), None)
    assert np.array_equal(first_take(corpus).utterance().patches, stored.patches)


def test_a_narrowed_trim_needs_no_video(corpus):
    stored = first_take(corpus).utterance()
    corpus.set_trim(first_take(corpus), Trim(stored.start + 0.2, stored.end))
    (first_take(corpus).folder / "video.mp4").unlink()
    assert np.array_equal(first_take(corpus).utterance().patches, stored.patches[3:])


@settings(max_examples=15)
@given(st.floats(-1, 4), st.floats(-1, 4))
def test_any_trim_is_refused_or_gives_an_utterance_within_it(
    original, tmp_path_factory, start, end
):
    corpus = RecordedCorpus(shutil.copytree(original, tmp_path_factory.mktemp("c") / "corpus"))
    try:
        corpus.set_trim(first_take(corpus), Trim(start, end))
    except LipreadError:
        assert format_of(corpus.folder) == 1 and first_take(corpus).edited_trim is None
    else:
        times = first_take(corpus).utterance().times
        assert len(times) > 1 and start - 0.1 < times[0] and times[-1] < end + 0.1


def test_a_rejected_take_is_left_out_everywhere_and_due_again(corpus, lipread, tmp_path):
    take = first_take(corpus)
    corpus.set_rejected(take, True)
    assert [each.label for each in load_corpora([corpus.folder]).takes] == ["start"]
    assert [each.label for each in load_one_speaker(corpus.folder, None, "", 15)[0]] == ["start"]
    assert "Exported 1 take" in lipread("export", corpus.folder, tmp_path / "out").stdout
    assert corpus.done(take.speaker) == {Slot(1, 0)}
    corpus.set_rejected(take, False)
    assert first_take(corpus) == take


def test_a_chosen_version_counts_until_the_next_retake(corpus):
    first = first_take(corpus)
    corpus.set_rejected(first, True)
    second = record(corpus, first.speaker, first.slot, "start")
    assert first_take(corpus) == second
    corpus.set_rejected(first, False)
    corpus.choose_version(first)
    assert first_take(corpus) == first
    assert record(corpus, first.speaker, first.slot, "hello") == first_take(corpus)
    assert first_take(corpus).version == 3


def test_two_reviewers_keep_each_others_edits(corpus):
    other = RecordedCorpus(corpus.folder)
    first, second = corpus.current_takes()
    corpus.set_trim(first, Trim(0.5, 1.5))
    other.set_rejected(second, True)
    assert [take.trim() for take in RecordedCorpus(corpus.folder).current_takes()] == [(0.5, 1.5)]


@pytest.mark.parametrize("writes_that_finish", [0, 1])
def test_a_kill_during_an_edit_loses_nothing(corpus, writes_that_finish):
    script = f"""
import os, sys
from pathlib import Path
from lipread.corpus.recorded import RecordedCorpus
steps = iter([lambda _: None] * {writes_that_finish} + [die])
os.fsync = lambda file: next(steps)(file)
corpus = RecordedCorpus(Path(sys.argv[1]))
corpus.set_rejected(next(corpus.current_takes()), True)
"""
    run_until_killed(script, corpus.folder)
    assert len(load_corpora([corpus.folder]).takes) == 2
    assert format_of(corpus.folder) == 1 + writes_that_finish
    corpus.set_rejected(first_take(corpus), True)
    assert len(load_corpora([corpus.folder]).takes) == 1


def test_damaged_edits_never_bring_a_rejected_take_back(corpus):
    corpus.set_rejected(first_take(corpus), True)
    (corpus.folder / "S001" / "edits.json").write_text("{")
    loaded = load_corpora([corpus.folder])
    assert not loaded.takes and "edits.json is damaged" in loaded.unreadable[0]


@pytest.mark.parametrize(("layout", "frames"), [("miracl", 18), ("mouths", 30)])
def test_sound_landmarks_and_data_sheet_follow_the_edits(corpus, lipread, tmp_path, layout, frames):
    first, second = corpus.current_takes()
    corpus.set_trim(first, Trim(0.6, 1.6))
    corpus.set_rejected(second, True)
    extras = "--layout", layout, "--sound", "--landmarks", "--data-sheet"
    out = tmp_path / "out"
    assert lipread("export", corpus.folder, out, *extras).exit_code == 0
    [row], [sheet] = rows_of(out / "index.csv"), rows_of(out / "data-sheet.csv")
    assert (row["start"], row["end"]) == ("0.6", "1.6")
    with wave.open(str(out / row["sound"])) as file:
        rate, samples = file.getframerate(), np.frombuffer(file.readframes(10**6), np.int16)
    assert len(samples) / rate == pytest.approx(1.2, abs=0.04)
    assert 10 * samples[: rate // 50].max() / 2**15 == pytest.approx(0.6 - 1 / 15, abs=0.06)
    points = rows_of(out / row["landmarks"])
    assert len(points) == frames and float(points[0]["lip48_x"]) < float(points[0]["lip54_x"])
    assert (sheet["speaker"], sheet["camera"]) == ("'=one", "'=Webcam")
    assert (sheet["takes"], sheet["rejected"], sheet["speech_seconds"]) == ("1", "1", "1.0")
    assert sheet["consented"] == first.speaker.consented
    assert float(sheet["frames_per_second"]) == pytest.approx(30, abs=1)
    if layout == "miracl":
        assert len(list((out / row["path"]).iterdir())) == frames
        assert not load_corpora([out]).unreadable
