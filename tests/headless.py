"""Runs a real session with no Qt: the test's own thread does what the window's would."""

import time
from queue import SimpleQueue

from lipread.session.session import Session

PATIENCE = 60  # seconds; only a failing test waits this long


class Headless:
    def __init__(self, settings):
        self.announced = {}
        """The latest value of each topic."""
        self._posted = SimpleQueue()
        self.session = Session(settings, self._posted.put, self.announced.__setitem__)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            self._posted.get(timeout=PATIENCE)()
