"""Films the real window while it reads the synthetic speaker, for the README.

Run `python docs/make_animation.py`. It needs no display, and leaves your settings alone.
"""

import os
import sys
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtWidgets import QApplication

from lipread.capture.synthetic import SyntheticSpeaker
from lipread.gui.launch import forget_opencvs_qt
from lipread.gui.window import Window
from lipread.session.settings import Settings
from lipread.tracking.status import State, Status
from lipread.tracking.utterance import RATE

TARGET = Path(__file__).with_name("window.webp")
SCRIPT = "hello", "next", "how are you", "good bye"
WINDOW_SIZE = 1100, 640
PICTURE_SIZE = 726, 480  # close to the shape of the video in that window
QUALITY = 93
MOST_BYTES = 1_000_000


def film() -> list[Image.Image]:
    """One picture for each tracked frame, so that a slow computer makes the same film."""
    application = QApplication(["lipread", "-platform", "offscreen"])
    window, pictures = Window(Settings(appearance="dark")), []

    def take_picture() -> None:
        image = window.grab().toImage()
        size = image.width(), image.height()
        pictures.append(Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "BGRX"))

    def stop_at_the_end(status: Status) -> None:
        if status.state in (State.ENDED, State.FAILED):
            application.exit()

    speaker = SyntheticSpeaker(SCRIPT, RATE, PICTURE_SIZE, rest=1.5)
    window.bridge.reader_changed.connect(lambda: window.session.play(speaker))
    window.bridge.tracked.connect(take_picture)
    window.bridge.status.connect(stop_at_the_end)
    window.resize(*WINDOW_SIZE)
    window.show()
    application.exec()
    print("Read:", ", ".join(entry.text for entry in window.session.history.entries))
    window.close()
    return pictures


def main() -> None:
    forget_opencvs_qt()
    with tempfile.TemporaryDirectory() as home:
        os.environ["LIPREAD_HOME"] = home
        first, *rest = film()
    first.save(TARGET, append_images=rest, duration=1000 // RATE, quality=QUALITY, kmax=0)
    size = TARGET.stat().st_size
    print(f"{TARGET}: {1 + len(rest)} pictures, {size:,} bytes")
    if size > MOST_BYTES:
        sys.exit("That is too large for the README.")


if __name__ == "__main__":
    main()
