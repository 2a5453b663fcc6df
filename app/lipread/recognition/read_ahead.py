"""Reads many short files on all cores, ahead of their turn, and hands them over in order.

Only short, sound files are read ahead. A long or faulty one is left for the caller to read in its
turn, so its words, progress and errors come just as they do on one core.
"""

import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import TYPE_CHECKING, Any, NamedTuple

from lipread.errors import SourceError

if TYPE_CHECKING:  # these are slow to import, and the workers should be started first
    from lipread.capture.frame import Frame, Source
    from lipread.recognition.reading import Reading
    from lipread.recognition.recogniser import Recogniser
    from lipread.tracking.advice import Advice

FILES_PER_PROCESS = 20  # starting a process takes about as long as reading this many
LONGEST_SECONDS = 15.0  # a judgement: nobody misses a progress bar on a file this short
_QUEUE_LENGTH = 3  # files; enough to keep a worker busy while this process reads one itself
_POLL_SECONDS = 0.2  # on Windows, Ctrl+C does not end a wait that has no time limit


class Transcript(NamedTuple):
    """What one file held. It carries no pictures, so a worker can send it without waiting."""

    lines: list[str]
    why_nothing: str
    advice: Advice | None


@dataclass(frozen=True)
class FileJob:
    """How each file is read. It is pickled for the workers."""

    make_recogniser: Callable[[], Recogniser]
    describe: Callable[[Reading, str], str]
    """The line for a reading, given the file's path."""
    one: bool
    """Whether each file holds one utterance."""
    fps: float

    def readings(self, recogniser: Recogniser, source: Source) -> Generator[Reading]:
        if self.one:
            yield from filter(None, [recogniser.read_one(source)])
        else:
            yield from recogniser.read(source)

    def transcribe(self, recogniser: Recogniser, path: str) -> Transcript | None:
        """None if the file is long or faulty."""
        from lipread.capture.sources import open_source

        source = _ShortOnly(open_source(path, self.fps))
        try:
            lines = [self.describe(reading, path) for reading in self.readings(recogniser, source)]
        except SourceError:
            return None
        return Transcript(lines, recogniser.detector.why_nothing, recogniser.detector.advice)


def count_workers(paths: Sequence[str]) -> int:
    """How many processes are worth starting beside this one."""
    worthwhile = len(paths) // FILES_PER_PROCESS
    if worthwhile < 2 or getattr(sys, "frozen", False):  # a frozen app has no Python to start
        return 0
    from joblib import cpu_count

    from lipread.capture.sources import open_source

    return 0 if any(open_source(path).live for path in paths) else min(cpu_count(), worthwhile) - 1


class ParallelFileReader:
    """Make it on the main thread before the recogniser, so that all processes load at once."""

    def __init__(self, job: FileJob, paths: Sequence[str], workers: int) -> None:
        self._job, self._paths = job, paths
        self._unclaimed = deque(enumerate(paths))
        self._finished: dict[int, Transcript | None] = {}
        self._workers = [_Worker(job) for _ in range(workers)]

    def transcripts(self, recogniser: Recogniser) -> Generator[Transcript | None]:
        """One for each path, in order. None stands for a file that the caller must read."""
        for turn in range(len(self._paths)):
            while turn not in self._finished:
                self._advance(recogniser)
            yield self._finished.pop(turn)

    def close(self) -> None:
        while self._workers:
            self._workers.pop().stop()

    def _advance(self, recogniser: Recogniser) -> None:
        """Read the next file that no worker has, or wait for the workers if there is none."""
        if self._unclaimed:
            turn, path = self._unclaimed.popleft()
            self._finished[turn] = self._job.transcribe(recogniser, path) if self._workers else None
        else:
            wait([worker.connection for worker in self._workers], _POLL_SECONDS)
        for worker in list(self._workers):
            try:
                worker.exchange(self._finished, self._unclaimed)
            except EOFError, OSError:  # it has died, so its files are left to the caller
                self._finished |= dict.fromkeys(worker.turns)
                self._workers.remove(worker)
                worker.stop()


class _Worker:
    """A process on a plain pipe. Unlike a pool's, it ends in silence however its parent ends."""

    def __init__(self, job: FileJob) -> None:
        self.turns: deque[int] = deque()
        self._has_loaded = False
        context = multiprocessing.get_context("spawn")  # a fork would break native threads
        self.connection, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(job, far_end), daemon=True)
        # Ctrl+C goes to the whole process group. The worker inherits this, and so never sees it.
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, usual)
        far_end.close()

    def exchange(
        self, finished: dict[int, Transcript | None], unclaimed: deque[tuple[int, str]]
    ) -> None:
        """Collect what it has read, and give it more. It gets nothing until it has loaded."""
        while self.connection.poll():
            message = self.connection.recv()
            if self._has_loaded:
                finished[self.turns.popleft()] = message
            self._has_loaded = True
        while self._has_loaded and unclaimed and len(self.turns) < _QUEUE_LENGTH:
            turn, path = unclaimed.popleft()
            self.turns.append(turn)
            self.connection.send(path)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()


def _serve(job: FileJob, connection: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows it is not inherited
    # Either the parent has gone, or it will meet the same fault itself, and report it.
    with suppress(Exception):
        recogniser = job.make_recogniser()
        connection.send("loaded")
        while True:
            connection.send(job.transcribe(recogniser, connection.recv()))


class _ShortOnly:
    """A source that fails as soon as it proves to be long."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.name, self.live, self.duration = source.name, source.live, source.duration

    def frames(self) -> Generator[Frame]:
        with closing(self._source.frames()) as frames:
            for frame in frames:
                if max(self._source.duration or 0, frame.time) > LONGEST_SECONDS:
                    raise SourceError(f"{self.name}: too long to read ahead")
                yield frame
