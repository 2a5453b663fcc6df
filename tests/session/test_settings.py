import errno
import os
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread import LipreadError
from lipread.actions.bindings import SLIDES, Binding
from lipread.session.settings import RecorderSettings, Settings, load_settings, save_settings

bindings = st.builds(Binding, st.sampled_from(["key", "text"]), st.text())


@given(st.text(), st.floats(0, 1), st.dictionaries(st.text(), bindings, max_size=3))
def test_any_settings_come_back(title, sensitivity, bound):
    settings = Settings(event_title=title, sensitivity=sensitivity, bindings=bound)
    save_settings(settings)
    assert load_settings() == (settings, "")


names = st.sets(st.sampled_from(list(SLIDES)))


@given(names, names)
def test_two_windows_keep_each_others_changes(first_changes, second_changes):
    save_settings(Settings())
    before = load_settings()[0]
    recorders = RecorderSettings(countdown=7), RecorderSettings(hands_free=False)
    for changes, recorder in zip((first_changes, second_changes), recorders):
        kept = {name: key for name, key in SLIDES.items() if name not in changes}
        after = replace(before, ignored=tuple(changes), bindings=kept, recorder=recorder)
        save_settings(after, since=before)
    stored = load_settings()[0]
    assert set(stored.ignored) == first_changes | second_changes
    assert set(stored.bindings) == set(SLIDES) - first_changes - second_changes
    assert (stored.recorder.countdown, stored.recorder.hands_free) == (7, False)


@given(st.permutations("abcd"))
def test_a_list_keeps_its_new_order_and_what_another_window_added(order):
    before = Settings(speak_phrases=tuple("abcd"))
    save_settings(replace(before, speak_phrases=tuple("abcde")))
    save_settings(replace(before, speak_phrases=tuple(order)), since=before)
    assert load_settings()[0].speak_phrases == (*order, "e")


def test_damaged_settings_in_a_read_only_folder_leave_the_defaults(home, monkeypatch):
    def refuse(source, target):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS), str(source))

    (home / "settings.json").write_text("{")
    monkeypatch.setattr(os, "replace", refuse)  # file modes would not stop the root user
    settings, fault = load_settings()
    assert settings == Settings() and "settings.json is damaged" in fault and "Read-only" in fault
    with pytest.raises(LipreadError, match="no setting will be kept"):
        save_settings(settings)


@pytest.mark.parametrize("text", ["{", '{"format": 2}', '{"format": 1, "sensitivity": 7}'])
def test_unreadable_settings_are_kept_aside(home, text):
    (home / "settings.json").write_text(text)
    settings, fault = load_settings()
    save_settings(settings)
    assert settings == Settings() and "settings.unread1.json" in fault
    assert (home / "settings.unread1.json").read_text() == text
