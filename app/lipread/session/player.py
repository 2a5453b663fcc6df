"""Plays one source at a time, and brings its pipeline's events to the session's thread."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from lipread.capture.frame import Frame, Source
from lipread.recognition.reader import Reader
from lipread.session.pipeline import Event, Pipeline
from lipread.session.workers import Post


class Player:
    """No event is delivered from a source that has been replaced."""

    def __init__(
        self,
        tracker: str,
        post: Post,
        deliver: Callable[[Event], None],
        capture: Callable[[Frame], None],
    ) -> None:
        """`deliver` runs on the session's thread. `capture` gets every frame, on the capture's."""
        self.pipeline: Pipeline | None = None
        self._tracker, self._post, self._deliver, self._capture = tracker, post, deliver, capture
        # A camera's driver can take seconds to let go, and must have before it is opened again.
        self._switcher = ThreadPoolExecutor(1, "lipread")
        self._frame_waiting = threading.Event()
        self._is_closed = False

    def play(
        self, source: Source, reader: Reader | None, start: float = 0.0, paused: bool = False
    ) -> None:
        """`start`, in seconds, and `paused` are for recordings."""
        self.stop()
        if self._is_closed:
            return
        self._frame_waiting.clear()

        def send(event: Event) -> None:
            self._send(pipeline, event)

        def capture(frame: Frame) -> None:
            if pipeline is self.pipeline:
                self._capture(frame)

        pipeline = self.pipeline = Pipeline(source, reader, send, self._tracker, start, capture)
        pipeline.paused = paused
        self._switcher.submit(self._start, pipeline)

    def stop(self) -> None:
        """No event follows. The source is freed soon after."""
        if self.pipeline:
            self._switcher.submit(self.pipeline.stop)
        self.pipeline = None

    def close(self) -> None:
        """Waits for the source to be freed, but no longer than `Pipeline.stop` allows."""
        self.stop()
        self._is_closed = True
        self._switcher.shutdown()

    def _start(self, pipeline: Pipeline) -> None:
        if pipeline is self.pipeline:
            pipeline.start()

    def _send(self, origin: Pipeline, event: Event) -> None:
        """Runs on the pipeline's threads."""
        if origin is not self.pipeline:
            return
        if isinstance(event, Frame):
            # One frame in flight: a busy window skips pictures and never piles them up.
            if self._frame_waiting.is_set():
                return
            self._frame_waiting.set()
        self._post(lambda: self._receive(origin, event))

    def _receive(self, origin: Pipeline, event: Event) -> None:
        if origin is self.pipeline:
            if isinstance(event, Frame):
                self._frame_waiting.clear()
            self._deliver(event)
