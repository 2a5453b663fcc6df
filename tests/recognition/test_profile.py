import errno
import io
import os
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread import LipreadError, Profiles
from lipread.labels import tidy
from lipread.recognition.lesson import Lesson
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


def test_a_newer_profile_is_refused(taught):
    (taught.folder / "profile.json").write_text('{"format": 2, "name": "Åsa"}', encoding="utf-8")
    with pytest.raises(LipreadError, match="newer Lipread"):
        Profiles().open("Åsa")
