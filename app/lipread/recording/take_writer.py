"""Encodes one take on a thread of its own while it is being recorded, then checks and files it."""

import os
import shutil
import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path
from queue import Queue

import av
import numpy as np

from lipread.capture.camera import Camera
from lipread.capture.frame import Frame
from lipread.capture.microphone import Microphone, Sound
from lipread.corpus.checks import find_problems
from lipread.corpus.landmarks import PARTS
from lipread.corpus.movie import MovieWriter
from lipread.corpus.stored_take import FORMAT, LANDMARKS, LIPS, NOTES, VIDEO, TakeMetadata
from lipread.corpus.trimming import Trim
from lipread.errors import CorpusError
from lipread.recognition.stages import single_utterance
from lipread.storage import write_arrays, write_json
from lipread.tracking.detector import TrackedFrame

# Two seconds at 30 fps may wait for the encoder. Later frames are dropped, and the check says so.
_MOST_QUEUED_FRAMES = 60
_ABANDON_TIMEOUT = 0.5  # seconds for the encoder to let go of its file


class TakeWriter:
    def __init__(
        self,
        draft: Path,
        camera: Camera,
        camera_name: str,
        microphone: Microphone | None,
        aloud: bool,
        earlier: Iterable[Frame],
    ) -> None:
        """`earlier` are frames from just before, to keep as a margin."""
        self.draft = draft
        self.result: Future[TakeMetadata] = Future()
        self._camera, self._microphone, self._aloud = camera, microphone, aloud
        self._camera_name = camera_name
        self._frames: Queue[Frame | None] = Queue()
        self._times: list[float] = []
        self._tracked_frames: Sequence[TrackedFrame] | None = None
        self._interrupted = False
        for frame in earlier:
            self.add(frame)
        self._thread = threading.Thread(target=self._work, name="lipread", daemon=True)
        self._thread.start()

    def add(self, frame: Frame) -> None:
        """Called on the capture thread."""
        if self._frames.qsize() < _MOST_QUEUED_FRAMES:
            self._frames.put(frame)

    def finish(self, tracked_frames: Sequence[TrackedFrame], interrupted: bool) -> None:
        """End the take, given what was seen during it. `result` follows soon."""
        self._tracked_frames, self._interrupted = tracked_frames, interrupted
        self._frames.put(None)

    def abandon(self) -> None:
        self.result.cancel()
        self._frames.put(None)
        self._thread.join(_ABANDON_TIMEOUT)
        shutil.rmtree(self.draft, ignore_errors=True)

    def _work(self) -> None:
        try:
            sound = self._encode()
            if self._tracked_frames is not None and not self.result.cancelled():
                self.result.set_result(self._describe(self._tracked_frames, sound))
        except Exception as error:
            if not self.result.cancelled():
                cause = error.strerror if isinstance(error, OSError | av.FFmpegError) else error
                self.result.set_exception(CorpusError(f"The take could not be saved: {cause}"))

    def _encode(self) -> Sound | None:
        frame = self._frames.get()
        if frame is None:
            raise CorpusError("the camera sent no frames")
        rate = self._microphone.rate if self._microphone else None
        with closing(MovieWriter(self.draft / VIDEO, frame, self._camera.mode.fps, rate)) as movie:
            while frame and not self.result.cancelled():
                if not (frame.is_damaged and self._times):  # the first starts the take's clock
                    movie.add(frame)
                    self._times.append(frame.time)
                frame = self._frames.get()
            start, end = self._camera.epoch + self._times[0], self._camera.epoch + self._times[-1]
            sound = self._microphone.between(start, end) if self._microphone else None
            movie.finish(sound)
        with (self.draft / VIDEO).open("r+b") as file:
            os.fsync(file.fileno())
        return sound

    def _describe(
        self, tracked_frames: Sequence[TrackedFrame], sound: Sound | None
    ) -> TakeMetadata:
        began = self._times[0]
        tracked_frames = [
            tracked for tracked in tracked_frames if began <= tracked.time <= self._times[-1]
        ]
        speech = single_utterance(tracked_frames, began)
        faces = [(tracked.time - began, tracked.face) for tracked in tracked_frames if tracked.face]
        points = {
            part: np.array([getattr(face, part) for _, face in faces], np.float32) for part in PARTS
        }
        write_arrays(self.draft / LANDMARKS, {"times": [time for time, _ in faces], **points})
        if speech:
            write_arrays(self.draft / LIPS, vars(speech))
        trim = Trim(round(speech.start, 3), round(speech.end, 3)) if speech else None
        expects_voice = self._aloud and self._microphone is not None
        problems = find_problems(
            self._times, tracked_frames, speech, sound, expects_voice, self._interrupted
        )
        notes = TakeMetadata(FORMAT, trim, tuple(problems), sound is not None, self._camera_name)
        write_json(self.draft / NOTES, notes)
        return notes
