"""Everything that the window chooses and changes, with no window: model, profile, lessons."""

from collections.abc import Sequence
from pathlib import Path

from lipread.errors import LipreadError
from lipread.recognition.calibration import FUSION
from lipread.recognition.lesson import Lesson
from lipread.recognition.model import Model, load_model
from lipread.recognition.profile import Profile, Profiles
from lipread.recognition.reader import Reader
from lipread.recognition.templates import Templates
from lipread.session.history import Entry, History
from lipread.session.settings import Settings

FIRST_PROFILE = "Me"


class Session:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.profiles = Profiles()
        self.history = History()
        self.profile: Profile | None = None
        self.profile_faults: list[str] = []
        """One line for each of its lesson files that did not open."""
        self.model_folder = ""
        """That of the model in use. The settings may name one that would not load."""
        self.at_event = False
        self._lessons: dict[str, Lesson] = {}
        self._model: Model | None = None
        self._undo: list[tuple[Entry, str | None, Lesson, Lesson | None]] = []

    def load(self) -> list[str]:
        """Open the remembered model and profile. Returns the faults that the defaults cover."""
        faults = [str(fault) for fault in self.profiles.scan()[1]]
        for step, choice in (
            (self.use_model, self.settings.model),
            (self.use_profile, self.settings.profile),
        ):
            try:
                step(choice)
            except LipreadError as error:
                faults.append(str(error))
        return faults + self.profile_faults

    @property
    def model(self) -> Model:
        self._model = self._model or load_model()
        return self._model

    def reader(self) -> Reader:
        """A reader for the present choices. Slow if there are many new lessons; any thread."""
        settings, model = self.settings, self.model
        if self.at_event:  # a profile is private, and its lessons fit no visitor's lips
            lessons, ignored = [], settings.event_ignored
        else:
            lessons, ignored = list(self._lessons.values()), settings.ignored
        labels = Templates.labels_of(model, lessons)
        active = [label for label in labels if label not in ignored]
        engine = settings.engine if settings.engine in model.calibration.engines else FUSION
        return Reader(model, engine, active or "all", lessons, settings.sensitivity)

    def use_model(self, folder: str | Path) -> None:
        """By folder; with none, the bundled model."""
        self._model = load_model(folder)
        self.settings.model = self.model_folder = str(folder)

    def use_profile(self, name: str) -> None:
        """By name; with none, no profile."""
        profile = self.profiles.open(name) if name else None
        self._lessons = {lesson.key: lesson for lesson in profile.lessons()} if profile else {}
        self.profile_faults = [str(fault) for fault in profile.faults()] if profile else []
        self.profile, self.settings.profile = profile, name
        self._undo.clear()

    def learn(self, lessons: Sequence[Lesson]) -> None:
        if self.profile is None:
            # Always a new one: these may be a guest's lips.
            self.use_profile(self.profiles.create_like(FIRST_PROFILE).name)
        assert self.profile is not None
        for lesson in lessons:
            self.profile.add(lesson)
            self._lessons[lesson.key] = lesson
            self.settings.ignored = [name for name in self.settings.ignored if name != lesson.label]

    def forget(self, label: str) -> None:
        for lesson in [lesson for lesson in self._lessons.values() if lesson.label == label]:
            self._unlearn(lesson)
        self._undo.clear()

    def correct(self, entry: Entry, label: str) -> None:
        """Learn that a history entry was really this label, or `NOT_A_COMMAND`."""
        lesson = Lesson(label, entry.reading.utterance)
        replaced = self._lessons.get(lesson.key)
        self.learn([lesson])
        self._undo.append((entry, entry.correction, lesson, replaced))
        entry.correction = label

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def undo(self) -> None:
        entry, before, lesson, replaced = self._undo[-1]
        if replaced:
            self.learn([replaced])
        else:
            self._unlearn(lesson)
        entry.correction = before
        self._undo.pop()

    def _unlearn(self, lesson: Lesson) -> None:
        assert self.profile is not None
        self.profile.remove(lesson)
        del self._lessons[lesson.key]
