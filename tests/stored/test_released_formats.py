"""What users stored with a release must open whole. Add a folder for each format; edit none.

The lips and the face in these files are the synthetic speaker's.
"""

import shutil
from pathlib import Path

import pytest
from pytest import approx

from lipread import Profiles, Reader
from lipread.corpus.loading import load_corpora
from lipread.corpus.recorded import RecordedCorpus
from lipread.session.settings import load_settings
from samples import said


@pytest.fixture(
    autouse=True, params=sorted(Path(__file__).parent.glob("format*")), ids=lambda p: p.name
)
def stored(request, home):
    shutil.copytree(request.param, home, dirs_exist_ok=True)


def test_settings():
    settings, fault = load_settings()
    assert (fault, settings.profile, settings.ignored) == ("", "Zoë", ("web",))
    assert (settings.bindings["next"].value, settings.recorder.countdown) == ("right", 4)


def test_a_profile_and_its_export(home, model):
    for profile in (Profiles().open("Zoë"), Profiles().import_file(home / "exported.lipread")):
        reader = Reader(model, lessons=profile.lessons())
        assert reader.read(said("web", 1)).label == "开灯"
        assert not reader.read(said("next", 1)).accepted


def test_a_corpus_never_gives_out_a_code_again(home):
    corpus = RecordedCorpus(home / "corpus")
    corpus.remove_speaker(corpus.speakers[0])
    assert RecordedCorpus(home / "corpus").add_speaker("two", "aloud", consent=True).code == "S002"


def test_a_corpus(home, lipread, tmp_path):
    [take] = load_corpora([home / "corpus"]).takes
    assert (take.speaker, take.label, take.number) == ("one", "你好", 1)
    assert "Exported 1" in lipread("export", "--layout", "mouths", home / "corpus", tmp_path).stdout


def test_a_model_reads_as_it_did_at_its_release(home):
    lessons = {lesson.label: lesson for lesson in Profiles().open("Zoë").lessons()}
    untaught, taught = Reader(home / "model"), Reader(home / "model", lessons=[lessons["开灯"]])
    assert untaught.read(lessons["开灯"].utterance).guesses[0] == ("web", approx(0.9843, abs=1e-3))
    assert untaught.read(lessons[""].utterance).guesses[0] == ("thank you", approx(0.267, abs=1e-3))
    assert taught.read(said("web", 1)).label == "开灯"
