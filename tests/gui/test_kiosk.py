import pytest
from PySide6.QtCore import Qt

from driving import click, shown
from lipread.gui.kiosk import EventDialog
from lipread.live.booth import Stage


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
    assert [path.name for path in home.rglob("*")] == ["settings.json"]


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
