"""A day at a stand, as fast as it will go: the real event screen, threads and recogniser.

Visitors come and go, and the camera changes its rate, stalls, goes black and is unplugged.
"""

import threading
import time
from collections import Counter
from collections.abc import Iterator

import numpy as np
import psutil

from benchmarks.common import Figures, run
from benchmarks.window import open_window, wait
from lipread import Frame
from lipread.errors import SourceError
from lipread.event.game import Stage
from lipread.gui.window import Window
from lipread.tracking.status import State
from tests.devices import Scene

_COMMANDS = ("hello", "next", "stop", "good bye")
_SCENES = ("nobody", "visitor", "black", "stall", "unplugged")


class SimulatedDay:
    """A camera with a clock of its own. It waits for the recogniser, so no frame goes unseen."""

    name, live, duration = "camera:day", True, None

    def __init__(self, window: Window, visit_seconds: float) -> None:
        self.clock, self._window, self._visit_seconds = 0.0, window, visit_seconds
        self._rng, self._scene = np.random.default_rng(0), Scene()
        self._deck: list[str] = []
        self._seen = threading.Event()
        window.bridge.tracked.connect(lambda: self._seen.set())

    def frames(self) -> Iterator[Frame]:
        while True:
            self._deck = self._deck or list(self._rng.permutation(_SCENES))
            kind, seconds = self._deck.pop(), self._visit_seconds * self._rng.uniform(0.5, 1.5)
            if kind in ("stall", "unplugged"):
                self.clock += 3
                if kind == "unplugged":
                    raise SourceError("unplugged")
            else:
                yield from self._film(kind, seconds * {"nobody": 2, "black": 0.2}.get(kind, 1))

    def _film(self, kind: str, seconds: float) -> Iterator[Frame]:
        scene, end, due = self._scene, self.clock + seconds, self.clock + 2
        scene.occupied, scene.light = kind == "visitor", float(kind != "black")
        step, tracked = 1 / self._rng.choice([7.5, 15, 30]), 0.0
        while self.clock < end:
            self.clock += step
            if self.clock > due:
                scene.command, scene.began, due = self._rng.choice(_COMMANDS), self.clock, due + 4
            yield Frame(self.clock, scene.picture(self.clock, (426, 320)))
            if self.clock - tracked > 0.13:
                tracked = self.clock
                self._seen.wait(0.2)
                self._seen.clear()


def soak(window: Window, hours: float, visit_seconds: float) -> Figures:
    """`visit_seconds` is the usual length of a visit."""
    day, process, seen = SimulatedDay(window, visit_seconds), psutil.Process(), Counter()
    window.bridge.status.connect(lambda status: seen.update([status.state]))
    window.bridge.reading.connect(lambda reading: seen.update(["words"] * reading.final))
    window.session.play(day)
    window.start_event()
    window.view.showNormal()
    window.view.resize(320, 180)  # painting would take most of the time, and is not on trial
    window.bridge.tracked.connect(lambda: window.view and seen.update([window.view.game.stage]))
    samples, began = [], time.perf_counter()
    for part in (0.5, 1):
        while day.clock < 3600 * hours * part and not seen[State.FAILED]:
            wait(0.1)
        samples.append((process.memory_info().rss >> 20, process.num_threads(), process.num_fds()))
    window.view.close()
    return {
        "times real time": round(day.clock / (time.perf_counter() - began)),
        "words": seen["words"],
        "games played": seen[Stage.VERDICT] > 0,
        "camera losses": seen[State.LOST],
        "failures": seen[State.FAILED],
        **dict(zip(("MB", "threads", "files"), zip(*samples))),
    }


def eight_hours() -> Figures:
    """memory, threads and open files are given at half time and at the end"""
    with open_window((640, 480)) as (window, _):
        return soak(window, hours=8, visit_seconds=90)


if __name__ == "__main__":
    run(eight_hours)
