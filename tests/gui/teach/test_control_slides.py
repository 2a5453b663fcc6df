from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMessageBox

from driving import click, shown
from lipread import Profiles
from lipread.actions.bindings import SLIDES
from lipread.gui.teach.views import control_slides
from lipread.recognition.lesson import by_label
from samples import said


def test_one_step_teaches_the_commands_and_what_is_none_and_switches_actions_on(
    window, xvfb, until, mouth
):
    if xvfb is None:
        pytest.skip("keys are only ever sent to a virtual screen")
    session = window.session
    window.actions_bar.switch.click()
    assert not session.reading_mode.actions_are_on
    click(shown(window, QMessageBox), "Control slides")
    mode = session.mode
    for take in range(40):
        if not (label := mode.enrolment.label):
            break
        mode.teaching.message, utterance = "", said(label, take)
        fresh = replace(utterance, start=session.now, end=session.now + utterance.duration)
        mode.note_reading(session.reader.read(fresh))
        until(lambda: mode.message)
    assert window.view.prompts.prompt.text() == "Now just talk"
    for _ in range(12):
        if mode.talk:
            mouth(window, "nice to meet you")
    assert session.mode is session.reading_mode and session.reading_mode.actions_are_on
    lessons = by_label(Profiles().open("Me").lessons())
    assert [len(lessons.pop(label)) for label in SLIDES] == [3] * 4
    talk = lessons.pop("")
    assert len(talk) > 5 and all(piece.is_talk for piece in talk)
    assert len(lessons) == 4 and not lessons.keys() & session.settings.bindings.keys()

    control_slides(session)  # nothing is asked for twice
    assert session.mode is session.reading_mode and session.reading_mode.actions_are_on


def test_where_keys_are_forbidden_it_says_so_before_any_take(window, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    control_slides(window.session)
    assert "Wayland" in shown(window, QMessageBox).text() and window.session.mode.enrolment is None
