import errno
import io
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread import LipreadError, Profiles
from lipread.labels import tidy
from lipread.recognition.lesson import Lesson
from processes import run_until_killed
from samples import said

texts = st.one_of(st.sampled_from(["../..", "C:\\x", "<b>", "con"]), st.text(max_size=30))
texts = texts.map(tidy).filter(bool)


def contents(profile):
    return sorted((lesson.label, lesson.key) for lesson in profile.lessons())


@pytest.fixture
def taught():
    profile = Profiles().create("Åsa")
    profile.add(Lesson("go", said("web")))
    return profile


@given(texts, texts)
def test_any_name_and_label_survive_export_and_import(tmp_path_factory, name, label):
    profiles, exported = Profiles(), tmp_path_factory.mktemp("out") / "me.lipread"
    profiles.folder = tmp_path_factory.mktemp("profiles")
    profile, lesson = profiles.create(name), Lesson(label, said("web"))
    profile.add(lesson)
    profile.export(exported)
    profiles.delete(profile)
    assert not list(profiles.folder.rglob("*.npz"))
    copy = profiles.import_file(exported)
    assert (copy.name, contents(copy)) == (name, [(label, lesson.key)])
    assert copy.folder.parent == profiles.folder


def test_it_keeps_lips_and_nothing_else(taught):
    [file] = taught.folder.rglob("*.npz")
    stored = np.load(file)
    assert set(stored) == {"label", "times", "patches", "aspects", "shapes", "start", "end"}
    assert stored["patches"].shape[1:] == (30, 48)


def test_names_are_unique_and_renaming_keeps_the_takes(taught, tmp_path):
    with pytest.raises(LipreadError, match="already"):
        Profiles().create("åSA")
    taught.export(tmp_path / "copy")
    assert Profiles().import_file(tmp_path / "copy").name == "Åsa (2)"
    Profiles().rename(taught, "Bo")
    assert contents(Profiles().open("bo")) == contents(taught) != []


def test_a_full_disk_loses_no_saved_take(taught, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = contents(taught)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(LipreadError, match="No space left"):
        taught.add(Lesson("other", said("web")))
    assert contents(taught) == before and not list(taught.folder.rglob("*.part"))


def test_two_running_copies_lose_nothing():
    lessons = [Lesson("go", said("web", take)) for take in range(6)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda lesson: Profiles().open("Me", create=True).add(lesson), lessons))
    [profile], _ = Profiles().scan()
    assert len(profile.lessons()) == 6


@given(st.data())
def test_damage_is_reported_and_left_as_it_is(tmp_path_factory, data):
    profile = Profiles().open(str(tmp_path_factory.mktemp("profile")), create=True)
    profile.add(Lesson("go", said("web")))
    [file] = profile.folder.rglob("*.npz")
    damaged = file.read_bytes()[: data.draw(st.integers(0, file.stat().st_size - 1))]
    file.write_bytes(damaged)
    profile.add(whole := Lesson("stop", said("stop")))
    [fault] = profile.faults()
    assert f"{file} is damaged" in str(fault) and contents(profile) == [("stop", whole.key)]
    assert file.read_bytes() == damaged


def test_an_import_writes_nowhere_else_and_runs_no_code(taught, home, tmp_path):
    [take] = taught.folder.rglob("*.npz")
    pickled = io.BytesIO()
    np.savez(pickled, **{**np.load(take), "label": np.array({"a": 1})})
    for name, data in (("astray", take.read_bytes()), ("pickled", pickled.getvalue())):
        with ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("profile.json", '{"format": 1, "name": "Guest", "actions": true}')
            archive.writestr("../../astray.npz", data)
    with pytest.raises(LipreadError, match="damaged"):
        Profiles().import_file(tmp_path / "pickled")
    assert contents(Profiles().import_file(tmp_path / "astray")) == contents(taught)
    assert os.listdir(home) == ["profiles"] and not list(home.parent.rglob("astray.npz"))  # noqa: PTH208


def test_a_damaged_lesson_does_not_stop_an_export(taught, tmp_path):
    (taught.folder / "takes" / "empty.npz").touch()
    taught.export(tmp_path / "out")
    assert [lesson.label for lesson in Profiles().import_file(tmp_path / "out").lessons()] == ["go"]


def test_a_conflict_copy_neither_counts_twice_nor_brings_a_lesson_back(taught):
    [file], [lesson] = taught.folder.rglob("*.npz"), taught.lessons()
    shutil.copy(file, file.with_stem(f"{file.stem} (conflicted copy)"))
    taught.add(corrected := Lesson("stay", lesson.utterance))
    assert contents(taught) == [("stay", lesson.key)]
    taught.remove(corrected)
    assert taught.lessons() == []


def test_a_copied_profile_folder_is_a_profile_of_its_own(taught):
    copy = shutil.copytree(taught.folder, taught.folder.with_name(f"{taught.folder.name} - Copy"))
    found = {profile.name: profile.folder for profile in Profiles().scan()[0]}
    assert found == {"Åsa": taught.folder, "Åsa (2)": copy}


def test_a_killed_import_leaves_nothing_after_the_profile_is_deleted(taught, home, tmp_path):
    taught.export(tmp_path / "out")
    Profiles().delete(taught)
    script = "import pathlib, lipread; pathlib.Path.rename = die\n"
    run_until_killed(script + "lipread.Profiles().import_file(sys.argv[1])", tmp_path / "out")
    [lesson] = home.rglob("*.npz")
    shutil.copytree(lesson.parents[1], home / "profiles" / f".{'0' * 32}")  # as 0.1.0 left it
    Profiles().delete(Profiles().import_file(tmp_path / "out"))
    assert [path for path in (home / "profiles").iterdir() if path.name != ".lock"] == []


def test_a_slash_does_not_make_a_name_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    profile = Profiles().open("Anna w/ glasses", create=True)
    assert profile.name == "Anna w/ glasses" and not list(tmp_path.iterdir())
    for path in ("./people/anna", "people/bo", str(tmp_path / "more" / "cy")):
        assert Profiles().open(path, create=True).folder.resolve() == (tmp_path / path).resolve()


def test_a_newer_profile_is_refused(taught):
    (taught.folder / "profile.json").write_text('{"format": 2, "name": "Åsa"}', encoding="utf-8")
    with pytest.raises(LipreadError, match="newer Lipread"):
        Profiles().open("Åsa")
