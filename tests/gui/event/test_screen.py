import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from driving import click, shown, stored_files
from lipread import Profiles
from lipread.event.game import Stage
from lipread.gui.event.setup_dialog import EventDialog
from lipread.gui.window import Window
from lipread.recognition.lesson import Lesson
from lipread.session.settings import Settings
from samples import said


@pytest.fixture
def screen(window, scene, until):
    scene.occupied = False
    click(window, "Event mode")
    dialog = shown(window, EventDialog)
    dialog.commands.tick(["start", "hello"])
    click(dialog, "Start")
    until(lambda: len(window.view.game.vocabulary) == 2)
    return window.view


def test_a_visitor_plays_gets_real_answers_and_is_forgotten(
    window, screen, scene, mouth, until, home
):
    assert screen.game.stage is Stage.WAITING and not window.isVisible()
    scene.occupied = True
    until(lambda: screen.game.stage is Stage.ASKING)
    mouth(window, screen.game.prompt)
    assert "Got it" in screen.headline()[1]
    until(lambda: screen.game.stage is Stage.ASKING)
    [other] = set(screen.game.vocabulary) - {screen.game.prompt}
    mouth(window, other)
    assert screen.video.accessibleDescription() == other and screen.game.results == [True, False]
    scene.occupied = False
    until(lambda: screen.game.stage is Stage.WAITING)
    assert not screen.game.results and not window.session.history.entries
    assert stored_files(home) == ["settings.json"]


def test_it_outlasts_the_camera_and_leaves_only_on_escape(window, screen, scene, until, qtbot):
    scene.plugged = False
    until(lambda: screen.game.stage is Stage.NO_CAMERA)
    scene.plugged = scene.occupied = True
    until(lambda: screen.game.stage is Stage.ASKING)
    qtbot.keyClick(screen, Qt.Key.Key_Q)
    assert screen.isFullScreen()
    qtbot.keyClick(screen, Qt.Key.Key_Escape)
    assert window.view is None and window.isVisible()
    until(lambda: "next" in window.session.reader.active)


def test_a_visitor_never_sees_or_is_read_by_the_owners_profile(window, mouth, until, qtbot):
    window.session.lesson_book.learn(
        [Lesson("I am in pain", said("web", take)) for take in range(3)]
    )
    until(lambda: window.session.reader.templates)
    click(window, "Event mode")
    dialog = shown(window, EventDialog)
    assert "I am in pain" not in dialog.commands.labels
    click(dialog, "Start")
    assert "I am in pain" not in window.view.game.vocabulary
    until(lambda: not window.session.reader.templates and window.view.game.stage is Stage.ASKING)
    assert mouth(window, "web").label == "web"
    qtbot.keyClick(window.view, Qt.Key.Key_Escape)
    until(lambda: "I am in pain" in window.session.reader.active)


def test_what_is_wrong_with_a_profile_waits_until_the_event_is_over(scene, qtbot, until):
    (Profiles().create("Me").folder / "takes" / "empty.npz").touch()
    window = Window(Settings(profile="Me"))
    qtbot.addWidget(window)
    window.start_event()
    until(lambda: window.session.reader)
    assert not shown(window.view, QMessageBox) and not shown(window, QMessageBox)
    qtbot.keyClick(window.view, Qt.Key.Key_Escape)
    assert "empty.npz" in shown(window, QMessageBox).text()
