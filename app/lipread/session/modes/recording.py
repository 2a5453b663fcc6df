"""The mode in which speakers are recorded into a corpus."""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np

from lipread.capture.camera import Camera
from lipread.capture.frame import Frame
from lipread.capture.microphone import Microphone
from lipread.corpus.recorded import RecordedCorpus
from lipread.corpus.stored_take import Slot, Speaker, StoredTake
from lipread.errors import LipreadError
from lipread.recognition.reading import Reading
from lipread.recording.review import Review
from lipread.recording.run import Phase, RecordingRun
from lipread.session.modes.mode import Mode
from lipread.session.session import Session
from lipread.session.workers import describe_fault
from lipread.storage import is_writable, user_folder
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.gate import LONG_PAUSE
from lipread.tracking.status import State, Status

_LEVEL_SECONDS = 0.4  # that a peak shows: enough to be seen, and more than a driver's delay


class RecordingMode(Mode):
    """Call `use_devices` before a speaker is selected."""

    def __init__(self, session: Session, folder: str = "") -> None:
        super().__init__(session)
        last = session.settings.recorder.corpus
        folder = folder or (last if last and RecordedCorpus.is_at(Path(last)) else "")
        self.first_folder = Path(folder) if folder else None
        """The corpus to open at the start: the one asked for, or else the last one used."""
        self.corpus: RecordedCorpus | None = None
        self.review: Review | None = None
        self.run: RecordingRun | None = None
        """That of the selected speaker."""
        self.sound_note = ""
        """Why no sound is being recorded, if none is."""
        self._camera: Camera | None = None
        self._camera_name = ""
        self._microphone: Microphone | None = None

    @property
    def least_pause(self) -> float:
        """A prompt may hold a longer pause than any command that the reader knows."""
        return LONG_PAUSE

    @property
    def line(self) -> str:
        """What has just happened, and what to change."""
        guidance, ready = self.session.guidance, "Ready." if self.run else ""
        if guidance.status.state is not State.RUNNING:
            return guidance.line(ready)
        message = self.run.message if self.run else ""
        if self.run and self.run.phase is Phase.REVIEW:
            return message  # it names the take's problems, which advice would only repeat
        return f"{message} {guidance.advice.value if guidance.advice else ''}".strip() or ready

    def sound_peak(self) -> float | None:
        """The loudest sample of the last moment, from 0 to 1. None with no microphone."""
        if self._microphone is None:
            return None
        sound = self._microphone.between((now := time.perf_counter()) - _LEVEL_SECONDS, now)
        return float(np.abs(sound.samples).max()) if sound else 0.0

    def stop(self) -> None:
        self._close_run()
        self._close_microphone()
        if not self.session.is_camera_paused:
            self.session.play_camera()  # at the usual resolution again

    def use_devices(
        self, camera: Camera, open_microphone: Callable[[], tuple[Microphone | None, str]]
    ) -> None:
        """`open_microphone` is called once the last is closed, and also gives `sound_note`."""
        run = self.run
        self._close_run()
        self._close_microphone()
        self._camera, (self._microphone, self.sound_note) = camera, open_microphone()
        self.session.play(camera)
        if run:
            self.select_speaker(run.speaker, run.practice)
        self.changed()

    def release_devices(self) -> None:
        """Switch the camera and the microphone off, until the next `use_devices`."""
        self.pause()
        self._close_microphone()
        self.session.stop_source()

    def name_camera(self, name: str) -> None:
        """Say what the camera in use is called, for the notes of its takes."""
        self._camera_name = name
        if self.run:
            self.run.camera_name = name

    def use_corpus(self, corpus: RecordedCorpus) -> None:
        self.corpus, self.review = corpus, Review(corpus)
        folder = str(corpus.folder.resolve())
        if self.session.settings.recorder.corpus != folder:
            self.change_settings(corpus=folder, speaker="")
        # Never a guess: one face must not be recorded under another's id and consent.
        code = self.session.settings.recorder.speaker
        self._start_run(next((each for each in corpus.speakers if each.code == code), None))

    def change_settings(self, **changes: Any) -> None:
        """Replace the named fields of `RecorderSettings`."""
        settings = replace(self.session.settings.recorder, **changes)
        self.session.change_settings(recorder=settings)
        if self.run:
            self.run.hands_free, self.run.countdown = settings.hands_free, settings.countdown

    def select_speaker(self, speaker: Speaker | None, practice: int = 0) -> None:
        """Start a run for them, after `practice` takes that are not kept. None selects nobody."""
        self._close_run()
        if self.corpus:
            try:
                self.corpus.reload()
            except (LipreadError, OSError) as error:
                self.session.report(describe_fault(error))
        self._start_run(speaker, practice)

    def prepare_retake(self, take: StoredTake) -> None:
        """Select its speaker and slot. Recording waits for a key, since the speaker may be away."""
        self.select_speaker(take.speaker)
        if self.run:
            self.run.go_to(take.slot)
            self.changed()

    def go_to(self, speaker: Speaker, prompt: int) -> None:
        """To their first missing take of a prompt, or else their last."""
        self.select_speaker(speaker)
        if run := self.run:
            slots = [Slot(prompt, take) for take in range(run.corpus.takes)]
            missing = [slot for slot in slots if slot not in run.corpus.done(speaker)]
            run.go_to(missing[0] if missing else slots[-1])

    def remove_speaker(self, speaker: Speaker) -> None:
        """With their takes and the models trained on them, the one in use too."""
        assert self.corpus
        self._close_run()
        try:
            self.corpus.remove_speaker(speaker)
        finally:
            self.session.drop_deleted_model()
            self.select_speaker(None)

    def new_result_folder(self, suffix: str = "") -> Path:
        """Where a model or a report should go, so that removing a speaker can find it."""
        assert self.corpus
        models = self.corpus.models if is_writable(self.corpus.folder) else user_folder() / "models"
        return models.absolute() / f"{datetime.now():%Y-%m-%d-%H%M%S}{suffix}"

    def pause(self) -> None:
        if self.run:
            self.run.pause()

    def capture_frame(self, frame: Frame) -> None:
        if run := self.run:
            run.note_frame(frame)

    def note_status(self, status: Status) -> None:
        if status.state is not State.RUNNING:
            self.pause()
        self.changed()

    def note_tracked(self, tracked: TrackedFrame) -> None:
        if self.run:
            self.run.note_tracked(tracked)
        self.changed()

    def note_reading(self, reading: Reading) -> None:
        if self.run:
            self.run.note_reading(reading)

    def _start_run(self, speaker: Speaker | None, practice: int = 0) -> None:
        self._close_run()
        if self.corpus and speaker and speaker in self.corpus.speakers:
            assert self._camera
            self.run = RecordingRun(self.corpus, speaker, self._camera, self._microphone, practice)
            self.run.camera_name = self._camera_name
            self.change_settings(speaker=speaker.code)
        self.changed()

    def _close_run(self) -> None:
        if self.run:
            self.run.close()
        self.run = None

    def _close_microphone(self) -> None:
        if self._microphone:
            self._microphone.close()
        self._microphone = None
