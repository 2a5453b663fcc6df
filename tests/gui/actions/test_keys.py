"""Commands reach a second real window, in another process, as key presses."""

import os
import subprocess
import sys
import time

import pytest
from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QApplication, QMessageBox

from driving import PATIENCE, click, shown
from lipread import open_source
from lipread.actions.bindings import Binding
from lipread.actions.guard import OLDEST_COMMAND
from lipread.gui.actions.bindings_dialog import ActionsDialog
from lipread.recognition.lesson import Lesson
from lipread.session.settings import load_settings
from samples import said

SLIDES = """
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QWidget
class Slides(QWidget):
    def keyPressEvent(self, event):
        print(event.text() or QKeySequence(event.key()).toString(), flush=True)
application, slides = QApplication(), Slides()
slides.show()
application.processEvents()
print(slides.winId(), flush=True)
application.exec()
"""

SECOND_LIPREAD = """
from PySide6.QtWidgets import QApplication
from lipread.gui.launch import Window, forget_opencvs_qt, load_settings
forget_opencvs_qt()
application, window = QApplication(), Window(load_settings()[0])
application.focusWindowChanged.connect(lambda now: now and print("focused", flush=True))
window.show()
application.processEvents()
print(window.winId(), flush=True)
application.exec()
"""


def focus(window_id):
    subprocess.run(["xdotool", "windowfocus", "--sync", str(window_id)], check=True, timeout=20)


@pytest.fixture
def start_program(xvfb, until):
    """Starts a window in another process, and gives it the focus. Returns what it prints."""
    if xvfb is None:
        pytest.skip("keys are only ever sent to a virtual screen")
    started = []

    def start(program):
        process, lines = QProcess(), []
        started.append(process)
        process.readyRead.connect(lambda: lines.extend(process.readAll().toStdString().split()))
        process.start(sys.executable, ["-X", "utf8", "-c", program])
        until(lambda: any(map(str.isdecimal, lines)))
        focus(next(filter(str.isdecimal, lines)))
        until(lambda: not QApplication.focusWindow())
        return lines

    yield start
    for process in started:
        process.kill()
        process.waitForFinished()


@pytest.fixture
def keys(window, start_program, until):
    """A function that lists the keys which the other window has had."""
    lines = start_program(SLIDES)
    window.session.lesson_book.learn(
        [Lesson(name, said(name)) for name in ("next", "start", "hello")]
    )
    until(lambda: window.session.reader.templates)

    def received():
        return lines[1:]

    received.window_id = lines[0]
    return received


@pytest.fixture
def command(window, mouth):
    """Mouths a command, again if a busy machine read it too late. Returns what the user is told."""

    def say(text):
        for _ in range(5):
            mouth(window, text)
            if "too long ago" not in (notice := window.actions_bar.mini.line.text()):
                break
        return notice

    return say


def edit_keys(window, name, text, kind=None):
    click(window, "Keys")
    dialog = shown(window, ActionsDialog)
    if kind:
        dialog.rows[name].kind.setCurrentText(kind)
    dialog.rows[name].value.setText(text)
    click(dialog, "Save")


def test_keys_are_sent_only_while_switched_on_and_live(window, keys, mouth, command, until, video):
    assert mouth(window, "start").accepted
    click(window, "Actions are off")
    assert window.actions_bar.mini.isVisible()
    command("next")
    until(keys)
    window.session.play(open_source(video("start")))
    until(lambda: "has ended" in window.page.line.text())
    window.session.play_camera()
    until(lambda: "Mouth a command" in window.page.line.text())
    command("next")
    until(lambda: len(keys()) > 1)
    click(window.actions_bar.mini, "Pause")
    assert mouth(window, "start").accepted
    assert keys() == ["Right", "Right"]


def test_text_arrives_as_written_and_the_layout_is_given_back(window, keys, command, until):
    def layout():
        return subprocess.check_output(["xkbcomp", "-w0", os.environ["DISPLAY"], "-"])

    text, before = "Hi,你好שלוםЖжé€😀É", layout()
    edit_keys(window, "hello", text, "Type")
    focus(keys.window_id)
    click(window, "Actions are off")
    command("hello")
    until(lambda: len(keys()) == len(text))
    assert "".join(keys()) == text
    assert b"U4F60" in layout()
    click(window.actions_bar.mini, "Pause")
    assert b"U4F60" not in layout() + before


def test_text_that_could_not_arrive_whole_is_refused_when_bound(window, xvfb):
    if xvfb is None:
        pytest.skip("only X11 has this limit")
    edit_keys(window, "hello", "".join(map(chr, range(ord("一"), ord("一") + 500))), "Type")
    assert "“hello”: That text has 500 different" in shown(window, QMessageBox).text()
    assert "hello" not in window.session.settings.bindings


def test_a_key_typed_beside_do_nothing_is_bound(window):
    edit_keys(window, "hello", "page down")
    assert load_settings()[0].bindings["hello"] == Binding("key", "page down")


def test_no_key_goes_to_lipreads_own_window(window, keys, command, until):
    click(window, "Actions are off")
    window.show_settings()
    slider = window.view.sensitivity
    focus(window.winId())
    slider.setFocus()
    until(slider.hasFocus)
    assert "click the program" in command("next")
    focus(keys.window_id)
    command("start")
    until(keys)
    assert (keys(), window.session.settings.sensitivity) == (["F5"], 0.5)


def test_no_key_goes_to_a_second_lipread(window, keys, start_program, command, until):
    click(window, "Actions are off")
    printed = start_program(SECOND_LIPREAD)
    until(lambda: "focused" in printed)
    assert "click the program" in command("next")
    focus(keys.window_id)
    assert command("next") == "Pressed right."


def test_closing_the_small_view_switches_actions_off(window, keys):
    click(window, "Actions are off")
    assert window.actions_bar.switch.isChecked()
    window.actions_bar.mini.close()
    assert not window.actions_bar.switch.isChecked()


def test_the_small_view_keeps_out_of_the_windows_way(window, keys, until):
    click(window, "Actions are off")
    mini = window.actions_bar.mini
    assert mini.isVisible() and not mini.geometry().intersects(window.geometry())
    focus(window.winId())
    until(lambda: not mini.isVisible())
    focus(keys.window_id)
    until(mini.isVisible)
    assert window.session.reading_mode.actions_are_on


def test_a_command_read_while_the_window_was_blocked_presses_nothing(window, keys, scene, until):
    readings, notices = [], []
    click(window, "Actions are off")
    window.bridge.notice.connect(notices.append)
    read = window.session.reader.read_segment
    window.session.reader.read_segment = lambda segment: (
        readings.extend([segment] * segment.final) or read(segment)
    )
    scene.say("next", after=1)
    deadline = time.monotonic() + PATIENCE / 1000
    while not readings and time.monotonic() < deadline:
        time.sleep(0.05)  # Qt gets no turn, as when its thread is stuck
    time.sleep(OLDEST_COMMAND)
    until(lambda: notices)
    assert notices == ["Nothing sent: that was too long ago."] and not keys()
