import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from driving import click, shown, stored_files
from lipread import Profiles
from lipread.event.game import Stage
from lipread.gui.event.screen import EventDialog
from lipread.gui.window import Window
from lipread.recognition.lesson import Lesson
from lipread.session.session import Session
from lipread.session.settings import Settings
from samples import said


@pytest.fixture
def kiosk(window, scene, until):
    scene.occupied = False
    click(window, "Event mode")
    dialog = shown(window, EventDialog)
    dialog.commands.tick(["start", "hello"])
    click(dialog, "Start")
    until(lambda: len(window.kiosk.game.vocabulary) == 2)
    return window.kiosk


def test_a_visitor_plays_gets_real_answers_and_is_forgotten(
    window, kiosk, scene, mouth, until, home
):
    assert kiosk.game.stage is Stage.WAITING and not window.isVisible()
    scene.occupied = True
    until(lambda: kiosk.game.stage is Stage.ASKING)
    mouth(window, kiosk.game.prompt)
    assert "Got it" in kiosk.headline()[1]
    until(lambda: kiosk.game.stage is Stage.ASKING)
    [other] = set(kiosk.game.vocabulary) - {kiosk.game.prompt}
    mouth(window, other)
    assert kiosk.video.accessibleDescription() == other and kiosk.game.results == [True, False]
    scene.occupied = False
    until(lambda: kiosk.game.stage is Stage.WAITING)
    assert not kiosk.game.results and not window.session.history.entries
    assert stored_files(home) == ["settings.json"]


def test_it_outlasts_the_camera_and_leaves_only_on_escape(window, kiosk, scene, until, qtbot):
    scene.plugged = False
    until(lambda: kiosk.game.stage is Stage.NO_CAMERA)
    scene.plugged = scene.occupied = True
    until(lambda: kiosk.game.stage is Stage.ASKING)
    qtbot.keyClick(kiosk, Qt.Key.Key_Q)
    assert kiosk.isFullScreen()
    qtbot.keyClick(kiosk, Qt.Key.Key_Escape)
    assert window.kiosk is None and window.isVisible()
    until(lambda: "next" in window.bridge.reader.active)


def test_a_visitor_never_sees_or_is_read_by_the_owners_profile(window, mouth, until, qtbot):
    window.session.learn([Lesson("I am in pain", said("web", take)) for take in range(3)])
    window.apply_choices()
    until(lambda: window.bridge.reader.templates)
    click(window, "Event mode")
    dialog = shown(window, EventDialog)
    assert "I am in pain" not in dialog.commands.labels
    click(dialog, "Start")
    assert "I am in pain" not in window.kiosk.game.vocabulary
    until(lambda: not window.bridge.reader.templates and window.kiosk.game.stage is Stage.ASKING)
    assert mouth(window, "web").label == "web"
    qtbot.keyClick(window.kiosk, Qt.Key.Key_Escape)
    until(lambda: "I am in pain" in window.bridge.reader.active)


def test_what_is_wrong_with_a_profile_waits_until_the_event_is_over(scene, qtbot, until):
    (Profiles().create("Me").folder / "takes" / "empty.npz").touch()
    window = Window(Session(Settings(profile="Me")))
    qtbot.addWidget(window)
    window.start_event()
    until(lambda: window.bridge.reader)
    assert not shown(window.kiosk, QMessageBox) and not shown(window, QMessageBox)
    qtbot.keyClick(window.kiosk, Qt.Key.Key_Escape)
    assert "empty.npz" in shown(window, QMessageBox).text()
