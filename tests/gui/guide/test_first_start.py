import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QAbstractButton, QApplication

from driving import click, stored_files
from lipread import Profiles
from lipread.gui.guide.page import GuidePage
from lipread.gui.window import Window
from lipread.session.settings import load_settings
from lipread.teaching.enrolment import TAKES


@pytest.fixture
def start(qtbot, scene):
    """Starts as plain `lipread` does."""

    def start_it():
        window = Window(load_settings()[0])
        qtbot.addWidget(window)
        window.show()
        window.start()
        return window

    return start_it


class ClickCounter(QObject):
    clicks = 0

    def eventFilter(self, watched, event):
        is_press = event.type() == QEvent.Type.MouseButtonPress
        self.clicks += is_press and isinstance(watched, QAbstractButton)
        return False


def test_from_first_start_to_a_taught_command_in_six_clicks(start, mouth, until, home):
    window, counter = start(), ClickCounter()
    session, guide = window.session, window.view

    def press(text):
        QApplication.instance().installEventFilter(counter)
        click(window, text)
        QApplication.instance().removeEventFilter(counter)

    press("Continue")
    until(lambda: session.reader and all(check.passed for check in guide.mode.checks))
    press("Continue")
    mouth(window, "hello")
    assert guide.video.accessibleDescription() == "Hello"
    assert stored_files(home) == []
    press("Continue")
    commands = guide.mode.commands
    press("Teach it your lips")
    enrolment = session.mode.enrolment
    while asked := enrolment.label:
        progress = enrolment.position, len(enrolment.takes)
        mouth(window, asked)
        until(lambda was=progress: (enrolment.position, len(enrolment.takes)) != was)
    press("Done")
    until(lambda: set(session.reader.templates.taught) == set(commands))
    reading = mouth(window, "next")
    assert reading.taught and reading.accepted
    assert window.page.isVisible() and window.page.video.accessibleDescription() == "Next"
    assert len(Profiles().open("Me").lessons()) == TAKES * len(commands)
    assert 0 < counter.clicks <= 6


def test_it_is_skipped_for_good_and_can_be_rerun(start):
    first = start()
    click(first, "Skip the guide")
    first.close()
    window = start()
    assert window.view is None
    click(window, "Settings")
    click(window, "Run the guide again")
    assert isinstance(window.view, GuidePage) and window.view.isVisible()


def test_the_checks_say_what_to_change(start, scene, until):
    scene.fps = 8
    window = start()
    click(window, "Continue")
    face, light, _, rate = window.view.checks.remarks
    until(lambda: "Too slow" in rate.text() and face.text() == "In the outline")
    assert window.view.next.text() == "Continue anyway"
    scene.light = 0.15
    until(lambda: "Too dark" in light.text())


def test_with_no_camera_it_offers_the_demo_and_comes_again(start, scene, until):
    scene.plugged = False
    window = start()
    until(lambda: "No camera" in window.view.line.text())
    click(window, "Play the demo")
    until(lambda: window.session.history.entries)
    assert window.page.isVisible() and not load_settings()[0].has_seen_guide
    assert not window.page.guess_bar.other.isVisible()  # the demo's lips are no lesson
