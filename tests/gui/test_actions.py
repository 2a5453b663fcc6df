"""Commands reach a second real window, in another process, as key presses."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QProcess

from driving import click, shown
from lipread import open_source
from lipread.gui.actions_dialog import ActionsDialog
from lipread.recognition.lesson import Lesson
from samples import said

SLIDES = """
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QWidget
class Slides(QWidget):
    def keyPressEvent(self, event):
        print(QKeySequence(event.key()).toString(), flush=True)
application, slides = QApplication(), Slides()
slides.show()
application.processEvents()
print(slides.winId(), flush=True)
application.exec()
"""


@pytest.fixture
def keys(xvfb, window, until):
    """A function that lists the keys which the other window has had."""
    if xvfb is None:
        pytest.skip("keys are only ever sent to a virtual screen")
    slides, lines = QProcess(), []
    slides.readyRead.connect(lambda: lines.extend(slides.readAll().toStdString().split()))
    slides.start(sys.executable, ["-c", SLIDES])
    until(lambda: lines)
    subprocess.run(["xdotool", "windowfocus", "--sync", lines[0]], check=True, timeout=20)
    window.desk.learn([Lesson(name, said(name)) for name in ("next", "start", "hello")])
    window.apply_choices()
    until(lambda: window.link.reader.templates)
    yield lambda: lines[1:]
    slides.kill()
    slides.waitForFinished()


def test_keys_are_sent_only_while_switched_on_and_live(window, keys, mouth, until, video):
    assert mouth(window, "start").accepted
    click(window, "Actions are off")
    assert window.actions_bar.mini.isVisible()
    mouth(window, "next")
    until(keys)
    window.play(open_source(video("start")))
    until(lambda: "has ended" in window.page.line.text())
    window.play_camera()
    until(lambda: "Mouth a command" in window.page.line.text())
    mouth(window, "next")
    until(lambda: len(keys()) > 1)
    click(window.actions_bar.mini, "Pause")
    assert mouth(window, "start").accepted
    assert keys() == ["Right", "Right"]


def test_a_command_can_type_text(window, keys, mouth, until):
    click(window, "Keys")
    dialog = shown(window, ActionsDialog)
    kind, value = dialog.rows["hello"]
    kind.setCurrentText("Type")
    value.setText("hi")
    click(dialog, "Save")
    click(window, "Actions are off")
    mouth(window, "hello")
    until(lambda: keys() == ["H", "I"])
