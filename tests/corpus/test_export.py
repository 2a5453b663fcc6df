import errno
import shutil
from pathlib import Path

import pytest
from PIL import Image

from lipread import Profiles
from lipread.corpus.loading import load_corpora
from processes import run_until_killed

STORED = Path(__file__).parents[1] / "stored" / "format1" / "corpus"


@pytest.fixture
def corpus(tmp_path):
    """Two takes of 你好, by the speaker "one"."""
    folder = shutil.copytree(STORED, tmp_path / "corpus")
    shutil.copytree(folder / "S001" / "p001-t01-v1", folder / "S001" / "p001-t02-v1")
    return folder


def fail_to_save(monkeypatch, take, error):
    def save(picture, path, real=Image.Image.save, **options):
        if (path.parent.name, path.name) == (take, "color_006.jpg"):
            raise error
        real(picture, path, **options)

    monkeypatch.setattr(Image.Image, "save", save)


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_an_interrupted_export_leaves_nothing(lipread, corpus, tmp_path, monkeypatch, error):
    with monkeypatch.context() as patch:
        fail_to_save(patch, "02", error)
        assert lipread("export", corpus, tmp_path / "out").exit_code == 1
    assert list(tmp_path.iterdir()) == [corpus]
    assert "Exported 2" in lipread("export", corpus, tmp_path / "out").stdout


def test_a_killed_export_can_be_run_again(lipread, corpus, tmp_path):
    script = "from lipread.corpus import export; export.write_table = die\n"
    script += "from lipread.cli import main; main()"
    (target := tmp_path / "out").mkdir()
    run_until_killed(script, "export", corpus, target)
    assert lipread("export", corpus, target).exit_code == 0
    assert sorted(path.name for path in target.iterdir()) == ["S001", "index.csv"]


def test_a_take_that_is_left_out_leaves_no_frames(lipread, corpus, tmp_path, monkeypatch):
    fail_to_save(monkeypatch, "02", ValueError("a bad frame"))
    assert "Left out" in lipread("export", corpus, tmp_path / "out").stderr
    assert {path.parent.name for path in (tmp_path / "out").rglob("*.jpg")} == {"01"}


def test_numbered_folders_never_become_labels(lipread, corpus, tmp_path):
    lipread("export", corpus, out := tmp_path / "out")
    (out / "index.csv").write_text("path,speaker,label\nS001/phrases/11/01,one,你好", "utf-8")
    loaded = load_corpora([out])
    assert [(take.speaker, take.label) for take in loaded.takes] == [("one", "你好")]
    assert "not in" in loaded.unreadable[0]
    (out / "index.csv").unlink()
    loaded = load_corpora([out])
    assert not loaded.takes and "no index.csv gives its label" in loaded.unreadable[0]


@pytest.mark.parametrize("speaker", ["one", "S001"])
def test_one_speaker_of_an_export_is_taught_true_labels(lipread, corpus, tmp_path, speaker):
    lipread("export", corpus, tmp_path / "out")
    result = lipread("teach", "--profile", "Me", "--speaker", speaker, tmp_path / "out")
    assert result.exit_code == 0, result.stderr
    assert {lesson.label for lesson in Profiles().open("Me").lessons()} == {"你好"}


def test_what_the_system_leaves_in_a_folder_does_not_fill_it(lipread, corpus, tmp_path):
    (target := tmp_path / "out").mkdir()
    for name in (".DS_Store", "Thumbs.db"):
        (target / name).touch()
    assert lipread("export", corpus, target).exit_code == 0
    assert "is not empty" in lipread("export", corpus, target).stderr
