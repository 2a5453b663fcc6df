"""The plain objects behind the window: the guard on actions, teaching, settings."""

import errno
import os
import runpy
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread import LipreadError, Profiles, Reading
from lipread.actions import dispatch as actions
from lipread.actions.dispatch import SLIDES, Actions, Binding, Guard
from lipread.actions.keyboard import Keyboard, parse_keys
from lipread.corpus.prepared import read_prepared
from lipread.recognition.lesson import Lesson
from lipread.recognition.reading import Guess
from lipread.recognition.templates import Templates
from lipread.session.session import Session
from lipread.session.settings import Settings, load_settings
from lipread.teaching.enrolment import Enrolment
from samples import said


def reading(label, start=0, confidence=0.999, **changes):
    utterance = replace(said("next"), start=start, end=start + 0.5)
    good = Reading(utterance, (Guess(label, confidence),), True, {}, taught=True, rested=1)
    return replace(good, **changes)


def test_only_a_sure_final_taught_command_after_rest_acts():
    assert Guard().objection(reading("next")) is None
    faults = {"rested": 0.5, "final": False, "accepted": False, "taught": False, "confidence": 0.5}
    for name, value in faults.items():
        assert Guard().objection(reading("next", **{name: value}))


def test_a_command_from_before_the_camera_was_lost_presses_nothing():
    assert "too long ago" in Actions(SLIDES).consider(reading("next"), now=6)


def test_an_action_that_needs_no_keyboard_works_on_wayland_and_with_the_focus(monkeypatch):
    class Speak:
        goes_to_focused_window = False

        def perform(self, value):
            return f"Said {value}."

        def close(self):
            pass

    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    monkeypatch.setitem(actions.ACTION_KINDS, "speech", Speak)
    speaking = Actions({"next": Binding("speech", "hi")})
    assert speaking.consider(reading("next"), now=1, lipread_has_focus=True) == "Said hi."


def test_on_a_mac_the_slides_start_without_f5(monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    preset = runpy.run_path(actions.__file__)["SLIDES"]
    assert parse_keys(preset["start"].value) == ["cmd", "shift", "enter"]


def test_a_wake_command_lets_one_command_through():
    guard = Guard("hello")
    script = [("next", 0), ("hello", 5), ("next", 6), ("next", 8), ("hello", 10), ("next", 30)]
    acted = [start for label, start in script if guard.objection(reading(label, start)) is None]
    assert acted == [6]


def test_keys_are_read_as_people_write_them():
    assert parse_keys(" Ctrl + Shift+T") == ["ctrl", "shift", "t"]
    assert (parse_keys("Page Down"), parse_keys("ctrl++")) == (["page_down"], ["ctrl", "+"])
    for wrong in ("", "rigth", "a+b"):
        with pytest.raises(LipreadError, match="not a key"):
            parse_keys(wrong)


def test_wayland_is_explained(monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    monkeypatch.setattr("sys.platform", "linux")
    with pytest.raises(LipreadError, match="RemoteDesktop portal"):
        Keyboard()


def test_teaching_asks_again_for_an_odd_take_and_warns_of_twins(model):
    kept = []
    enrolment = Enrolment(model, ["on", "gone"], Templates(model, []), kept.extend)
    enrolment.offer(said("web+hello", 1))
    assert "unlike" in enrolment.offer(said("stop"))
    enrolment.offer(said("web+hello", 2))
    assert enrolment.offer(said("web+hello", 3)) == "Learned “on”."
    messages = [enrolment.offer(said("web+hello", take)) for take in (4, 5, 6)]
    assert "“gone” looks like “on”" in messages[-1]
    assert enrolment.label is None and len(kept) == 6


def test_teaching_never_learns_from_takes_of_different_commands(model, data):
    takes = read_prepared(data / "miracl" / "lips" / "F01.npz")
    first = {take.label: take.utterance for take in takes if take.number == 1}
    kept = []
    enrolment = Enrolment(model, ["lights on"], Templates(model, []), kept.extend)
    for label in ("next", "hello", "begin", "connection", "navigation"):
        enrolment.offer(first[label])
        assert not kept
    for take in takes:
        if take.label == "thank you" and take.number <= 3:
            enrolment.offer(take.utterance)
    assert len(kept) == 3 and not {lesson.utterance for lesson in kept} & {first["navigation"]}


def test_lessons_switch_their_command_on_and_stay_out_of_a_profile_not_chosen():
    owner, session = Profiles().create("Me"), Session(Settings(ignored=["stop", "web"]))
    session.learn([Lesson("stop", said("stop"))])
    assert (session.profile.name, session.settings.ignored, owner.lessons()) == (
        "Me (2)",
        ["web"],
        [],
    )


bindings = st.builds(Binding, st.sampled_from(["key", "text"]), st.text())


@given(st.text(), st.floats(0, 1), st.dictionaries(st.text(), bindings, max_size=3))
def test_any_settings_come_back(title, sensitivity, bound):
    settings = Settings(event_title=title, sensitivity=sensitivity, bindings=bound)
    settings.save()
    assert load_settings() == (settings, "")


names = st.sets(st.sampled_from(list(SLIDES)))


@given(names, names)
def test_two_windows_keep_each_others_changes(first_changes, second_changes):
    Settings().save()
    first, second = load_settings()[0], load_settings()[0]
    for settings, changes in ((first, first_changes), (second, second_changes)):
        settings.ignored = list(changes)
        settings.bindings = {name: key for name, key in SLIDES.items() if name not in changes}
    first.recorder.countdown, second.recorder.hands_free = 7, False
    for settings in (first, second, first):
        settings.save()
    stored = load_settings()[0]
    assert set(stored.ignored) == first_changes | second_changes
    assert set(stored.bindings) == set(SLIDES) - first_changes - second_changes
    assert (stored.recorder.countdown, stored.recorder.hands_free) == (7, False)


def test_damaged_settings_in_a_read_only_folder_leave_the_defaults(home, monkeypatch):
    def refuse(source, target):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS), str(source))

    (home / "settings.json").write_text("{")
    monkeypatch.setattr(os, "replace", refuse)  # file modes would not stop the root user
    settings, fault = load_settings()
    assert settings == Settings() and "settings.json is damaged" in fault and "Read-only" in fault
    with pytest.raises(LipreadError, match="no setting will be kept"):
        settings.save()


@pytest.mark.parametrize("text", ["{", '{"format": 2}', '{"format": 1, "sensitivity": 7}'])
def test_unreadable_settings_are_kept_aside(home, text):
    (home / "settings.json").write_text(text)
    settings, fault = load_settings()
    settings.save()
    assert settings == Settings() and "settings.unread1.json" in fault
    assert (home / "settings.unread1.json").read_text() == text
