"""Pictures the real window for the manual, as the synthetic speaker takes a user's first steps.

Run `xvfb-run -s "-screen 0 1920x1080x24" python -m docs.make_screenshots`. It uses the tests' fake
camera, and leaves your settings alone.
"""

import os
import tempfile
import time
from collections.abc import Callable

import cv2
import cv2_enumerate_cameras
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from docs.window_pictures import FOLDER, VIDEO_SIZE, WINDOW_SIZE, picture_of
from lipread.capture.synthetic import load_synthetic_face
from lipread.gui.launch import forget_opencvs_qt
from lipread.gui.window import Window
from lipread.recognition.reading import Reading
from lipread.session.settings import Settings
from tests.devices import Scene
from tests.driving import PATIENCE, click

QUALITY = 80
POLLING_INTERVAL, SETTLING_TIME = 50, 500  # milliseconds
REST = 1.0  # seconds before each command
SLOW_PACE = 0.4  # of the usual, at which some commands are no longer accepted
SLOW_COMMANDS = "stop", "good bye", "choose", "begin"


class PacedScene(Scene):
    """The synthetic speaker, who can be asked to speak slowly."""

    pace = 1.0

    def picture(self, now: float, size: tuple[int, int]):
        if self.pace != 1:
            now = self.began + self.pace * (now - self.began)
        return super().picture(now, size)


def wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE / 1000
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("The window did not get to the next step.")
        wait(POLLING_INTERVAL)


class FirstSteps:
    def __init__(self, window: Window, scene: PacedScene) -> None:
        self.window, self.session, self.scene = window, window.session, scene
        self._readings: list[Reading] = []
        window.bridge.reading.connect(self._readings.append)

    def follow_the_guide(self) -> None:
        self.window.start()
        guide = self.session.mode
        click(self.window, "Continue")
        wait_until(lambda: self.session.reader and all(check.passed for check in guide.checks))
        self._save("camera-guide")
        click(self.window, "Continue")
        self._mouth("hello")
        self._save("first-word")
        click(self.window, "Continue")

    def teach(self) -> None:
        click(self.window, "Teach it your lips")
        enrolment = self.session.mode.enrolment
        self._mouth(enrolment.label)
        wait_until(lambda: enrolment.takes)
        self._save("teaching")
        while enrolment.label:
            self._mouth(enrolment.label)
            wait(SETTLING_TIME)
        click(self.window, "Done")

    def read(self) -> None:
        self._mouth("hello")
        self._mouth("next")
        self._save("reading")

    def speak_slowly(self) -> None:
        """Until a command is not accepted, and so invites a correction."""
        self.scene.pace = SLOW_PACE
        for command in SLOW_COMMANDS:
            if not self._mouth(command).accepted:
                self._save("correcting")
                return
        raise RuntimeError("Every command was accepted. Try a slower pace.")

    def open_teach_page(self) -> None:
        click(self.window.side_bar, "Teach")
        self._save("teach-page")

    def _mouth(self, command: str) -> Reading:
        self._readings.clear()
        self.scene.say(command, after=REST)
        wait(round(1000 * (REST + load_synthetic_face().seconds_to_say(command) / self.scene.pace)))
        wait_until(lambda: self._readings and self._readings[-1].final)
        return self._readings[-1]

    def _save(self, name: str) -> None:
        wait(SETTLING_TIME)
        picture_of(self.window).save(FOLDER / f"{name}.webp", quality=QUALITY)


def main() -> None:
    scene = PacedScene(VIDEO_SIZE)
    scene.cameras = {"webcam": "Webcam"}
    cv2.VideoCapture = scene.open_camera
    cv2_enumerate_cameras.cameras_generator = scene.list_cameras
    forget_opencvs_qt()
    _application = QApplication(["lipread"])
    with tempfile.TemporaryDirectory() as home:
        os.environ["LIPREAD_HOME"] = home
        window = Window(Settings(appearance="light"))
        window.resize(*WINDOW_SIZE)
        window.show()
        steps = FirstSteps(window, scene)
        try:
            steps.follow_the_guide()
            steps.teach()
            steps.read()
            steps.speak_slowly()
            steps.open_teach_page()
        finally:
            window.close()


if __name__ == "__main__":
    main()
