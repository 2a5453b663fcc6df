"""The mode in which visitors play the event game."""

from dataclasses import replace

from lipread.event.game import EventGame, Stage
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading
from lipread.session.modes.mode import Mode
from lipread.session.reader_choices import ReaderChoices
from lipread.session.session import Session
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.status import State, Status
from lipread.vocabulary import COMMANDS


class EventMode(Mode):
    is_public = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        labels = session.reader.model.labels if session.reader else COMMANDS
        chosen = [label for label in labels if label not in session.settings.event_ignored]
        self.game = EventGame(chosen or labels)

    def start(self) -> None:
        self.game.note_status(self.session.guidance.status)

    def adjust_reader(self, choices: ReaderChoices) -> ReaderChoices:
        """A profile is private, and its lessons fit no visitor's lips."""
        return replace(choices, lessons=(), typed=(), ignored=self.session.settings.event_ignored)

    def note_reader(self, reader: Reader) -> None:
        stage, self.game = self.game.stage, EventGame(reader.active)
        if stage is Stage.NO_CAMERA:
            self.game.note_status(Status(State.LOST))
        self.changed()

    def note_status(self, status: Status) -> None:
        self.game.note_status(status)
        self.changed()

    def note_tracked(self, tracked: TrackedFrame) -> None:
        self.game.note_tracked(tracked)
        self.changed()

    def note_reading(self, reading: Reading) -> None:
        if self.session.reader and self.session.reader.templates:
            return  # read by the owner's lessons, before the event's reader has taken over
        self.game.note_reading(reading)
        self.changed()
