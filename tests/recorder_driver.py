"""An operator who records two speakers through the real window, and goes on where they left off.

It is a program of its own, so that a test can kill it:  python recorder_driver.py CORPUS
"""

import sys
import time

import cv2
from PySide6.QtWidgets import QApplication

from devices import FakeSound, Scene
from driving import click, shown
from lipread.gui.launch import forget_opencvs_qt
from lipread.gui.record.setup import SpeakerDialog
from lipread.gui.window import Window
from lipread.recording.run import Phase
from lipread.session.settings import load_settings

SPEAKERS = ("=one", "../two")
MOUTHED = {"你好": "hello", "停": "start"}


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        QApplication.processEvents()
        time.sleep(0.005)


def is_ready(page):
    """Whether the camera runs, and there is nothing to change."""
    return "picture is" in page.record.facts.text() and page.mode.line in ("", "Ready.")


def add_speaker(page, name, practice=0):
    click(page, "New speaker")
    dialog = shown(page, SpeakerDialog)
    dialog.name.setText(name)
    dialog.practice.setValue(practice)
    dialog.consent.setChecked(True)
    click(dialog, "Add")
    return page.mode.run


def record_all_takes(page, scene):
    run = page.mode.run
    while run.phase is not Phase.DONE:
        if run.phase is not Phase.RECORDING:
            page.record.run_view.proceed.click()
        until(lambda: run.phase in (Phase.RECORDING, Phase.DONE))
        if run.phase is Phase.RECORDING:
            print("recording", flush=True)
            # A real camera never films one take twice.
            earlier = (len(page.mode.corpus.speakers) - 1) * len(run.order) + run.position
            scene.light = 1 - earlier / 100
            scene.say(MOUTHED[run.prompt.text], after=0.2)
            until(lambda: run.phase is not Phase.RECORDING)
            until(lambda: run.phase not in (Phase.SAVING, Phase.COUNTDOWN))


if __name__ == "__main__":
    scene, sys.modules["sounddevice"] = Scene(), FakeSound()
    cv2.VideoCapture = scene.open_camera
    forget_opencvs_qt()
    application, window = QApplication(), Window(load_settings()[0])
    window.show()
    window.record(sys.argv[1])
    page = window.view
    page.record.devices.countdown.setValue(0)
    until(lambda: page.mode.corpus and is_ready(page) and window.session.reader)
    if page.mode.run:
        record_all_takes(page, scene)
    for name in SPEAKERS[len(page.mode.corpus.speakers) :]:
        add_speaker(page, name)
        record_all_takes(page, scene)
    window.close()
