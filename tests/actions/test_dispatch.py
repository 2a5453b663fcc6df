import runpy
from dataclasses import replace

from lipread import Reading
from lipread.actions import bindings as actions
from lipread.actions.bindings import SLIDES, Binding
from lipread.actions.dispatch import ActionDispatcher
from lipread.actions.guard import Guard
from lipread.actions.keyboard import parse_keys
from lipread.recognition.reading import Guess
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


def test_a_wake_command_lets_no_untaught_command_through():
    guard = Guard("hello")
    guard.objection(reading("hello"))
    assert guard.objection(reading("lights on", 1, taught=False)) == "teach “lights on” first"


def test_a_command_from_before_the_camera_was_lost_presses_nothing():
    assert "too long ago" in ActionDispatcher(SLIDES).consider(reading("next"), now=6)


def test_an_action_that_needs_no_keyboard_works_on_wayland_and_with_the_focus(monkeypatch):
    class Speak:
        goes_to_focused_window = False

        def __init__(self, voice):
            pass

        def perform(self, value):
            return f"Said {value}."

        def close(self):
            pass

    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    monkeypatch.setitem(actions.ACTION_KINDS, "speech", Speak)
    speaking = ActionDispatcher({"next": Binding("speech", "hi")})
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
