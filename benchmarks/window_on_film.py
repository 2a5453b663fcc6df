"""The `lipread` program, reading a fake MJPG camera until it is told to end.

Arguments: the film, and then `minimised` if wanted. Each second it prints the clock, the frames
painted and the utterances read so far, and whether the window is on the screen.
"""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

from lipread.cli import main
from lipread.cli import window as commands

if TYPE_CHECKING:
    from lipread.gui.window import Window


def read_film(window: Window, film: Path, minimised: bool) -> None:
    # Imported once `main` has set the process up, as the program's own modules are.
    import cv2
    from PySide6.QtCore import QTimer

    from benchmarks.peers.mjpg_camera import MjpgCapture

    def report() -> None:
        views = window.page.video, window.actions_bar.mini.video
        painted = sum(view.frames_painted for view in views)
        is_exposed = window.windowHandle().isExposed()
        print(time.time(), painted, len(window.session.history.entries), +is_exposed, flush=True)

    cv2.VideoCapture = lambda *_: MjpgCapture(film)
    window.session.play_camera()
    if minimised:
        window.session.reading_mode.switch_actions(True)
        QTimer.singleShot(1000, window.showMinimized)
    QTimer(window, interval=1000, timeout=report).start()


if __name__ == "__main__":
    film, minimised, open_window = Path(sys.argv[1]), "minimised" in sys.argv, commands.open_window
    commands.open_window = lambda _: open_window(lambda window: read_film(window, film, minimised))
    sys.argv[1:] = ["demo"]
    main()
