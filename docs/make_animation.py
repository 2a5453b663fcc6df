"""Films the real window on the synthetic speaker, for the README, and pictures its Teach page.

Run `python docs/make_animation.py`. It needs no display, and leaves your settings alone.
"""

import os
import sys
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from lipread.capture.synthetic import SyntheticSpeaker
from lipread.gui.launch import forget_opencvs_qt
from lipread.gui.window import Window
from lipread.session.settings import Settings
from lipread.tracking.status import State, Status
from lipread.tracking.utterance import RATE

TARGET = Path(__file__).with_name("window.webp")
TEACH_TARGET = TARGET.with_name("teach.webp")
SETTLING_TIME = 1000  # milliseconds for a page to fill itself
SCRIPT = "hello", "next", "how are you", "good bye"
WINDOW_SIZE = 1100, 640
PICTURE_SIZE = 726, 480  # close to the shape of the video in that window
QUALITY = 93
MOST_BYTES = 1_000_000


def picture_of(window: Window) -> Image.Image:
    image = window.grab().toImage()
    size = image.width(), image.height()
    return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "BGRX")


def picture_teach_page(application: QApplication) -> Image.Image:
    """As a newcomer finds it."""
    window = Window(Settings(appearance="light"))
    window.side_bar.entries["Teach"].click()
    window.bridge.reader_changed.connect(lambda: QTimer.singleShot(SETTLING_TIME, application.exit))
    window.resize(*WINDOW_SIZE)
    window.show()
    application.exec()
    picture = picture_of(window)
    window.close()
    return picture


def film(application: QApplication) -> list[Image.Image]:
    """One picture for each tracked frame, so that a slow computer makes the same film."""
    window, pictures = Window(Settings(appearance="dark")), []

    def stop_at_the_end(status: Status) -> None:
        if status.state in (State.ENDED, State.FAILED):
            application.exit()

    speaker = SyntheticSpeaker(SCRIPT, RATE, PICTURE_SIZE, rest=1.5)
    window.bridge.reader_changed.connect(lambda: window.session.play(speaker))
    window.bridge.tracked.connect(lambda: pictures.append(picture_of(window)))
    window.bridge.status.connect(stop_at_the_end)
    window.resize(*WINDOW_SIZE)
    window.show()
    application.exec()
    print("Read:", ", ".join(entry.text for entry in window.session.history.entries))
    window.close()
    return pictures


def main() -> None:
    forget_opencvs_qt()
    application = QApplication(["lipread", "-platform", "offscreen"])
    with tempfile.TemporaryDirectory() as home:
        os.environ["LIPREAD_HOME"] = home
        picture_teach_page(application).save(TEACH_TARGET, quality=QUALITY)
        first, *rest = film(application)
    first.save(TARGET, append_images=rest, duration=1000 // RATE, quality=QUALITY, kmax=0)
    size = TARGET.stat().st_size
    print(f"{TARGET}: {1 + len(rest)} pictures, {size:,} bytes")
    if size > MOST_BYTES:
        sys.exit("That is too large for the README.")


if __name__ == "__main__":
    main()
