import csv
import shutil
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread import LipreadError
from lipread.corpus.loading import load_corpora
from lipread.corpus.prompts import MANDARIN, Prompt
from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import Slot
from lipread.labels import tidy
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
    assert [path.name for path in corpus.folder.iterdir() if path.is_dir()] == [staying.code]
    assert list(RecordedCorpus(corpus.folder).current_takes()) == [kept]


def test_a_second_recorder_never_mixes_up_two_speakers(corpus):
    bob = corpus.add_speaker("Bob", "aloud", consent=True)
    second = RecordedCorpus(corpus.folder)
    begun = second.new_draft(bob)
    corpus.remove_speaker(bob)
    carol = RecordedCorpus(corpus.folder).add_speaker("Carol", "aloud", consent=True)
    assert carol.code != bob.code
    for change in (
        lambda: second.keep(bob, Slot(0, 0), begun),
        lambda: second.new_draft(bob),
        lambda: second.remove_speaker(bob),
    ):
        with pytest.raises(LipreadError, match="“Bob” is no longer"):
            change()
    assert second.speakers == RecordedCorpus(corpus.folder).speakers == [carol]


def test_two_recorders_keep_each_others_takes_and_ids(corpus):
    second = RecordedCorpus(corpus.folder)
    speaker = corpus.add_speaker("one", "aloud", consent=True)
    with pytest.raises(LipreadError, match="already"):
        second.add_speaker("ONE", "aloud", consent=True)
    draft = corpus.new_draft(speaker)
    record(second, speaker, Slot(0, 0), "theirs")
    assert corpus.keep(speaker, Slot(0, 0), draft).version == 2


def test_a_copied_or_damaged_speaker_is_named_and_the_rest_opens(corpus):
    whole, damaged = (corpus.add_speaker(name, "aloud", consent=True) for name in "ab")
    take = record(corpus, whole, Slot(0, 0), "")
    shutil.copytree(corpus.folder / "S001", corpus.folder / "S001 - Copy")
    (corpus.folder / damaged.code / "speaker.json").write_bytes(b"")
    before = sorted(corpus.folder.rglob("*"))
    reopened = RecordedCorpus(corpus.folder)
    assert list(reopened.current_takes()) == [take] and sorted(corpus.folder.rglob("*")) == before
    copied, empty = load_corpora([corpus.folder]).unreadable[:2]
    assert "S001 - Copy" in copied and "speaker.json is damaged" in empty
    assert reopened.add_speaker("c", "aloud", consent=True).code == "S003"
