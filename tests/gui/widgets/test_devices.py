import sys
import threading

import cv2
import cv2_enumerate_cameras
import pytest
from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QWidget

from driving import click
from lipread.gui.widgets.job_dialog import JobDialog


def items(box):
    return [box.itemText(index) for index in range(box.count())]


def pick(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


@pytest.fixture
def recorder(window, sound, until):
    def open_it():
        window.record()
        until(lambda: "Webcam" in items(window.view.record.devices.microphones))
        return window.view.record

    return open_it


def test_twins_have_labels_of_their_own(scene, open_window, until):
    scene.cameras = {"a": "USB Camera", "b": "USB Camera"}
    cameras = open_window().page.cameras
    until(lambda: cameras.count() == 2)
    assert (items(cameras), cameras.currentIndex()) == (["USB Camera", "USB Camera (2)"], 0)
    pick(cameras, "USB Camera (2)")
    until(lambda: scene.numbers_opened == [0, 1])


def test_no_camera_is_listed_or_opened_on_qts_thread(scene, on_system, open_window, monkeypatch):
    threads = set()

    def noting(call):
        return lambda *arguments: threads.add(threading.current_thread()) or call(*arguments)

    on_system("Darwin")
    scene.macos.answer(True)
    monkeypatch.setattr(cv2, "VideoCapture", noting(scene.open_camera))
    monkeypatch.setattr(cv2_enumerate_cameras, "cameras_generator", noting(scene.list_cameras))
    open_window()
    assert threads and threading.main_thread() not in threads


def test_a_microphone_plugged_in_later_is_listed_and_records(recorder, sound, until):
    microphones = recorder().devices.microphones
    sound.plug_in("Headset", 44100)
    microphones.showPopup()
    until(lambda: "Headset" in items(microphones))
    microphones.hidePopup()
    assert microphones.currentText() == "Webcam" and len(sound.streams) == 1
    pick(microphones, "Headset")
    until(lambda: [stream.rate for stream in sound.streams] == [44100])


def test_windows_lists_a_microphone_once(recorder, sound, on_system):
    on_system("Windows")
    for host_api in (1, 2, 3):
        sound.plug_in("Webcam", host_api=host_api)
    sound._initialize()
    assert items(recorder().devices.microphones) == ["Webcam", "No microphone"]


def test_a_hanging_sound_driver_does_not_hold_the_window(window, sound, until):
    sound.responsive.clear()
    window.record()
    until(lambda: "picture is" in window.view.record.facts.text())
    sound.responsive.set()
    until(lambda: window.view.record.devices.microphones.currentText() == "Webcam")


def test_with_none_attached_it_says_so_and_leaves_the_camera_open(window, scene, sound, until):
    sound.devices.clear()
    sound._initialize()
    window.record()
    until(lambda: "picture is 800x480. No microphone" in window.view.record.facts.text())
    assert scene.opened == 2  # once for reading, and once for recording


# Found by the child as it starts: a command that works until it is stopped, and then clears up.
ENDLESS_JOB = """
import time
from lipread.cli import lipread

@lipread.command()
def endless():
    try:
        print("working", flush=True)
        while True:
            time.sleep(0.05)
    finally:
        print("cleared up", flush=True)
"""


def test_cancel_lets_a_job_clear_up_where_no_signal_reaches_it(qtbot, until, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(ENDLESS_JOB)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(QProcess, "terminate", lambda _: None)  # as for a Windows console program
    qtbot.addWidget(parent := QWidget())
    job, logs = JobDialog("Working", ["endless"], parent), []
    job.finished.connect(lambda: logs.append(job.log.toPlainText()))
    job.open()
    until(lambda: "working" in job.log.toPlainText())
    click(job, "Cancel")
    until(lambda: logs)
    assert logs == ["working\ncleared up"]


def test_a_job_that_cannot_start_says_so(qtbot, until, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    qtbot.addWidget(parent := QWidget())
    job = JobDialog("Working", ["train"], parent)
    until(lambda: "/no/such/python" in job.status.text())
    assert job.heading.text() == "Working failed"
