"""The real window on a fake 720p camera. It needs a display."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.common import Figures, run
from lipread.gui.launch import forget_opencvs_qt
from lipread.gui.window import Window
from lipread.session.settings import Settings
from tests.devices import Scene

# Starts as `lipread demo` does, and prints the clock when the window is up and when it can read.
_STARTING = """
import sys, time
from lipread.cli import main, window as commands

def begin(window):
    print(time.time())
    window.demo()
    stamp = lambda: window.session.reader and (print(time.time()), window.close())
    window.bridge.tracked.connect(stamp)

open_window, sys.argv[1:] = commands.open_window, ["demo"]
commands.open_window = lambda _: open_window(begin)
main()
"""


@contextmanager
def open_window(size: tuple[int, int], fps: float = 30) -> Iterator[tuple[Window, Scene]]:
    scene = Scene(size, fps)
    cv2.VideoCapture = scene.open_camera
    forget_opencvs_qt()
    _application = QApplication.instance() or QApplication()
    with tempfile.TemporaryDirectory() as home:
        os.environ["LIPREAD_HOME"] = home
        window = Window(Settings())
        window.resize(1280, 720)
        window.show()
        yield window, scene
        window.close()


def wait(seconds: float) -> None:
    QTimer.singleShot(round(1000 * seconds), (loop := QEventLoop()).quit)
    loop.exec()


def start() -> Figures:
    """seconds from the start of the process, warm, best of three"""
    runs = []
    for _ in range(3):
        began = time.time()
        stamps = subprocess.check_output([sys.executable, "-c", _STARTING]).split()[:2]
        runs.append([float(stamp) - began for stamp in stamps])
    return dict(zip(("to the window", "to reading"), min(runs)))


def live() -> Figures:
    """ten commands at 720p, with a timer that should tick every 5 ms on the window's thread"""
    with open_window((1280, 720)) as (window, scene):
        window.session.play_camera()
        scene.say("next", after=3)
        wait(5)
        ticks: list[float] = []
        QTimer(window, interval=5, timeout=lambda: ticks.append(time.perf_counter())).start()
        for _ in range(10):
            scene.say("next", after=1)
            wait(3)
        figures: Figures = {
            "longest wait for the window, ms": 1000 * np.diff(ticks).max(),
            "commands read": len(window.session.history.entries) - 1,
        }
        began = time.perf_counter()
        window.close()
        return figures | {"seconds to quit": time.perf_counter() - began}


if __name__ == "__main__":
    run(start, live)
