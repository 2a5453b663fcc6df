"""An operator who records two speakers through the real window, and goes on where they left off.

It is a program of its own, so that a test can kill it:  python recording.py CORPUS
"""

import sys
import time

import cv2
from PySide6.QtWidgets import QApplication

from devices import FakeSound, Scene
from driving import click, shown
from lipread.gui.launch import forget_opencvs_qt
from lipread.gui.record_setup import SpeakerDialog
from lipread.gui.window import Window
from lipread.live.desk import Desk
from lipread.live.settings import load_settings
from lipread.live.sitting import Phase

SPEAKERS = ("=one", "../two")
MOUTHED = {"你好": "hello", "停": "start"}


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        QApplication.processEvents()
        time.sleep(0.005)


def add_speaker(page, name, practice=0):
    click(page, "New speaker")
    dialog = shown(page, SpeakerDialog)
    dialog.name.setText(name)
    dialog.practice.setValue(practice)
    dialog.consent.setChecked(True)
    click(dialog, "Add")
    return page.view.sitting


def sit_through(page, scene):
    sitting = page.view.sitting
    while sitting.phase is not Phase.DONE:
        if sitting.phase is not Phase.RECORDING:
            page.view.proceed.click()
        until(lambda: sitting.phase in (Phase.RECORDING, Phase.DONE))
        if sitting.phase is Phase.RECORDING:
            print("recording", flush=True)
            # A real camera never films one take twice.
            earlier = (len(page.corpus.speakers) - 1) * len(sitting.order) + sitting.position
            scene.light = 1 - earlier / 100
            scene.say(MOUTHED[sitting.prompt.text], after=0.2)
            until(lambda: sitting.phase is not Phase.RECORDING)
            until(lambda: sitting.phase not in (Phase.SAVING, Phase.COUNTDOWN))


if __name__ == "__main__":
    scene, sys.modules["sounddevice"] = Scene(), FakeSound()
    cv2.VideoCapture = scene.open_camera
    forget_opencvs_qt()
    application, window = QApplication(), Window(Desk(load_settings()[0]))
    window.show()
    window.record(sys.argv[1])
    page = window.recorder
    page.devices.countdown.setValue(0)
    until(lambda: page.corpus and page.line.text() == "Ready." and window.link.reader)
    if page.view.sitting:
        sit_through(page, scene)
    for name in SPEAKERS[len(page.corpus.speakers) :]:
        add_speaker(page, name)
        sit_through(page, scene)
    window.close()
