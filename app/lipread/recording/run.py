"""One speaker's sitting in the recorder, with no window: prompts, countdown, takes and retakes."""

import random
import threading
from collections import deque
from enum import Enum, auto
from pathlib import Path

from lipread.capture.camera import Camera
from lipread.capture.frame import Frame
from lipread.capture.microphone import Microphone
from lipread.corpus.prompts import Prompt
from lipread.corpus.recorded import VIDEO, RecordedCorpus, Slot, Speaker
from lipread.errors import CorpusError
from lipread.recognition.reading import Reading
from lipread.recording.take_writer import TakeWriter
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.utterance import LONGEST

_MARGIN = 0.6  # seconds kept before the cue, and at least that after the speech
_LONGEST_TAKE = LONGEST + 4


class Phase(Enum):
    READY = auto()
    COUNTDOWN = auto()
    RECORDING = auto()
    SAVING = auto()
    REVIEW = auto()
    """The take has a problem, and counts only if the operator keeps it."""
    DONE = auto()


class RecordingRun:
    """`note_frame` is for the capture thread; everything else for one other thread."""

    def __init__(
        self,
        corpus: RecordedCorpus,
        speaker: Speaker,
        camera: Camera,
        microphone: Microphone | None,
        practice: int = 0,
    ) -> None:
        self.corpus, self.speaker = corpus, speaker
        self.hands_free, self.countdown, self.practice = True, 2, practice
        self.message = ""
        self._camera, self._microphone = camera, microphone
        self.order = slots_in_order(corpus, speaker)
        self._lock = threading.Lock()
        self._margin: deque[Frame] = deque()
        self._writer: TakeWriter | None = None
        self._tracked_frames: deque[TrackedFrame] = deque(maxlen=int(20 * (_LONGEST_TAKE + 2)))
        self._now = self._cue = self._deadline = 0.0
        self._is_answered = self.is_stopped = False
        self._unkept: Path | None = None  # the last take, if it was practice or has a problem
        self._just_kept: Slot | None = None
        corpus.clear_drafts(speaker)
        self.position, self.phase = -1, Phase.READY
        self._go_on()

    @property
    def slot(self) -> Slot:
        return self.order[self.position]

    @property
    def prompt(self) -> Prompt:
        return self.corpus.prompts[self.slot.prompt]

    @property
    def seconds_left(self) -> float:
        return self._cue - self._now

    @property
    def video(self) -> Path | None:
        """What "play back" plays."""
        stored = self.corpus.stored(self.speaker, self._just_kept or self.slot)
        folder = self._unkept or (stored.folder if stored else None)
        return folder / VIDEO if folder else None

    def proceed(self) -> None:
        """The one key that does the obvious thing: start, stop, or accept."""
        match self.phase:
            case Phase.READY:
                self.phase, self._cue = Phase.COUNTDOWN, self._now + self.countdown
            case Phase.COUNTDOWN:
                self.pause()
            case Phase.RECORDING:
                self._deadline, self.is_stopped = min(self._deadline, self._now + _MARGIN), True
            case Phase.REVIEW:
                self._accept()

    def retake(self) -> None:
        """Between two takes, this means the one just made."""
        self.go_to(self._just_kept or self.slot)
        self.proceed()

    def skip(self) -> None:
        self.pause()
        self.practice, self._unkept, self._just_kept = 0, None, None
        self._go_on()

    def back(self) -> None:
        self.go_to(self.order[max(self.position - (self.phase is not Phase.DONE), 0)])

    def go_to(self, slot: Slot) -> None:
        self.pause()
        self.position, self.phase, self.message = self.order.index(slot), Phase.READY, ""
        self._unkept = self._just_kept = None

    def pause(self, message: str = "") -> None:
        """Give up the take in progress. One that has been said in full is saved."""
        if self.phase is Phase.RECORDING and (self.is_stopped or self._is_answered):
            self._end_take()
        if self.phase is Phase.SAVING:
            self._file_take()
        if self.phase in (Phase.COUNTDOWN, Phase.RECORDING):
            self._drop_writer()
            self.phase = Phase.READY
        self.message = message or self.message

    def close(self) -> None:
        self.pause()
        self.corpus.clear_drafts(self.speaker)

    def note_frame(self, frame: Frame) -> None:
        with self._lock:
            self._margin.append(frame)
            while self._margin[0].time < frame.time - _MARGIN:
                self._margin.popleft()
            if self._writer and self.phase is Phase.RECORDING:
                self._writer.add(frame)

    def note_tracked(self, tracked: TrackedFrame) -> None:
        self._now = tracked.time
        self._tracked_frames.append(tracked)
        if self.phase is Phase.COUNTDOWN and self._now >= self._cue:
            self._begin_take()
        elif self._writer and self._writer.result.done():
            self._file_take()
        elif self.phase is Phase.RECORDING:
            if (
                tracked.speaking and not self.is_stopped
            ):  # what was heard may have been a false start
                self._deadline = max(self._deadline, self._now + _MARGIN)
            if self._now >= self._deadline:
                self._end_take()
            elif self._now >= self._cue + _LONGEST_TAKE:
                self._end_take(interrupted=tracked.speaking)

    def note_reading(self, reading: Reading) -> None:
        is_answer = reading.final and reading.utterance.end > self._cue + 0.3
        if self.hands_free and self.phase is Phase.RECORDING and is_answer:
            self._deadline = min(self._deadline, reading.utterance.end + 1.5 * _MARGIN)
            self._is_answered = True

    def _begin_take(self) -> None:
        self._unkept = self._just_kept = None
        try:
            draft = self.corpus.new_draft(self.speaker)
        except (CorpusError, OSError) as error:
            self.pause(f"Nothing can be recorded: {_cause(error)}")
            return
        aloud = self.speaker.voice == "aloud"
        with self._lock:
            self._writer = TakeWriter(draft, self._camera, self._microphone, aloud, self._margin)
            self.phase, self.message = Phase.RECORDING, ""
        self._cue, self._deadline = self._now, float("inf")
        self._is_answered = self.is_stopped = False

    def _end_take(self, interrupted: bool = False) -> None:
        assert self._writer
        self.phase = Phase.SAVING
        self._writer.finish(list(self._tracked_frames), interrupted)

    def _file_take(self) -> None:
        assert self._writer
        try:
            problems, self._unkept = self._writer.result.result().problems, self._writer.draft
            if problems and not self.practice:
                self._unkept = self.corpus.set_aside(self.speaker, self.slot, self._unkept)
        except (CorpusError, OSError) as error:
            self._drop_writer()
            self.phase, self.message, self._unkept = Phase.READY, str(error), None
            return
        self._writer, self.phase = None, Phase.REVIEW
        if problems:
            self.message = f"Problem: {', '.join(problems)}."
        else:
            self._accept()

    def _accept(self) -> None:
        assert self._unkept
        if self.practice:
            self.practice -= 1
            self.phase, self.message = Phase.READY, "That was practice, and will not be kept."
        else:
            try:
                self.corpus.keep(self.speaker, self.slot, self._unkept)
            except (CorpusError, OSError) as error:
                self.message = f"The take could not be saved: {_cause(error)}"
                return
            self.message, self._unkept, self._just_kept = "Saved.", None, self.slot
            self._go_on()
        if self.hands_free and self.phase is Phase.READY:
            self.proceed()

    def _go_on(self) -> None:
        """To the next take that is missing. Skipped ones come round again at the end."""
        done, count = self.corpus.done(self.speaker), len(self.order)
        ahead = ((self.position + step) % count for step in range(1, count + 1))
        missing = next((place for place in ahead if self.order[place] not in done), None)
        self.phase = Phase.DONE if missing is None else Phase.READY
        self.position = count - 1 if missing is None else missing

    def _drop_writer(self) -> None:
        with self._lock:
            writer, self._writer = self._writer, None
        if writer:
            writer.abandon()


def _cause(error: CorpusError | OSError) -> str:
    return f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else str(error)


def slots_in_order(corpus: RecordedCorpus, speaker: Speaker) -> list[Slot]:
    """Round by round. A shuffle is seeded by the speaker, so it is the same after a restart."""
    shuffler, order = random.Random(speaker.code), []
    for take in range(corpus.takes):
        prompts = list(range(len(corpus.prompts)))
        if corpus.shuffled:
            shuffler.shuffle(prompts)
        order += [Slot(prompt, take) for prompt in prompts]
    return order
