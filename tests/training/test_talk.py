"""Pretraining and tuning, on a few seconds of the synthetic speaker's talk."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread import Reader
from lipread.recognition.pronunciation import phonemes
from lipread.training.data.excerpts import batches_of_one_length, draw_excerpts
from lipread.training.data.rows import halved
from lipread.training.data.talk import load_talk
from lipread.training.progress import TrainingRun
from samples import said, write_prepared

WORDS = "navigation", "how are you", "good bye", "previous"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Source 0 is held out. Each clip is one word."""
    folder = tmp_path_factory.mktemp("data")
    (folder / "talk").mkdir()
    clips = [(source, word, said(word, source)) for source in (0, 1, 2) for word in WORDS]
    for language in ("thai", "english", "arabic"):
        np.savez(
            folder / "talk" / f"{language}.npz",
            frames=np.concatenate([halved(lips.patches) for *_, lips in clips]).astype(np.uint8),
            aspect=np.concatenate([lips.aspects for *_, lips in clips]),
            lengths=[len(lips.times) for *_, lips in clips],
            speakers=[source for source, *_ in clips],
            fps=15,
            word_clips=np.arange(len(clips)),
            word_starts=np.zeros(len(clips)),
            word_ends=[(len(lips.times) - 1) / 15 for *_, lips in clips],
            word_sounds=[" ".join(phonemes(word)) for _, word, _ in clips],
        )
    return folder


@pytest.fixture(scope="module")
def talk(folder):
    return load_talk(folder, folder / "cache")


def test_held_out_sources_and_half_of_the_arabic_never_train(talk):
    assert {(each.kind, each.speaker) for each in talk.for_training} == {
        (kind, speaker) for kind in ("thai", "english") for speaker in "12"
    }
    assert {each.speaker for each in talk.held_out} == {"0"} and len(talk.for_rejection) == 6


@given(st.integers(0, 999))
def test_a_batch_has_one_length_and_no_holes(talk, seed):
    rng = np.random.default_rng(seed)
    excerpts = draw_excerpts(talk.for_training, {"thai": 1, "english": 1}, rng)
    rows = np.array([each.rows for each in next(batches_of_one_length(excerpts, 60, rng))])
    assert rows.shape[0] * rows.shape[1] >= 60 and np.isfinite(rows).all()


def test_pretraining_learns(talk, tmp_path, monkeypatch, capsys):
    pytest.importorskip("torch")
    from lipread.training.networks import train_sounds

    monkeypatch.setattr(train_sounds, "STEPS_PER_EPOCH", 10)
    monkeypatch.setattr(train_sounds, "_PRETRAINING_FRAMES", 100)
    train_sounds.pretrain(talk.for_training, TrainingRun("it", 4, 0, tmp_path / "checkpoint"))
    first, *_, last = (float(line.split()[-1]) for line in capsys.readouterr().err.splitlines())
    assert last < 0.7 * first


def test_with_talk_the_sounds_network_is_tuned_and_rejects_it(lipread, folder, tmp_path):
    pytest.importorskip("torch")
    labels = "web", "stop", "choose"
    corpus = write_prepared(tmp_path / "corpus", ["A"], labels, 2)
    options = "--network", "scratch", "--epochs", 4, "--talk", folder
    assert lipread("train", corpus, *options, "--out", tmp_path / "model").exit_code == 0
    reader = Reader(tmp_path / "model", "sounds")
    assert tuple(reader.read(said(label, 9)).label for label in labels) == labels
    assert not Reader(reader.model).read(said("navigation", 9)).accepted


def test_missing_talk_is_named(lipread, tmp_path):
    corpus = write_prepared(tmp_path / "corpus", ["A"], ("web", "stop"), 2)
    result = lipread("train", corpus, "--talk", tmp_path, "--out", tmp_path / "model")
    assert result.exit_code == 1 and "thai.npz: missing" in result.stderr
