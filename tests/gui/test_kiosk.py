import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from driving import click, shown, stored_files
from lipread import Profiles
from lipread.gui.kiosk import EventDialog
from lipread.gui.window import Window
from lipread.live.booth import Stage
from lipread.live.desk import Desk
from lipread.live.settings import Settings
from lipread.recognition.lesson import Lesson
from samples import said


@pytest.fixture
def kiosk(window, scene, until):
    scene.occupied = False
    click(window, "Event mode")
    dialog = shown(window, EventDialog)
    dialog.commands.tick(["start", "hello"])
    click(dialog, "Start")
    until(lambda: len(window.kiosk.booth.vocabulary) == 2)
    return window.kiosk


def test_a_visitor_plays_gets_real_answers_and_is_forgotten(
    window, kiosk, scene, mouth, until, home
):
    assert kiosk.booth.stage is Stage.WAITING and not window.isVisible()
    scene.occupied = True
    until(lambda: kiosk.booth.stage is Stage.ASKING)
    mouth(window, kiosk.booth.prompt)
    assert "Got it" in kiosk.headline()[1]
    until(lambda: kiosk.booth.stage is Stage.ASKING)
    [other] = set(kiosk.booth.vocabulary) - {kiosk.booth.prompt}
    mouth(window, other)
    assert kiosk.video.accessibleDescription() == other and kiosk.booth.results == [True, False]
    scene.occupied = False
    until(lambda: kiosk.booth.stage is Stage.WAITING)
    assert not kiosk.booth.results and not window.desk.history.entries
    assert stored_files(home) == ["settings.json"]


def test_it_outlasts_the_camera_and_leaves_only_on_escape(window, kiosk, scene, until, qtbot):
    scene.plugged = False
    until(lambda: kiosk.booth.stage is Stage.NO_CAMERA)
    scene.plugged = scene.occupied = True
    until(lambda: kiosk.booth.stage is Stage.ASKING)
    qtbot.keyClick(kiosk, Qt.Key.Key_Q)
    assert kiosk.isFullScreen()
    qtbot.keyClick(kiosk, Qt.Key.Key_Escape)
    assert window.kiosk is None and window.isVisible()
    until(lambda: "next" in window.link.reader.active)


def test_a_visitor_never_sees_or_is_read_by_the_owners_profile(window, mouth, until, qtbot):
    window.desk.learn([Lesson("I am in pain", said("web", take)) for take in range(3)])
    window.apply_choices()
    until(lambda: window.link.reader.templates)
    click(window, "Event mode")
    dialog = shown(window, EventDialog)
    assert "I am in pain" not in dialog.commands.labels
    click(dialog, "Start")
    assert "I am in pain" not in window.kiosk.booth.vocabulary
    until(lambda: not window.link.reader.templates and window.kiosk.booth.stage is Stage.ASKING)
    assert mouth(window, "web").label == "web"
    qtbot.keyClick(window.kiosk, Qt.Key.Key_Escape)
    until(lambda: "I am in pain" in window.link.reader.active)


def test_what_is_wrong_with_a_profile_waits_until_the_event_is_over(scene, qtbot, until):
    (Profiles().create("Me").folder / "takes" / "empty.npz").touch()
    window = Window(Desk(Settings(profile="Me")))
    qtbot.addWidget(window)
    window.start_event()
    until(lambda: window.link.reader)
    assert not shown(window.kiosk, QMessageBox) and not shown(window, QMessageBox)
    qtbot.keyClick(window.kiosk, Qt.Key.Key_Escape)
    assert "empty.npz" in shown(window, QMessageBox).text()
