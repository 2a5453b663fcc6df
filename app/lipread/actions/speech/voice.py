"""Speaks without blocking its caller, through a process for each thing that is said."""

import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import msgspec

from lipread.actions.speech.messages import (
    NO_VOICE,
    PROCESS_ARGUMENTS,
    Request,
    VoiceChoice,
    VoiceReport,
)
from lipread.labels import tidy

LONGEST_SPEECH = 45.0
"""Seconds after which a voice is taken to hang: the longest phrase, slowly, on a busy computer."""

_FAILED = "The voice stopped working. Try again, or choose another voice."


class Voice:
    """Says things in the order asked. No method but `wait` waits for sound. Close it after use."""

    def __init__(self, reported: Callable[[VoiceReport], None] = lambda report: None) -> None:
        """`reported` is called on another thread, after a first check and after each request."""
        self.report = VoiceReport()
        """The latest one."""
        self._reported = reported
        self._thread = ThreadPoolExecutor(1, "lipread voice")
        self._lock = threading.Lock()
        self._stops = 0  # a request that was made before the latest stop is dropped
        self._is_closed = False
        self._speaking: subprocess.Popen[bytes] | None = None
        self._ready: subprocess.Popen[bytes] | None = None  # started early, to speak at once
        self._last: Future[None] = self._thread.submit(self._carry_out, Request(), 0)

    def say(self, text: str, choice: VoiceChoice) -> None:
        self._ask(Request(tidy(text), choice))

    def chime(self) -> None:
        self._ask(Request(is_chime=True))

    def stop(self) -> None:
        """Fall silent, and drop whatever is waiting to be said."""
        with self._lock:
            self._stops += 1
            if self._speaking:
                self._speaking.kill()

    def wait(self) -> VoiceReport:
        """Block until everything has been said."""
        self._last.result()
        return self.report

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self.stop()
            self._thread.submit(self._end_ready_process)
            self._thread.shutdown(wait=False)

    def _ask(self, request: Request) -> None:
        self._last = self._thread.submit(self._carry_out, request, self._stops)

    def _carry_out(self, request: Request, stops: int) -> None:
        """Runs on the voice's thread. `stops` is their count when the request was made."""
        try:
            report = self._exchange(request, stops)
            if not self._is_closed:
                self._ready = self._ready or _start_process()
        except OSError as error:
            report = replace(self.report, fault=f"The voice cannot start: {error.strerror}.")
        if report and not self._is_closed:
            self.report = report
            self._reported(report)

    def _exchange(self, request: Request, stops: int) -> VoiceReport | None:
        """Have a process carry out the request. Returns nothing if it was stopped."""
        if self._is_stopped(stops):
            return None
        process = self._ready = self._ready or _start_process()
        with self._lock:
            if self._is_stopped(stops):
                return None
            self._speaking, self._ready = process, None
        try:
            answer, _ = process.communicate(msgspec.json.encode(request), LONGEST_SPEECH)
            return msgspec.json.decode(answer, type=VoiceReport)
        except subprocess.TimeoutExpired, msgspec.DecodeError:
            fault = _FAILED if self.report.voices else NO_VOICE  # it never got as far as a list
            return None if self._is_stopped(stops) else replace(self.report, fault=fault)
        finally:
            with self._lock:
                self._speaking = None
            _end(process)

    def _is_stopped(self, stops: int) -> bool:
        return self._is_closed or stops != self._stops

    def _end_ready_process(self) -> None:
        if self._ready:
            _end(self._ready)


def check_voice() -> VoiceReport:
    """Whether speech would be heard. It makes no sound, and takes a second or so."""
    with closing(Voice()) as voice:
        return voice.wait()


def _start_process() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, *PROCESS_ARGUMENTS],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # ALSA writes there even when all is well
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _end(process: subprocess.Popen[bytes]) -> None:
    with process:
        process.kill()
