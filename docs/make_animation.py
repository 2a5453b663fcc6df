"""Films the real window on the synthetic speaker, for the README.

Run `python -m docs.make_animation`. It needs no display, and leaves your settings alone.
"""

import os
import sys
import tempfile

from PIL import Image
from PySide6.QtWidgets import QApplication

from docs.window_pictures import FOLDER, VIDEO_SIZE, WINDOW_SIZE, picture_of
from lipread.capture.synthetic import SyntheticSpeaker
from lipread.gui.launch import forget_opencvs_qt
from lipread.gui.window import Window
from lipread.session.settings import Settings
from lipread.tracking.status import State, Status
from lipread.tracking.utterance import RATE

TARGET = FOLDER / "window.webp"
SCRIPT = "hello", "next", "how are you", "good bye"
QUALITY = 93
MOST_BYTES = 1_000_000


def film(application: QApplication) -> list[Image.Image]:
    """One picture for each tracked frame, so that a slow computer makes the same film."""
    window, pictures = Window(Settings(appearance="dark")), []

    def stop_at_the_end(status: Status) -> None:
        if status.state in (State.ENDED, State.FAILED):
            application.exit()

    speaker = SyntheticSpeaker(SCRIPT, RATE, VIDEO_SIZE, rest=1.5)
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
        first, *rest = film(application)
    first.save(TARGET, append_images=rest, duration=1000 // RATE, quality=QUALITY, kmax=0)
    size = TARGET.stat().st_size
    print(f"{TARGET}: {1 + len(rest)} pictures, {size:,} bytes")
    if size > MOST_BYTES:
        sys.exit("That is too large for the README.")


if __name__ == "__main__":
    main()
