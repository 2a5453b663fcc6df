"""Training loses nothing, mixes nothing up, and is not fooled by copies."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from lipread import LipreadError, load_model
from lipread.corpus.loading import load_corpora
from lipread.corpus.prompts import Prompt
from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import Slot, TakeMetadata
from lipread.storage import write_arrays, write_json
from lipread.training import fitting
from lipread.training.data import splits
from lipread.training.data.examples import Examples
from lipread.training.data.talk import Talk
from lipread.training.evaluation import report
from lipread.training.recipe import Recipe
from processes import LIPREAD, read_only
from samples import said, write_prepared

LABELS = ("web", "stop")
SIF = ("sif",)
QUICK = "--members", *SIF


@pytest.fixture
def prepared(tmp_path):
    return write_prepared(tmp_path / "prepared", ["ann", "bob"], LABELS, 2)


@pytest.fixture
def recorded(tmp_path):
    corpus = RecordedCorpus.create(tmp_path / "corpus", list(map(Prompt, LABELS)), 2, False)
    record(corpus, "Annabel")
    return corpus


def record(corpus, name):
    speaker = corpus.add_speaker(name, "silent", consent=True)
    for prompt, take in np.ndindex(len(LABELS), corpus.takes):
        draft = corpus.new_draft(speaker)
        speech = said(LABELS[prompt], len(corpus.speakers) * corpus.takes + take)
        write_arrays(draft / "lips.npz", vars(speech))
        write_json(draft / "take.json", TakeMetadata(1, (speech.start, speech.end), (), False))
        corpus.keep(speaker, Slot(prompt, take), draft)
    return speaker


@pytest.mark.parametrize(
    ("command", "name"), [(["train"], "encoder.onnx"), (["evaluate", *QUICK], "evaluation.json")]
)
def test_no_file_is_replaced_unasked(lipread, prepared, tmp_path, command, name):
    for file in (name, "notes.txt"):
        (tmp_path / file).write_bytes(b"mine")
    refused = lipread(*command, prepared, "--out", tmp_path)
    assert (tmp_path / name).read_bytes() == b"mine"
    assert refused.exit_code == 1 and f"holds {name} already" in refused.stderr
    assert lipread(*command, prepared, "--out", tmp_path, "--overwrite").exit_code == 0
    assert (tmp_path / name).read_bytes() != b"mine" == (tmp_path / "notes.txt").read_bytes()


def test_an_interrupted_run_leaves_no_folder_and_resumes_past_a_damaged_fit(
    lipread, prepared, home, tmp_path, monkeypatch
):
    def interrupt(*arguments, write=report.write_report):
        write(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(report, "write_report", interrupt)
        lipread("train", prepared, "--out", tmp_path / "model")
    assert list(tmp_path.iterdir()) == [prepared]
    next(home.glob("cache/fitting/*/*")).write_bytes(b"")
    assert "Resuming: 2 of 3" in lipread("train", prepared, "--out", tmp_path / "model").stderr
    assert set(load_model(tmp_path / "model").labels) == set(LABELS)


@pytest.mark.parametrize("other", ["evaluate", "train"])
def test_two_jobs_at_once_both_finish(lipread, prepared, tmp_path, monkeypatch, other):
    waiting = [other]

    def run_the_other_meanwhile(line):
        if line.startswith("Fitted") and waiting:
            assert lipread(waiting.pop(), prepared, "--out", tmp_path / "other").exit_code == 0

    monkeypatch.setattr(fitting, "report", run_the_other_meanwhile)
    assert lipread("train", prepared, "--out", tmp_path / "model").exit_code == 0
    assert not waiting and set(load_model(tmp_path / "model").labels) == set(LABELS)


def test_fits_are_reused_only_for_the_very_same_job(prepared, model, tmp_path):
    examples, base = Examples.of(load_corpora([prepared]).takes, 0), model.backbone
    recipes = [
        Recipe(base, SIF),
        Recipe(base, SIF, talk=Talk(for_rejection=[said("next")])),
        Recipe(base, SIF, talk=Talk(for_rejection=[said("hello")])),
        Recipe(replace(base, speakers={}), SIF),
    ]
    folders = [fitting.work_folder(tmp_path, examples, recipe) for recipe in recipes]
    again = Recipe(load_model().backbone, SIF)
    assert len(set(folders)) == 4 and fitting.work_folder(tmp_path, examples, again) == folders[0]


def test_a_conflict_copy_is_no_unseen_speaker(lipread, prepared, tmp_path):
    shutil.copy(prepared / "ann.npz", prepared / "ann (conflicted copy).npz")
    result = lipread("evaluate", prepared, *QUICK, "--out", tmp_path / "report")
    figures = json.loads((tmp_path / "report" / "evaluation.json").read_text("utf-8"))
    assert set(figures["speakers"]) == {"ann", "bob"} and figures["engines"]["sif"]["of"] == 8
    assert "“ann (conflicted copy)”: identical to takes of “ann”" in result.stderr


def test_a_copy_with_more_takes_stays_on_the_originals_side(tmp_path):
    folder = write_prepared(tmp_path, ["ann", "x", "bob"], LABELS, 2)
    (folder / "x.npz").unlink()
    write_prepared(folder, ["ann 2"], LABELS, 3)
    takes = load_corpora([folder]).takes
    assert [int(split.test.sum()) for split in splits.leave_one_speaker_out(takes)] == [6, 4]


def test_one_take_under_two_labels_is_left_out(prepared):
    arrays = dict(np.load(prepared / "ann.npz"))
    np.savez(prepared / "ann 2.npz", **arrays | {"labels": ["next", *arrays["labels"][1:]]})
    loaded = load_corpora([prepared])
    assert len(loaded.takes) == 7 and "different labels" in loaded.unreadable[0]


@pytest.mark.parametrize("fps", [0.001, np.inf, np.nan, 0])
def test_an_absurd_frame_rate_is_refused(prepared, fps):
    np.savez(prepared / "odd.npz", **dict(np.load(prepared / "ann.npz")) | {"fps": fps})
    with pytest.raises(LipreadError, match=r"odd\.npz: fps must be"):
        load_corpora([prepared / "odd.npz"])


def test_a_read_only_corpus_is_trained_on(recorded, tmp_path):
    with read_only(recorded.folder) as run:
        result = run(*LIPREAD, "train", recorded.folder, "--out", tmp_path / "model")
    assert result.returncode == 0, result.stderr
    assert set(load_model(tmp_path / "model").labels) == set(LABELS)


def test_nothing_of_a_removed_speaker_is_left_in_the_corpus(lipread, recorded):
    folder = recorded.folder
    lipread("train", folder, "--out", folder / "models" / "before")
    leaving = record(recorded, "Bartholomew")
    lipread("train", folder, "--out", folder / "models" / "after")
    shutil.copytree(folder / leaving.code, folder / f"Copy of {leaving.code}")
    assert b"Bartholomew" in (folder / "models" / "after" / "evaluation.html").read_bytes()
    recorded.remove_speaker(leaving)
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    assert [file for file in files if b"Bartholomew" in file.read_bytes()] == []
    assert list((folder / "models").iterdir()) == [folder / "models" / "before"]


def test_removing_a_namesake_of_a_bundled_speaker_spares_other_models(lipread, recorded):
    lipread("train", recorded.folder, "--out", model := recorded.folder / "models" / "before")
    recorded.remove_speaker(record(recorded, "S01"))
    assert set(load_model(model).labels) == set(LABELS)
