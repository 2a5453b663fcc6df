import hashlib
import json
import shutil

import pytest

from lipread import LipreadError, Reader, Reading, load_model
from lipread.capture.synthetic import SyntheticSpeaker
from lipread.recognition.lesson import NOT_A_COMMAND, Lesson
from lipread.recognition.model_files import bundled_folder, save_model
from lipread.vocabulary import PHRASES
from samples import said

OWN = {"开灯": "web+hello", "lights off": "choose+stop", "=play": "begin+choose+web"}


def lessons(commands):
    return [Lesson(name, said(text, take)) for name, text in commands.items() for take in (1, 2, 3)]


@pytest.mark.parametrize("engine", load_model().calibration.engines)
def test_every_engine_ranks_the_labels_and_has_its_own_threshold(model, engine):
    reading = Reader(model, engine).read(said("how are you"))
    assert reading.accepted == (reading.confidence >= model.calibration.thresholds[engine])
    confidences = [guess.confidence for guess in reading.guesses]
    assert confidences == sorted(confidences, reverse=True) and 0 < sum(confidences) <= 1
    assert set(model.calibration.weights["fusion"]) <= set(reading.votes)


def test_a_command_outside_the_vocabulary_is_rejected(model):
    assert Reader(model).read(said("start")).accepted
    reading = Reader(model, vocabulary="phrases").read(said("start"))
    assert reading.label in PHRASES and not reading.accepted


def test_vocabularies_are_read_as_people_type_them(model):
    assert Reader(model, vocabulary=" Thank_You , next,").active == ["next", "thank you"]
    with pytest.raises(LipreadError, match="no command 'nxet'"):
        Reader(model, vocabulary="nxet")


def test_sensitivity_moves_the_threshold(model):
    strict, usual, lax = (Reader(model, sensitivity=value).threshold for value in (0, 0.5, 1))
    assert strict > usual == pytest.approx(model.calibration.threshold) and lax < usual


def test_long_talk_is_not_a_command(model):
    assert not Reader(model).read(said("hello+how are you+web+thank you+begin+stop")).accepted


def test_stop_navigation_never_gives_a_final_stop(recogniser):
    recogniser.reset()
    frames = SyntheticSpeaker(["stop navigation"]).frames()
    readings = [e for frame in frames for e in recogniser.feed(frame) if isinstance(e, Reading)]
    assert [(r.label, r.final) for r in readings][-2:] == [
        ("stop navigation", False),
        ("stop navigation", True),
    ]
    assert sum(reading.final for reading in readings) == 1


def test_taught_commands_are_read_and_leave_the_others_alone(model):
    reader = Reader(model, lessons=lessons(OWN))
    for take in (8, 9, 10):
        for name, text in (OWN | {"start": "start", "good bye": "good bye"}).items():
            reading = reader.read(said(text, take))
            assert (reading.label, reading.accepted) == (name, True)
        half = reader.read(said("stop", take))  # of "lights off", so it may be in doubt
        assert half.label == "stop" or not half.accepted


def test_what_was_marked_as_no_command_is_ignored(model):
    reader = Reader(model, lessons=[Lesson(NOT_A_COMMAND, said("hello", 1))])
    assert Reader(model).read(said("hello", 2)).accepted
    assert not reader.read(said("hello", 2)).accepted
    assert reader.read(said("start")).accepted


def test_a_saved_model_reads_the_same(model, tmp_path):
    save_model(model, tmp_path)
    first, second = (Reader(each).read(said("web")) for each in (model, load_model(tmp_path)))
    assert first.guesses == second.guesses


def edit_manifest(folder, **changes):
    path = folder / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda folder: (folder / "model.json").unlink(), "not a model folder"),
        (lambda folder: (folder / "model.json").write_text("{"), "damaged"),
        (lambda folder: (folder / "encoder.onnx").write_bytes(b"x"), "encoder.onnx is damaged"),
        (lambda folder: (folder / "members.npz").unlink(), "members.npz: No such file"),
        (lambda folder: edit_manifest(folder, format=99), "newer Lipread"),
        (lambda folder: edit_manifest(folder, labels=["a"]), "do not fit together"),
    ],
)
def test_a_damaged_or_newer_model_gets_a_clear_error(tmp_path, damage, cause):
    damage(shutil.copytree(bundled_folder(), tmp_path / "model"))
    with pytest.raises(LipreadError, match=cause):
        load_model(tmp_path / "model")


def test_a_reader_takes_a_model_folder():
    assert Reader(str(bundled_folder())).read(said("start")).label == "start"


@pytest.mark.parametrize("sensitivity", [-0.1, 7, float("nan")])
def test_a_sensitivity_out_of_range_is_refused(model, sensitivity):
    with pytest.raises(LipreadError, match="from 0 to 1"):
        Reader(model, sensitivity=sensitivity)


def test_a_model_that_names_another_file_is_refused(tmp_path, monkeypatch):
    onnx = pytest.importorskip("onnx")
    folder = shutil.copytree(bundled_folder(), tmp_path / "model")
    monkeypatch.chdir(tmp_path)
    graph = onnx.load(folder / "encoder.onnx")
    onnx.save(graph, "encoder.onnx", save_as_external_data=True, location="private.bin")
    data = (tmp_path / "encoder.onnx").read_bytes()
    (folder / "encoder.onnx").write_bytes(data)
    sums = json.loads((folder / "model.json").read_text())["sha256"]
    edit_manifest(folder, sha256=sums | {"encoder.onnx": hashlib.sha256(data).hexdigest()})
    with pytest.raises(LipreadError, match="damaged"):
        load_model(folder)


def test_one_lesson_does_not_take_over_another_command(model):
    reader = Reader(model, lessons=[Lesson("next", said("next"))])
    assert [reader.read(said(text, 1)).label for text in ("hello", "next")] == ["hello", "next"]
