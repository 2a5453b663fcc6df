"""One speaker's sitting in the recorder, with no window: prompts, countdown, takes and retakes."""

import random
import shutil
import threading
from collections import deque
from enum import Enum, auto
from pathlib import Path

from lipread.capture.camera import Camera
from lipread.capture.frame import Frame
from lipread.capture.microphone import Microphone
from lipread.corpus.prompts import Prompt
from lipread.corpus.recorded import VIDEO, Notes, RecordedCorpus, Slot, Speaker
from lipread.errors import CorpusError
from lipread.lips.spotter import Sight
from lipread.lips.utterance import LONGEST
from lipread.live.take_writer import TakeWriter
from lipread.recognition.reading import Reading

_MARGIN = 0.6  # seconds kept before the cue, and at least that after the speech
_LONGEST_TAKE = LONGEST + 4


class Phase(Enum):
    READY = auto()
    COUNTDOWN = auto()
    RECORDING = auto()
    SAVING = auto()
    REVIEW = auto()
    """The take has a problem: retake it, or go on."""
    DONE = auto()


class Sitting:
    """`note_frame` is for the capture thread; everything else for one other thread."""

    def __init__(
        self,
        corpus: RecordedCorpus,
        speaker: Speaker,
        camera: Camera,
        microphone: Microphone | None,
        *,
        hands_free: bool = True,
        countdown: float = 2,
        practice: int = 0,
    ) -> None:
        self.corpus, self.speaker = corpus, speaker
        self.hands_free, self.practice = hands_free, practice
        self.message = ""
        self._camera, self._microphone, self._countdown = camera, microphone, countdown
        self.order = slots_in_order(corpus, speaker)
        self._lock = threading.Lock()
        self._margin: deque[Frame] = deque()
        self._writer: TakeWriter | None = None
        self._sights: deque[Sight] = deque(maxlen=int(20 * (_LONGEST_TAKE + 2)))
        self._now = self._cue = self._deadline = 0.0
        self._tried: Path | None = None
        self._last_video: Path | None = None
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
        """What "play back" plays: this slot's take if it has one, else the last one made."""
        stored = self.corpus.stored(self.speaker, self.slot)
        return stored.folder / VIDEO if stored and not self.practice else self._last_video

    def proceed(self) -> None:
        """The one key that does the obvious thing: start, stop, or accept."""
        match self.phase:
            case Phase.READY:
                self.phase, self._cue = Phase.COUNTDOWN, self._now + self._countdown
            case Phase.COUNTDOWN:
                self.pause()
            case Phase.RECORDING:
                self._deadline = min(self._deadline, self._now + _MARGIN)
            case Phase.REVIEW:
                self._after_take()

    def retake(self) -> None:
        self.go_to(self.slot)
        self.proceed()

    def skip(self) -> None:
        self.pause()
        self.practice = 0
        self._go_on()

    def back(self) -> None:
        self.go_to(self.order[max(self.position - (self.phase is not Phase.DONE), 0)])

    def go_to(self, slot: Slot) -> None:
        self.pause()
        self.position, self.phase, self.message = self.order.index(slot), Phase.READY, ""

    def pause(self, message: str = "") -> None:
        """Give up the take in progress. One that is already being saved is kept."""
        if self.phase is Phase.SAVING:
            self._file_take()
        if self.phase in (Phase.COUNTDOWN, Phase.RECORDING):
            self._drop_writer()
            self.phase = Phase.READY
        self.message = message or self.message

    def close(self) -> None:
        self.pause()
        self._forget_practice()

    def note_frame(self, frame: Frame) -> None:
        with self._lock:
            self._margin.append(frame)
            while self._margin[0].time < frame.time - _MARGIN:
                self._margin.popleft()
            if self._writer and self.phase is Phase.RECORDING:
                self._writer.add(frame)

    def note_sight(self, sight: Sight) -> None:
        self._now = sight.time
        self._sights.append(sight)
        if self.phase is Phase.COUNTDOWN and self._now >= self._cue:
            self._begin_take()
        elif self._writer and self._writer.result.done():
            self._file_take()
        elif self._writer and self.phase is Phase.RECORDING and self._now >= self._deadline:
            self.phase = Phase.SAVING
            self._writer.finish(list(self._sights))

    def note_reading(self, reading: Reading) -> None:
        is_answer = reading.final and reading.utterance.end > self._cue + 0.3
        if self.hands_free and self.phase is Phase.RECORDING and is_answer:
            self._deadline = min(self._deadline, reading.utterance.end + 1.5 * _MARGIN)

    def _begin_take(self) -> None:
        try:
            draft = self.corpus.new_draft(self.speaker)
        except (CorpusError, OSError) as error:
            self.pause(str(error))
            return
        with self._lock:
            self._writer = TakeWriter(draft, self._camera, self._microphone, self._margin)
            self.phase, self.message = Phase.RECORDING, ""
        self._deadline = self._now + _LONGEST_TAKE

    def _file_take(self) -> None:
        assert self._writer
        try:
            notes = self._writer.result.result()
            self._keep(self._writer.draft)
        except (CorpusError, OSError) as error:
            self._drop_writer()
            self.phase, self.message = Phase.READY, str(error)
            return
        self._writer = None
        self._judge(notes)

    def _keep(self, draft: Path) -> None:
        if self.practice:
            self._tried = draft  # stays a draft, which the next take clears away
            self._last_video = draft / VIDEO
        else:
            self._last_video = self.corpus.keep(self.speaker, self.slot, draft).folder / VIDEO

    def _judge(self, notes: Notes) -> None:
        mute = ("no sound",) if self._microphone and not notes.has_sound else ()
        if problems := notes.problems + mute:
            self.phase, self.message = Phase.REVIEW, f"Problem: {', '.join(problems)}."
        else:
            self._after_take()

    def _after_take(self) -> None:
        if self.practice:
            self.practice -= 1
            self.phase, self.message = Phase.READY, "That was practice, and was not kept."
        else:
            self.message = "Saved."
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

    def _forget_practice(self) -> None:
        if self._tried:
            shutil.rmtree(self._tried, ignore_errors=True)


def slots_in_order(corpus: RecordedCorpus, speaker: Speaker) -> list[Slot]:
    """Round by round. A shuffle is seeded by the speaker, so it is the same after a restart."""
    shuffler, order = random.Random(speaker.code), []
    for take in range(corpus.takes):
        prompts = list(range(len(corpus.prompts)))
        if corpus.shuffled:
            shuffler.shuffle(prompts)
        order += [Slot(prompt, take) for prompt in prompts]
    return order
