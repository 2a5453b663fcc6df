"""Training and evaluation, through their commands. The figures here prove plumbing, not skill."""

import json

import numpy as np
import pytest

from lipread import LipreadError, Reader, load_model
from lipread.corpus.loading import load_corpora
from lipread.training import recipe
from lipread.training.data import splits
from lipread.training.data.examples import Examples
from lipread.training.job import TrainingJob, TrainingOptions
from samples import mouthing, said, write_prepared, write_video

LABELS = ("web+hello", "stop", "choose+begin")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_prepared(tmp_path_factory.mktemp("corpus"), ["A", "B", "<i>C"], LABELS, 3)


def reads(model_folder, engine="fusion", take=50):
    reader = Reader(load_model(model_folder), engine)
    return tuple(reader.read(said(label, take)).label for label in LABELS)


def test_without_pytorch_a_whole_model_is_trained_from_videos(lipread, tmp_path, monkeypatch):
    monkeypatch.setattr(recipe, "find_spec", lambda name: None)
    for label in LABELS:
        for take in range(1, 4):
            write_video(tmp_path / "corpus" / "A" / label / f"{take}.mp4", mouthing(label, take))
    (tmp_path / "corpus" / "A" / "stop" / "4.mp4").touch()
    result = lipread("train", tmp_path / "corpus", "--out", tmp_path / "model")
    assert "4.mp4: the file is empty" in result.stderr
    assert reads(tmp_path / "model") == LABELS
    again = lipread("train", tmp_path / "corpus", "--out", tmp_path / "model")
    assert "holds model.json already" in again.stderr
    refused = lipread(
        "train", tmp_path / "corpus", "--network", "scratch", "--out", tmp_path / "new"
    )
    assert "needs PyTorch" in refused.stderr


@pytest.mark.parametrize(("key", "kind"), [("lengths", float), ("takes", str), ("labels", bytes)])
def test_a_prepared_array_of_the_wrong_kind_is_named(lipread, corpus, tmp_path, key, kind):
    arrays = dict(np.load(corpus / "A.npz"))
    np.savez(tmp_path / "A.npz", **arrays | {key: arrays[key].astype(kind)})
    assert f"{key} must hold" in lipread("train", tmp_path / "A.npz", "--out", tmp_path).stderr


def test_both_networks_learn_from_scratch(lipread, corpus, tmp_path):
    pytest.importorskip("torch")
    options = "--network", "scratch", "--paper-cnn", "--epochs", 12
    assert lipread("train", corpus / "A.npz", *options, "--out", tmp_path).exit_code == 0
    assert reads(tmp_path, "cnn") == LABELS
    assert reads(tmp_path, "paper-cnn", take=1) == LABELS  # nine takes are too few to generalise


def test_the_papers_network_has_its_size():
    pytest.importorskip("torch")
    from lipread.training.networks.paper_network import PaperCnn

    statistics = 176  # Keras counts batch norm's running means and variances too
    assert sum(p.numel() for p in PaperCnn(10).parameters()) + statistics == 2_045_786


def test_an_interrupted_network_resumes_to_the_same_weights(corpus, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from lipread.training.networks import epochs
    from lipread.training.networks.pretrained import load_pretrained
    from lipread.training.networks.train_cnn import tune_cnn
    from lipread.training.pretraining_facts import bundled_pretrained
    from lipread.training.progress import TrainingRun

    def train(name):
        takes, run = (
            load_corpora([corpus / "A.npz"]).takes,
            TrainingRun(name, 2, 0, tmp_path / name),
        )
        return tune_cnn(load_pretrained(bundled_pretrained())[0], takes, LABELS, [], 12, run)[0]

    def interrupt(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(epochs, "report", interrupt)
        train("stopped")
    assert list(tmp_path.iterdir()) and np.array_equal(train("stopped"), train("straight"))


@pytest.mark.parametrize(
    ("protocol", "named", "tested"),
    [
        ("folds", "speaker folds", 27),
        ("speaker-out", "leave one speaker out", 27),
        ("speaker-dependent", "speaker-dependent", 27),
        ("random", "random 85/15", 5),
        ("later-takes", "later takes test", 9),
        ("teaching", "after teaching", 9),
    ],
)
def test_every_protocol_is_named_in_both_reports(
    lipread, corpus, tmp_path, protocol, named, tested
):
    result = lipread(
        "evaluate", corpus, "--protocol", protocol, "--train-takes", 2, "--out", tmp_path
    )
    figures = json.loads((tmp_path / "evaluation.json").read_text())
    page = (tmp_path / "evaluation.html").read_text(encoding="utf-8")
    assert named in figures["protocol"] and named in page and named in result.stdout
    fusion = figures["engines"]["fusion"]
    assert (fusion["of"], fusion["right"]) == (
        np.sum(figures["confusion"]),
        np.trace(figures["confusion"]),
    )
    assert fusion["of"] == tested and fusion["accuracy"] > 0.8
    assert "<i>" not in page and "http" not in page


def test_an_encoder_is_not_tested_on_its_own_speakers(lipread, tmp_path):
    write_prepared(tmp_path, ["F01", "F05", "S01"], ("next", "stop"), 2)  # its own S01 said letters
    result = lipread("evaluate", tmp_path, "--out", tmp_path / "report")
    assert "trained on F01, F05, so" in result.stdout and "  cnn" not in result.stdout


def test_the_pretrained_network_is_not_tested_on_its_own_speakers(data):
    pytest.importorskip("torch")
    options = TrainingOptions([data / "avletters" / "S01.npz"], network="scratch")
    with pytest.raises(LipreadError, match="pretrained network was trained on S01"):
        TrainingJob.prepare(options, print, "folds", ["cnn"]).evaluate("folds", 3, data)


def test_no_frame_of_a_test_take_reaches_training(corpus):
    examples = Examples.of(load_corpora([corpus]).takes, seed=0)
    takes = examples.takes
    for split in (*splits.speaker_dependent(takes), *splits.random_split(takes, 0)):
        tested = (take.utterance for take, test in zip(takes, split.test) if test)
        frames = {patch.tobytes() for utterance in tested for patch in utterance.patches}
        trained = (examples.utterances[row] for row in examples.made_from(split.train))
        assert frames and not any(p.tobytes() in frames for each in trained for p in each.patches)


def test_a_large_corpus_keeps_every_take_and_varies_only_some(corpus, monkeypatch):
    monkeypatch.setattr("lipread.training.data.examples._SAMPLED_TAKES", 5)
    takes = load_corpora([corpus]).takes
    examples = Examples.of(takes, seed=0, varies_all=False)
    assert examples.utterances[: len(takes)] == [take.utterance for take in takes]
    assert len(set(examples.origins[len(takes) :, 0])) == 5
    assert examples.fingerprint != Examples.of(takes, seed=0).fingerprint


def test_miracl_as_distributed_and_its_five_folds(data):
    original = load_corpora([data / "miracl" / "original"])
    assert {take.label for take in original.takes} == {
        "begin",
        "choose",
        "stop navigation",
        "excuse me",
    }
    takes = load_corpora([data / "miracl" / "lips"]).takes
    folds = [
        {t.speaker for t, test in zip(takes, s.test) if test} for s in splits.speaker_folds(takes)
    ]
    assert folds == [set(fold) for fold in splits.MIRACL_FOLDS]
    twins = [at for at, t in enumerate(takes) if (t.speaker, t.label) == ("M02", "web")][6::2]
    assert all(len(set(s.test[twins])) == 1 for s in splits.speaker_dependent(takes))
