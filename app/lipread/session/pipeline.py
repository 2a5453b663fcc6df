"""Carries the recogniser's stages on three threads.

    capture thread -> frames -> landmark worker -> utterances -> inference worker

A live source drops its oldest frames when the landmark worker falls behind. A file drops none,
and nothing ever drops an utterance.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from queue import Empty, Full, Queue

from lipread.capture.frame import Frame, Seekable, Source
from lipread.errors import LipreadError, SourceError
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading
from lipread.recognition.stages import detect_all
from lipread.session.pacing import Pacing
from lipread.tracking.detector import TrackedFrame, UtteranceDetector
from lipread.tracking.gate import Segment
from lipread.tracking.status import State, Status
from lipread.tracking.trackers import make_tracker

_RETRY_INTERVAL = 1.0  # seconds between attempts to open a lost camera
_STOP_CHECK_INTERVAL = 0.1  # seconds that a waiting thread lets pass before it checks for a stop
_READY_CHECK_INTERVAL = 0.01  # seconds between looks at whether the tracker or reader has loaded
_STOP_TIMEOUT = 0.8  # seconds, so that quitting takes under one
_QUEUED_FRAMES = 4  # about 0.13 s at 30 fps: the most that a camera's frame may lag
_QUEUED_SEGMENTS = 32  # far more than can be said while a model loads


type Event = Frame | TrackedFrame | Reading | Status


class _Stopped(Exception):
    """Unwinds a thread once the pipeline has been stopped."""


class Pipeline:
    """Runs one source, once. Files and the synthetic speaker play at their own speed."""

    def __init__(
        self,
        source: Source,
        reader: Reader | None,
        listener: Callable[[Event], None],
        tracker: str = "mediapipe",
        start: float = 0.0,
        capture: Callable[[Frame], None] = lambda _: None,
    ) -> None:
        """`listener` and `capture` are called on the pipeline's threads, and must be quick.

        `capture` gets every frame, and `listener` only those that are worth showing.
        A recording is played from `start` seconds on.
        """
        self.source, self._start = source, start
        self.paused = False
        """Set it to hold a recording at its present frame. A camera cannot be held."""
        self.reader = reader
        """May be replaced at any time. Utterances wait while there is none."""
        self.held = False
        """Set it while the user marks an utterance by hand."""
        self.least_pause = 0.0
        """Raise it to catch a phrase that the reader does not know yet."""
        self.pacing = Pacing()
        self.dropped = 0
        """Frames that came while the landmark worker was too far behind."""
        self._end = Status(State.ENDED)
        self._listener, self._tracker = listener, tracker
        self._note_captured = capture
        self._detector: UtteranceDetector | None = None
        self._being_tracked: Frame | None = None
        self._frames: Queue[Frame | Status] = Queue(_QUEUED_FRAMES)
        self._segments: Queue[Segment | Status] = Queue(_QUEUED_SEGMENTS)
        self._stop, self._tracking = threading.Event(), threading.Event()
        self._threads = [
            # A camera's driver can block for seconds and must not delay quitting. The workers are
            # waited for, because Python aborts if it ends while one is inside a network's C++.
            threading.Thread(
                target=self._run_reporting_faults,
                args=[work],
                name="lipread",
                daemon=is_daemon,
            )
            for work, is_daemon in (
                (self._capture, True),
                (self._detect, False),
                (self._read, False),
            )
        ]

    def start(self) -> None:
        self._listener(Status(State.OPENING))
        for thread in self._threads:
            thread.start()

    def stop(self, timeout: float = _STOP_TIMEOUT) -> None:
        """Stop and free the source. No event follows."""
        self._stop.set()
        deadline = time.monotonic() + timeout
        for thread in self._threads:
            if thread.is_alive():
                thread.join(max(deadline - time.monotonic(), 0))

    def _capture(self) -> None:
        while True:
            try:
                self._play()
                end = Status(State.ENDED)
            except SourceError as error:
                end = Status(State.FAILED, str(error))
            if not self.source.live or end.state is State.ENDED:
                return self._put(self._frames, end)
            # The window shows which camera it is, so its name on the command line is left out.
            cause = end.detail.removeprefix(f"{self.source.name}: ").removeprefix("camera: ")
            self._emit(Status(State.LOST, cause))
            self._sleep(_RETRY_INTERVAL)

    def _play(self) -> None:
        began, source = None, self.source
        opened = (
            source.frames_from(self._start) if isinstance(source, Seekable) else source.frames()
        )
        with closing(opened) as frames:
            for frame in frames:
                if not source.live and frame.time < self._start:
                    self._sleep(0)
                    continue
                if began is None:
                    self._emit(Status(State.RUNNING))
                    self._emit(frame)
                    while not (self.source.live or self._tracking.is_set()):
                        self._sleep(_READY_CHECK_INTERVAL)
                    began = time.perf_counter() - frame.time
                if not source.live:
                    while self.paused:
                        self._sleep(_STOP_CHECK_INTERVAL)
                        began = time.perf_counter() - frame.time
                    self._sleep(began + frame.time - time.perf_counter())
                self._hand_on(frame)

    def _hand_on(self, frame: Frame) -> None:
        self._sleep(0)
        self._note_captured(frame)
        if self.source.live:
            is_due = self._detector is None or self._detector.is_due(frame.time)
            if is_tracked := is_due and self.pacing.should_track(frame.time):
                self._put_dropping_oldest(frame)
            if self.pacing.should_show(frame.time, is_tracked):
                self._emit(frame)
        else:
            self._put(self._frames, frame)
            self._emit(frame)

    def _detect(self) -> None:
        detector = self._detector = UtteranceDetector(make_tracker(self._tracker))
        for event in detect_all(detector, self._frames_for(detector), self.source.live):
            self._pass_on(event)
        end = self._end
        if end.state is State.ENDED:
            end = Status(State.ENDED, detector.why_nothing, detector.advice)
        self._put(self._segments, end)

    def _frames_for(self, detector: UtteranceDetector) -> Iterator[Frame]:
        """The captured frames. Before each, the detector is given the user's latest choices."""
        held = False
        self._tracking.set()
        while isinstance(item := self._get(self._frames), Frame):
            if self.reader:
                detector.gate.pause = max(self.reader.pause, self.least_pause)
            if held != self.held:
                held = not held
                if held:
                    detector.press()
                else:
                    self._pass_on(detector.release())
            self._being_tracked = item
            yield item
        self._end = item

    def _pass_on(self, event: TrackedFrame | Segment | None) -> None:
        if isinstance(event, TrackedFrame):
            if self._being_tracked and self.source.live:
                self.pacing.note_tracked(self._being_tracked, event)
            self._emit(event)
        elif event and (event.final or self._segments.empty()):
            self._put(self._segments, event)

    def _read(self) -> None:
        while isinstance(item := self._get(self._segments), Segment):
            while self.reader is None:
                self._sleep(_READY_CHECK_INTERVAL)
            self._emit(self.reader.read_segment(item))
        self._emit(item)

    def _run_reporting_faults(self, work: Callable[[], None]) -> None:
        try:
            work()
        except _Stopped:
            pass
        except Exception as error:
            expected = isinstance(error, LipreadError)
            if not expected:
                logging.getLogger(__name__).exception("A worker failed")
            with suppress(_Stopped):
                self._emit(Status(State.FAILED, str(error) if expected else f"Fault: {error!r}"))
            self._stop.set()

    def _emit(self, event: Event) -> None:
        self._sleep(0)
        self._listener(event)

    def _sleep(self, seconds: float) -> None:
        if seconds > 0:
            self._stop.wait(seconds)
        if self._must_stop():
            raise _Stopped

    def _must_stop(self) -> bool:
        """A program that ends without calling `stop` is not kept alive."""
        return self._stop.is_set() or not threading.main_thread().is_alive()

    def _put_dropping_oldest(self, frame: Frame) -> None:
        if self._frames.full():
            with suppress(Empty):
                self._frames.get_nowait()
                self.dropped += self._tracking.is_set()
        self._frames.put_nowait(frame)

    def _put[T](self, queue: Queue[T], item: T) -> None:
        while not self._must_stop():
            with suppress(Full):
                return queue.put(item, timeout=_STOP_CHECK_INTERVAL)
        raise _Stopped

    def _get[T](self, queue: Queue[T]) -> T:
        while not self._must_stop():
            with suppress(Empty):
                return queue.get(timeout=_STOP_CHECK_INTERVAL)
        raise _Stopped
