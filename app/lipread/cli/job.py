"""The command line as the window runs it: `python -m lipread.cli.job COMMAND...`

Windows has no signal that asks a program without a window to stop. So the window names a folder,
and removes it to cancel. Closing standard input would not do: on Windows, a thread that waits on
it can hang the loading of libraries.
"""

import _thread
import os
import signal
import threading
import time
from pathlib import Path

from lipread import cli

_POLL_SECONDS = 0.1  # between checks that the folder is still there


def main() -> None:
    if folder := os.environ.pop("LIPREAD_RUN_WHILE", ""):
        threading.Thread(target=_stop_once_gone, args=[Path(folder)], daemon=True).start()
    cli.main()


def _stop_once_gone(folder: Path) -> None:
    while folder.exists() or not callable(signal.getsignal(signal.SIGTERM)):
        time.sleep(_POLL_SECONDS)
    _thread.interrupt_main(signal.SIGTERM)  # `cli.main` unwinds on it, as for Ctrl+C


if __name__ == "__main__":
    main()
