"""Brings the pipeline's events to Qt's thread, as signals."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QObject, Qt, Signal

from lipread.capture.frame import Frame, Source
from lipread.errors import LipreadError
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading
from lipread.session.pipeline import Event, Pipeline
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.status import Status


class PipelineBridge(QObject):
    """Every signal is emitted on Qt's thread, and none for a source that has been replaced."""

    frame = Signal(Frame)
    tracked = Signal(TrackedFrame)
    reading = Signal(Reading)
    status = Signal(Status)
    reader_changed = Signal(Reader)
    fault = Signal(str)

    _arrived = Signal(object, object)
    _built = Signal(object)

    def __init__(self, tracker: str = "mediapipe", parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.pipeline: Pipeline | None = None
        self.reader: Reader | None = None
        self.tap: Callable[[Event], None] | None = None
        """Sees every event, each frame too, on the pipeline's own threads."""
        self._tracker = tracker
        self._builder = ThreadPoolExecutor(1, "lipread")
        # A camera's driver can take seconds to let go, and must have before it is opened again.
        self._switcher = ThreadPoolExecutor(1, "lipread")
        self._frame_waiting = threading.Event()
        self._arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._built.connect(self._adopt, Qt.ConnectionType.QueuedConnection)

    @property
    def source(self) -> Source | None:
        return self.pipeline.source if self.pipeline else None

    def play(self, source: Source) -> None:
        """Switch to it, unless it is playing already."""
        if source is self.source:
            return
        self.stop()
        self._frame_waiting.clear()
        pipeline = self.pipeline = Pipeline(
            source, self.reader, lambda event: self._post(pipeline, event), self._tracker
        )
        self._switcher.submit(self._start, pipeline)

    def stop(self) -> None:
        """No event follows. The source is freed soon after."""
        if self.pipeline:
            self._switcher.submit(self.pipeline.stop)
        self.pipeline = None

    def close(self) -> None:
        self.stop()
        self._switcher.shutdown()
        self._builder.shutdown(cancel_futures=True)

    def hold(self, held: bool) -> None:
        if self.pipeline:
            self.pipeline.held = held

    def allow_pause(self, seconds: float) -> None:
        if self.pipeline:
            self.pipeline.least_pause = seconds

    def build_reader(self, build: Callable[[], Reader]) -> None:
        """Swap in a new reader, made off Qt's thread: loading a model must not freeze the video."""

        def work() -> None:
            try:
                self._built.emit(build())
            except LipreadError as error:
                self.fault.emit(str(error))
            except Exception as error:
                logging.getLogger(__name__).exception("The reader could not be made")
                self.fault.emit(f"Fault: {error!r}")

        self._builder.submit(work)

    def _start(self, pipeline: Pipeline) -> None:
        if pipeline is self.pipeline:
            pipeline.start()

    def _adopt(self, reader: Reader) -> None:
        self.reader = reader
        if self.pipeline:
            self.pipeline.reader = reader
        self.reader_changed.emit(reader)

    def _post(self, origin: Pipeline, event: Event) -> None:
        if origin is not self.pipeline:
            return
        if tap := self.tap:
            tap(event)
        if isinstance(event, Frame):
            # One frame in flight: a busy window skips pictures and never piles them up.
            if self._frame_waiting.is_set():
                return
            self._frame_waiting.set()
        self._arrived.emit(origin, event)

    def _deliver(self, origin: Pipeline, event: Event) -> None:
        if origin is not self.pipeline:
            return
        match event:
            case Frame():
                self._frame_waiting.clear()
                self.frame.emit(event)
            case TrackedFrame():
                self.tracked.emit(event)
            case Reading():
                self.reading.emit(event)
            case Status():
                self.status.emit(event)
