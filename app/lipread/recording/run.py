"""Records one speaker: prompts, countdown, takes and retakes."""

import random
import threading
from collections import deque
from enum import Enum, auto
from pathlib import Path

from lipread.capture.camera import Camera
from lipread.capture.frame import Frame
from lipread.capture.microphone import Microphone
from lipread.corpus.checks import describe_problems
from lipread.corpus.prompts import Prompt
from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import VIDEO, Slot, Speaker, TakeMetadata
from lipread.errors import CorpusError
from lipread.recognition.reading import Reading
from lipread.recording.take_writer import TakeWriter
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.utterance import LONGEST, RATE

_MARGIN = 0.6  # seconds kept before the cue, and at least that after the speech
_LONGEST_TAKE = LONGEST + 4  # seconds: the longest utterance, and time to begin and end it
_MARGIN_AFTER_ANSWER = 1.5 * _MARGIN  # the gate's end of speech can fall before a soft ending
_REACTION_TIME = 0.3  # seconds; speech that ends sooner after the cue is no answer to it
_TRACKED_FRAMES_KEPT = int(2 * RATE * _LONGEST_TAKE)  # twice a take's, to cover its margins
_SAVE_TIMEOUT = 30.0  # seconds; saving takes under one, so only a disk that hangs needs longer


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
        self.camera_name = ""
        """The device's, to be noted with each take."""
        self._camera, self._microphone = camera, microphone
        self.order = slots_in_order(corpus, speaker)
        self._lock = threading.Lock()
        self._lead_in: deque[Frame] = deque()
        self._writer: TakeWriter | None = None
        self._tracked_frames: deque[TrackedFrame] = deque(maxlen=_TRACKED_FRAMES_KEPT)
        self._now = self._cue_time = self._deadline = 0.0
        self._is_answered = self.is_stopped = False
        self._unsaved: Path | None = None  # the last take, if it was practice or has a problem
        self._just_kept: Slot | None = None
        corpus.clear_drafts(speaker)
        self.position, self.phase = -1, Phase.READY
        self._go_to_next_missing()

    @property
    def slot(self) -> Slot:
        return self.order[self.position]

    @property
    def prompt(self) -> Prompt:
        return self.corpus.prompts[self.slot.prompt]

    @property
    def seconds_left(self) -> float:
        return self._cue_time - self._now

    @property
    def video(self) -> Path | None:
        """What "play back" plays."""
        stored = self.corpus.stored(self.speaker, self._just_kept or self.slot)
        folder = self._unsaved or (stored.folder if stored else None)
        return folder / VIDEO if folder else None

    def proceed(self) -> None:
        """The one key that does the obvious thing: start, stop, or accept."""
        match self.phase:
            case Phase.READY:
                self.phase, self._cue_time = Phase.COUNTDOWN, self._now + self.countdown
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

    def practise(self) -> None:
        """Start a take of the present prompt that will not be kept."""
        if self.phase is Phase.READY:
            self.practice = self.practice or 1
            self.proceed()

    def skip(self) -> None:
        self.pause()
        self.practice, self._unsaved, self._just_kept = 0, None, None
        self._go_to_next_missing()

    def back(self) -> None:
        self.go_to(self.order[max(self.position - (self.phase is not Phase.DONE), 0)])

    def go_to(self, slot: Slot) -> None:
        self.pause()
        if slot not in self.order:  # a take beyond the corpus's number, put there by hand
            self.order.append(slot)
        self.position, self.phase, self.message = self.order.index(slot), Phase.READY, ""
        self._unsaved = self._just_kept = None

    def pause(self, message: str = "") -> None:
        """Give up the take in progress. One that has been said in full is saved."""
        if self.phase is Phase.RECORDING and (self.is_stopped or self._is_answered):
            self._end_take()
        if self.phase is Phase.SAVING:
            self._store_take()
        if self.phase in (Phase.COUNTDOWN, Phase.RECORDING):
            self._drop_writer()
            self.phase = Phase.READY
        self.message = message or self.message

    def close(self) -> None:
        self.pause()
        self.corpus.clear_drafts(self.speaker)

    def note_frame(self, frame: Frame) -> None:
        with self._lock:
            self._lead_in.append(frame)
            while self._lead_in[0].time < frame.time - _MARGIN:
                self._lead_in.popleft()
            if self._writer and self.phase is Phase.RECORDING:
                self._writer.add(frame)

    def note_tracked(self, tracked: TrackedFrame) -> None:
        if not self._now:  # a countdown that began before the first frame runs from this one
            self._cue_time += tracked.time
        self._now = tracked.time
        self._tracked_frames.append(tracked)
        if self.phase is Phase.COUNTDOWN and self._now >= self._cue_time:
            self._begin_take()
        elif self._writer and self._writer.result.done():
            self._store_take()
        elif self.phase is Phase.RECORDING:
            # What was taken for the answer may have been a false start.
            if tracked.speaking and not self.is_stopped:
                self._deadline = max(self._deadline, self._now + _MARGIN)
            if self._now >= self._deadline:
                self._end_take()
            elif self._now >= self._cue_time + _LONGEST_TAKE:
                self._end_take(interrupted=tracked.speaking)

    def note_reading(self, reading: Reading) -> None:
        is_answer = reading.final and reading.utterance.end > self._cue_time + _REACTION_TIME
        if self.hands_free and self.phase is Phase.RECORDING and is_answer:
            self._deadline = min(self._deadline, reading.utterance.end + _MARGIN_AFTER_ANSWER)
            self._is_answered = True

    def _begin_take(self) -> None:
        self._unsaved = self._just_kept = None
        try:
            draft = self.corpus.new_draft(self.speaker)
        except (CorpusError, OSError) as error:
            self.pause(f"Nothing can be recorded: {_cause(error)}")
            return
        aloud = self.speaker.voice == "aloud"
        with self._lock:
            devices = self._camera, self.camera_name, self._microphone
            self._writer = TakeWriter(draft, *devices, aloud, self._lead_in)
            self.phase, self.message = Phase.RECORDING, ""
        self._cue_time, self._deadline = self._now, float("inf")
        self._is_answered = self.is_stopped = False

    def _end_take(self, interrupted: bool = False) -> None:
        assert self._writer
        self.phase = Phase.SAVING
        self._writer.finish(list(self._tracked_frames), interrupted)

    def _store_take(self) -> None:
        assert self._writer
        try:
            problems, self._unsaved = _notes_of(self._writer).problems, self._writer.draft
            if problems and not self.practice:
                self._unsaved = self.corpus.set_aside(self.speaker, self.slot, self._unsaved)
        except (CorpusError, OSError) as error:
            self._drop_writer()
            self.phase, self.message, self._unsaved = Phase.READY, str(error), None
            return
        self._writer, self.phase = None, Phase.REVIEW
        if problems:
            self.message = describe_problems(problems)
        else:
            self._accept()

    def _accept(self) -> None:
        assert self._unsaved
        if self.practice:
            self.practice -= 1
            self.phase, self.message = Phase.READY, "That was practice, and will not be kept."
            if not self.practice:
                return  # takes that count begin only when the speaker is ready for them
        else:
            try:
                self.corpus.keep(self.speaker, self.slot, self._unsaved)
            except (CorpusError, OSError) as error:
                self.message = f"The take could not be saved: {_cause(error)}"
                return
            self.message, self._unsaved, self._just_kept = "Saved.", None, self.slot
            self._go_to_next_missing()
        if self.hands_free and self.phase is Phase.READY:
            self.proceed()

    def _go_to_next_missing(self) -> None:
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


def _notes_of(writer: TakeWriter) -> TakeMetadata:
    try:
        return writer.result.result(_SAVE_TIMEOUT)
    except TimeoutError as error:
        raise CorpusError("The take could not be saved: the disk does not answer.") from error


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
