"""How long the window keeps its user waiting, with a usual amount stored and ten times as much.

Every figure is the longest time, in seconds, for which the window did not answer during an action
and the second after it. The fake camera runs meanwhile. It needs a display.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QTimer

from benchmarks.common import run
from benchmarks.sizes import Timings, at_sizes, many_lessons, many_phrases
from benchmarks.window import open_window, wait
from lipread import Profiles
from lipread.gui.window import Window
from lipread.recognition.typed import MOST_TYPED
from lipread.session.commands import add_typed, remove_command, rename_command
from tests.devices import FakeSound
from tests.driving import click


def longest_wait(action: Callable[[], object], until: Callable[[], object] = lambda: True) -> float:
    ticks = [time.perf_counter()]
    timer = QTimer(interval=5, timeout=lambda: ticks.append(time.perf_counter()))
    timer.start()
    action()
    while not until():
        wait(0.05)
    wait(1)
    timer.stop()
    return np.diff(ticks).max()


@contextmanager
def _reading_window() -> Iterator[Window]:
    sys.modules["sounddevice"] = FakeSound()
    with open_window((1280, 720)) as (window, _):
        window.session.play_camera()
        longest_wait(window.repaint, until=lambda: window.session.reader)
        yield window


def _visit_pages(window: Window) -> Timings:
    for page in ("Speak", "Event", "Record", "Settings", "Teach"):
        window.show_reading_page()
        wait(0.5)
        yield f"opening {page}", longest_wait(partial(click, window.side_bar, page))


@at_sizes(60, 600)
def lessons(count: int, folder: Path) -> Timings:
    """lessons, three for each command"""
    with _reading_window() as window:
        session, profile = window.session, Profiles().create_like("own", many_lessons(count, 3))
        choose = partial(session.use_profile, profile.name)
        yield "choosing the profile", longest_wait(choose, lambda: "c0" in session.reader.labels)
        yield from _visit_pages(window)
        yield "renaming a command", longest_wait(partial(rename_command, session, "c0", "first"))
        yield "removing a command", longest_wait(partial(remove_command, session, "c1"))
        exported = folder / "own.lipread"
        yield "exporting", longest_wait(partial(profile.export, exported))
        yield "importing", longest_wait(partial(session.import_profile, exported))


@at_sizes(20, MOST_TYPED)
def typed(count: int, folder: Path) -> Timings:
    """typed commands of four words"""
    with _reading_window() as window:
        session, phrases = window.session, many_phrases(count)
        add = partial(add_typed, session, phrases)
        yield "adding them", longest_wait(add, lambda: session.reader.typed)
        yield from _visit_pages(window)
        yield "removing one", longest_wait(partial(remove_command, session, phrases[0]))


if __name__ == "__main__":
    run(lessons, typed)
