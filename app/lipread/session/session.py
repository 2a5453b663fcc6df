"""The one owner of the running app's state. See docs/window-code.md."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from lipread.capture.frame import Frame, Source
from lipread.capture.sources import open_source
from lipread.errors import LipreadError
from lipread.recognition.lesson import Lesson
from lipread.recognition.model import Model
from lipread.recognition.model_files import load_model
from lipread.recognition.profiles import Profiles
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading
from lipread.session.guidance import CAMERA_PAUSED, Guidance
from lipread.session.history import History
from lipread.session.lesson_book import LessonBook, ProfileContents, read_profile
from lipread.session.modes.mode import Mode
from lipread.session.modes.reading import ReadingMode
from lipread.session.pipeline import Event
from lipread.session.player import Player
from lipread.session.reader_choices import ReaderChoices
from lipread.session.settings import Settings, save_settings
from lipread.session.topics import Listener, Topic
from lipread.session.workers import Post, Worker, describe_fault
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.status import State, Status


class Session:
    """Knows the mode, and routes each event to it before the window hears of it.

    Use it from one thread only, the window's. No method loads a model or runs a network there.
    """

    def __init__(
        self, settings: Settings, post: Post, listener: Listener, tracker: str = "mediapipe"
    ) -> None:
        self.settings = self._saved_settings = settings
        """Replace them with `change_settings`."""
        self.reader: Reader | None = None
        """None until the model has loaded."""
        self.model_folder = ""
        """That of the model in use. The settings may name one that would not load."""
        self.now = 0.0
        """The time of the latest tracked frame, in seconds on the source's clock."""
        self.position = 0.0
        """The time of the frame that is shown, or that is being sought."""
        self.is_watched = True
        """The window clears it while it is minimised, and is sent fewer frames."""
        self.is_closed = False
        self._paused_camera: Source | None = None
        """Remembered while other modes borrow a camera, until the Read page plays something."""
        self.guidance, self.history = Guidance(), History()
        self.lesson_book = LessonBook(self._note_lessons)
        self.worker = Worker(post, self.report)
        self.announce = listener
        self._player = Player(tracker, post, self._route, self._capture)
        self._model: Model | None = None
        self._choices: ReaderChoices | None = None
        self._held_faults: list[str] = []
        self._last_save_failed = self._is_profile_chosen = False
        self._profile_requests = 0
        self.reading_mode = ReadingMode(self)
        self.mode: Mode = self.reading_mode
        self.worker.run(partial(_read_remembered_profile, settings.profile), self._adopt_remembered)
        adopt = partial(self._adopt_model, settings.model)
        self.worker.run(partial(load_model, settings.model), adopt, self._fall_back_to_bundled)

    def close(self) -> None:
        if not self.is_closed:
            self.is_closed = True
            self.worker.close()
            self._player.close()
            self.mode.stop()

    # The mode

    def enter(self, mode: Mode) -> None:
        """Stop the present mode, and route events to this one."""
        self.mode.stop()
        was_public, self.mode = self.mode.is_public, mode
        self.return_camera()
        if was_public:
            self.restart_source()  # the pipeline holds the last seconds of a visitor's lips
        mode.start()
        self._refresh_reader()
        self.announce(Topic.MODE_ENTERED, mode)
        self.report_privately([])

    def _route(self, event: Event) -> None:
        match event:
            case Frame():
                self.position = event.time
                self.announce(Topic.FRAME, event)
            case TrackedFrame():
                self.now = event.time
                self.guidance.note_tracked(event)
                self.mode.note_tracked(event)
                self.announce(Topic.TRACKED, event)
            case Reading():
                self.mode.note_reading(event)
                self.announce(Topic.READING, event)
            case Status():
                if event.state is State.OPENING:
                    self.now = 0.0
                self.guidance.note_status(event)
                self.mode.note_status(event)
                self.announce(Topic.STATUS, event)
        if pipeline := self._player.pipeline:
            pipeline.least_pause = self.mode.least_pause
            pipeline.pacing.is_watched = self.is_watched

    def _capture(self, frame: Frame) -> None:
        self.mode.capture_frame(frame)

    # The source

    @property
    def source(self) -> Source | None:
        return self._player.pipeline.source if self._player.pipeline else None

    @property
    def is_live(self) -> bool:
        """Whether the source is a camera."""
        return self.source is not None and self.source.live

    @property
    def is_paused(self) -> bool:
        pipeline = self._player.pipeline
        return pipeline.paused if pipeline else self._paused_camera is not None

    @property
    def is_camera_paused(self) -> bool:
        """Whether the user has paused the camera. A mode may have borrowed it since."""
        return self._paused_camera is not None

    def play(self, source: Source) -> None:
        """Switch to a source, unless it is playing already."""
        if source is not self.source:
            self._play(source)

    def play_camera(self) -> None:
        self.play(open_source(self.settings.camera))

    def choose_camera(self, name: str) -> None:
        """Make it the usual camera, and switch to it. One that is paused stays off."""
        self.change_settings(camera=name)
        if self._paused_camera:
            self._paused_camera = open_source(name)
        if self.source or not self._paused_camera:
            self.play_camera()

    def return_camera(self) -> None:
        """If the user had paused the camera, switch it off again: its picture is leaving view."""
        if self._paused_camera:
            self._player.stop()
            self._route(Status(State.ENDED, CAMERA_PAUSED))
            self.announce(Topic.PAUSED, True)

    def restart_source(self) -> None:
        if self.source:
            self._play(self.source)

    def stop_source(self) -> None:
        self._player.stop()

    def pause(self) -> None:
        """A recording is held where it is. A camera is freed for other programs."""
        if self.is_live:
            self._paused_camera = self.source
            self.return_camera()
        else:
            self._set_paused(True)

    def resume(self) -> None:
        if self._paused_camera:
            self._play(self._paused_camera)
        elif self.is_paused:
            self._set_paused(False)

    def seek(self, seconds: float) -> None:
        """Go to a time in the present recording. If it was paused, it stays so."""
        if self.source and not self.is_live:
            self._play(self.source, max(seconds, 0), self.is_paused)

    def _play(self, source: Source, start: float = 0.0, paused: bool = False) -> None:
        self.position = start
        if self.mode is self.reading_mode:
            self._paused_camera = None
        self._player.play(source, self.reader, start, paused)
        self.announce(Topic.PAUSED, paused)

    def _set_paused(self, paused: bool) -> None:
        if pipeline := self._player.pipeline:
            pipeline.paused = paused
        self.announce(Topic.PAUSED, self.is_paused)

    def hold(self, held: bool) -> None:
        """While held, whatever is said is one utterance."""
        if pipeline := self._player.pipeline:
            pipeline.held = held

    # Settings, profile and model

    def change_settings(self, **changes: Any) -> None:
        """Replace the named fields, save them, and make a new reader if they call for one."""
        self.settings = replace(self.settings, **changes)
        try:
            save_settings(self.settings, since=self._saved_settings)
            self._saved_settings, self._last_save_failed = self.settings, False
        except (LipreadError, OSError) as error:
            if not self._last_save_failed:  # once, and not at each step of a slider
                self.report_privately([describe_fault(error)])
            self._last_save_failed = True
        self._refresh_reader()
        self.announce(Topic.SETTINGS, self.settings)

    def use_profile(self, name: str) -> None:
        """By name; with none, no profile. The present one serves until that one has opened."""
        self._profile_requests += 1
        request = self._profile_requests

        def adopt(contents: ProfileContents) -> None:
            if request == self._profile_requests:
                self._is_profile_chosen = True
                self.lesson_book.switch_to(contents)
                self.change_settings(profile=name)
                self.report_privately(contents.faults)

        if name:
            self.worker.run(partial(read_profile, name), adopt, self._hold_fault)
        else:
            adopt(ProfileContents())  # at once, since the present one may just have been deleted

    def import_profile(self, path: Path) -> None:
        """Make a profile from an exported file, and use it."""
        self.worker.run(
            lambda: Profiles().import_file(path).name, self.use_profile, self._hold_fault
        )

    def use_model(self, folder: str) -> None:
        """By folder; with none, the bundled model. If it does not load, the present one stays."""

        def adopt(model: Model) -> None:
            self._adopt_model(folder, model)
            self.change_settings(model=folder)

        self.worker.run(partial(load_model, folder), adopt)

    def drop_deleted_model(self) -> None:
        """Go back to the bundled model if the folder of the chosen one is gone."""
        if self.settings.model and not Path(self.settings.model).exists():
            self.change_settings(model="")
        if self.model_folder and not Path(self.model_folder).exists():
            self.use_model("")

    def _adopt_remembered(self, contents: ProfileContents) -> None:
        if not self._is_profile_chosen:
            self.lesson_book.switch_to(contents)
        self.report_privately(contents.faults)

    def _fall_back_to_bundled(self, fault: str) -> None:
        """The settings keep the folder: it may be on a drive that is away for now."""
        self._hold_fault(fault)
        self.worker.run(load_model, partial(self._adopt_model, ""))

    def _adopt_model(self, folder: str, model: Model) -> None:
        self._model, self.model_folder = model, folder
        self._refresh_reader()

    def _note_lessons(self, added: Sequence[Lesson]) -> None:
        if added and (profile := self.lesson_book.profile):
            self._is_profile_chosen = True
            taught = {lesson.label for lesson in added}
            ignored = tuple(label for label in self.settings.ignored if label not in taught)
            self.change_settings(profile=profile.name, ignored=ignored)
        self._refresh_reader()
        self.announce(Topic.LESSONS, self.lesson_book)

    def _refresh_reader(self) -> None:
        if self._model is None:
            return
        settings, lessons = self.settings, self.lesson_book.lessons
        choices = self.mode.adjust_reader(
            ReaderChoices(
                self._model,
                settings.engine,
                settings.sensitivity,
                lessons,
                settings.ignored,
                settings.typed,
            )
        )
        if choices != self._choices:
            self._choices = choices
            self.worker.run(choices.make_reader, partial(self._adopt_reader, choices))

    def _adopt_reader(self, choices: ReaderChoices, reader: Reader) -> None:
        if choices is not self._choices:
            return  # a newer one is on its way
        self.reader = reader
        if pipeline := self._player.pipeline:
            pipeline.reader = reader
        self.mode.note_reader(reader)
        self.announce(Topic.READER, reader)

    # Faults

    def report(self, fault: str) -> None:
        self.announce(Topic.FAULTS, [fault])

    def report_privately(self, faults: Sequence[str]) -> None:
        """For faults that may name profiles or folders: they wait while visitors can see."""
        self._held_faults += faults
        if self._held_faults and not self.mode.is_public:
            faults, self._held_faults = self._held_faults, []
            self.announce(Topic.FAULTS, faults)

    def _hold_fault(self, fault: str) -> None:
        self.report_privately([fault])


def _read_remembered_profile(name: str) -> ProfileContents:
    """With the faults of all profiles. If it does not open, no profile serves."""
    faults = [str(fault) for fault in Profiles().scan()[1]]
    try:
        contents = read_profile(name)
    except LipreadError as error:
        contents = ProfileContents(faults=[str(error)])
    return replace(contents, faults=faults + contents.faults)
