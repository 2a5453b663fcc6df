import pytest
from PySide6.QtWidgets import QMessageBox

from driving import PATIENCE
from lipread.gui.window import Window
from lipread.session.settings import load_settings


@pytest.fixture
def open_window(qtbot, scene):
    """Opens the real window on the fake camera, and waits until it is ready to read."""

    def open_it():
        window = Window(load_settings()[0])
        qtbot.addWidget(window)
        window.show()
        window.session.play_camera()
        qtbot.waitUntil(lambda: window.session.reader is not None, timeout=PATIENCE)
        if scene.plugged:
            qtbot.waitUntil(lambda: "Mouth a command" in window.page.line.text(), timeout=PATIENCE)
        assert not window.findChildren(QMessageBox)
        return window

    return open_it


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)


@pytest.fixture
def mouth(qtbot, scene):
    """Has the speaker rest and then say a command. Returns its final reading."""

    def say(window, command):
        scene.say(command, after=1)
        signal, is_final = window.bridge.reading, lambda reading: reading.final
        with qtbot.waitSignal(signal, timeout=PATIENCE, check_params_cb=is_final) as caught:
            pass
        return caught.args[0]

    return say
