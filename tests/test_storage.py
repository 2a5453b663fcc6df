from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread.storage import FolderInUseError, new_folder, resumable_folder
from processes import run_until_killed

names = st.sets(st.sampled_from("abcd"))


def fill(folder, files, text):
    for name in files:
        (folder / name).write_text(text)


def held(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@given(names, names, st.booleans(), st.booleans())
def test_a_folder_is_written_whole_or_left_as_it_was(tmp_path_factory, old, new, overwrite, fails):
    fill(target := tmp_path_factory.mktemp("target"), old, "old")
    expected, is_refused = held(target), bool(old & new) and not overwrite
    try:
        with new_folder(target, new, overwrite) as draft:
            fill(draft, new, "new")
            if fails:
                raise KeyboardInterrupt
        expected |= dict.fromkeys(new, "new")
        assert not is_refused
    except FolderInUseError:
        assert is_refused
    except KeyboardInterrupt:
        assert fails
    assert held(target) == expected


def test_a_failure_while_replacing_brings_the_old_files_back(tmp_path, monkeypatch):
    def rename(source, place, real=Path.rename):
        if source.parts[-2:] == ("new", "b"):
            raise PermissionError
        return real(source, place)

    fill(tmp_path, "ab", "old")
    monkeypatch.setattr(Path, "rename", rename)
    with pytest.raises(PermissionError), new_folder(tmp_path, "ab", overwrite=True) as draft:
        fill(draft, "ab", "new")
    assert held(tmp_path) == {"a": "old", "b": "old"}


def test_of_two_writers_the_later_one_is_refused(tmp_path):
    with pytest.raises(FolderInUseError), new_folder(tmp_path / "out") as slow:
        with new_folder(tmp_path / "out") as quick:
            fill(quick, "a", "quick")
        fill(slow, "a", "slow")
    assert held(tmp_path / "out") == {"a": "quick"} and len(list(tmp_path.iterdir())) == 1


def test_a_killed_writer_shows_nothing_and_is_cleared_up_after(tmp_path):
    script = (
        "from pathlib import Path; from lipread.storage import new_folder\n"
        "with new_folder(Path(sys.argv[1])) as draft: (draft / 'a').touch(); die()"
    )
    run_until_killed(script, tmp_path / "killed")
    assert not (tmp_path / "killed").exists() and list(tmp_path.rglob("a"))
    with new_folder(tmp_path / "next"):
        pass
    assert list(tmp_path.iterdir()) == [tmp_path / "next"]


def test_a_work_folder_has_one_user_and_outlasts_only_a_failure(tmp_path):
    with pytest.raises(KeyboardInterrupt), resumable_folder(tmp_path / "job") as first:
        fill(first, "a", "done")
        with resumable_folder(tmp_path / "job") as second:
            assert not held(second)
        raise KeyboardInterrupt
    with resumable_folder(tmp_path / "job") as resumed:
        assert held(resumed) == {"a": "done"}
    assert not resumed.exists() and not second.exists()
