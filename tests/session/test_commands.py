from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from lipread import Profiles
from lipread.actions.bindings import Binding
from lipread.errors import ChoiceError
from lipread.recognition.lesson import Lesson
from lipread.recognition.typed import MOST_TYPED
from lipread.session.commands import add_typed, finish_renaming, remove_command, rename_command
from lipread.session.presenting import switch_actions_on
from lipread.session.settings import load_settings, save_settings
from samples import said

KEY = Binding("key", "l")


class Killed(BaseException):
    pass


def start_with_lamp(start_headless):
    profile = Profiles().create_like("Ann", [Lesson("lamp", said("web", n)) for n in range(2)])
    chosen = {"bindings": {"lamp": KEY}, "wake_command": "lamp", "ignored": ("lamp",)}
    session = start_headless(profile=profile.name, typed=("lamp",), **chosen).session
    save_settings(session.settings)
    return session


def test_a_renaming_that_is_killed_at_any_write_leaves_the_command_whole(
    start_headless, monkeypatch, tmp_path
):
    def dying(source, target, replace=Path.replace):
        if next(writes) >= allowed:
            raise Killed
        return replace(source, target)

    names = []
    for allowed in count():
        monkeypatch.setenv("LIPREAD_HOME", str(tmp_path / str(allowed)))
        session, writes, has_ended = start_with_lamp(start_headless), count(), False
        with monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(Path, "replace", dying)
            has_ended = rename_command(session, "lamp", "light")
        settings, lessons = load_settings()[0], Profiles().open("Ann").lessons()
        [name] = {lesson.label for lesson in lessons}
        assert len(lessons) == 2 and settings.bindings[name] == KEY and name in settings.ignored
        finish_renaming(start_headless(**vars(settings)).session)
        settings = load_settings()[0]
        assert (settings.wake_command, settings.typed) == (name, (name,))
        assert settings.bindings[name] == KEY and name in settings.ignored
        names.append(name)
        if has_ended:
            break
    assert names[0] == "lamp" and names.count("light") > 2
    assert (settings.bindings, settings.ignored) == ({"light": KEY}, ("light",))
    assert Profiles().open("Ann").renaming() is None


def test_renaming_merges_nothing_and_leaves_another_profiles_key(start_headless):
    session = start_with_lamp(start_headless)
    Profiles().create_like("Bob", [Lesson("lamp", said("stop"))])
    with pytest.raises(ChoiceError, match="“next” already"):
        rename_command(session, "lamp", "NEXT")
    rename_command(session, "lamp", "开灯")
    assert session.settings.bindings == {"lamp": KEY, "开灯": KEY} and not session.settings.typed


def test_one_unknown_word_adds_no_typed_command(start_headless):
    session = start_headless().session
    with pytest.raises(ChoiceError, match="accendi"):
        add_typed(session, ["lights on", "accendi"])
    assert session.settings.typed == ()


def test_typed_commands_are_read_up_to_the_limit(start_headless):
    app = start_headless()
    add_typed(app.session, ["lights on"])
    app.until(lambda: "lights on" in app.session.reader.active)
    with pytest.raises(ChoiceError, match=f"At most {MOST_TYPED}"):
        add_typed(app.session, [str(number) for number in range(MOST_TYPED)])


def test_actions_stay_off_with_nothing_taught_or_a_removed_wake_command(start_headless):
    session = start_with_lamp(start_headless)
    remove_command(session, "lamp")
    with pytest.raises(ChoiceError, match="that you have taught"):
        switch_actions_on(session)
    session.change_settings(bindings={"next": KEY})
    session.lesson_book.learn([Lesson("next", said("next"))])
    with pytest.raises(ChoiceError, match="wake command “lamp”"):
        switch_actions_on(session)
    assert not session.reading_mode.actions_are_on
