"""A day at a stand, as fast as it will go: the real event screen, threads and recogniser.

Visitors come, play both acts and go, and the camera changes its rate, stalls, goes black and is
unplugged.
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
from lipread.event.verdict import OWN_WORD
from lipread.gui.window import Window
from lipread.tracking.status import State
from lipread.vocabulary import COMMANDS
from tests.devices import Scene

_CARDS = ("hello", "next", "stop", "good bye")
_OWN_WORD = "web"
_SCENES = ("nobody", "visitor", "black", "stall", "unplugged")


class SimulatedDay:
    """A camera with a clock of its own. It waits for the recogniser, so no frame goes unseen."""

    name, live, duration = "camera:day", True, None

    def __init__(self, window: Window, visit_seconds: float) -> None:
        self.clock, self._window, self._visit_seconds = 0.0, window, visit_seconds
        self._rng, self._scene = np.random.default_rng(0), Scene()
        self._deck: list[str] = []
        self._seen = threading.Event()
        self._is_asked_for_own_word = False
        window.bridge.tracked.connect(self._note_tracked)

    def _note_tracked(self) -> None:
        if game := getattr(self._window.view, "game", None):
            self._is_asked_for_own_word = game.stage is Stage.TEACHING or OWN_WORD in game.cards
            game.confirm(is_right=True)
        self._seen.set()

    def _next_word(self) -> str:
        return _OWN_WORD if self._is_asked_for_own_word else self._rng.choice(_CARDS)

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
        interval = 0.13 if scene.occupied else 0.4  # by which a frame must have been tracked
        while self.clock < end:
            self.clock += step
            if self.clock > due:
                scene.command, scene.began, due = self._next_word(), self.clock, due + 4
            yield Frame(self.clock, scene.picture(self.clock, (426, 320)))
            if self.clock - tracked > interval:
                tracked = self.clock
                self._seen.wait(0.2)
                self._seen.clear()


def soak(window: Window, hours: float, visit_seconds: float) -> Figures:
    """`visit_seconds` is the usual length of a visit."""
    day, process, seen = SimulatedDay(window, visit_seconds), psutil.Process(), Counter()
    window.bridge.status.connect(lambda status: seen.update([status.state]))
    window.bridge.reading.connect(lambda reading: seen.update(["words"] * reading.final))
    window.session.change_settings(event_ignored=tuple(set(COMMANDS) - set(_CARDS)))
    window.session.play(day)
    window.start_event()
    game, finishes = window.view.game, {}
    window.view.showNormal()
    window.view.resize(320, 180)  # painting would take most of the time, and is not on trial

    def note_finish() -> None:
        if game.stage is Stage.FINISH:
            finishes[game.turn] = game.visit.reader is not None

    window.bridge.tracked.connect(note_finish)
    samples, began = [], time.perf_counter()
    for part in (0.5, 1):
        while day.clock < 3600 * hours * part and not seen[State.FAILED]:
            wait(0.1)
        samples.append((process.memory_info().rss >> 20, process.num_threads(), process.num_fds()))
    window.view.close()
    return {
        "times real time": round(day.clock / (time.perf_counter() - began)),
        "words": seen["words"],
        "games played": window.session.settings.event_tally.games,
        "games finished": len(finishes),
        "of those, with a word taught": sum(finishes.values()),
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
