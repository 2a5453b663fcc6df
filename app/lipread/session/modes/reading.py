"""The usual mode: readings go to the history, and may trigger actions."""

import time
from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING

from lipread.actions.dispatch import ActionDispatcher
from lipread.capture.camera import Camera
from lipread.capture.frame import Source
from lipread.capture.synthetic import SyntheticSpeaker
from lipread.errors import LipreadError
from lipread.recognition.lesson import NOT_A_COMMAND
from lipread.recognition.reading import Reading
from lipread.session.history import Entry
from lipread.session.modes.mode import Mode
from lipread.session.topics import Topic
from lipread.tracking.status import State, Status

if TYPE_CHECKING:
    from lipread.session.session import Session


_MISSES_BEFORE_OFFER, _RECENT_READINGS = 2, 6
_LEAD_IN = 1.0  # seconds to replay before an utterance, which is found by the rest before it


class Offer(Enum):
    """What would help a user who is not being read well."""

    TEACH = auto()
    REFRESH = auto()


class ReadingMode(Mode):
    """Lessons, and what visitors and recorded speakers say, never come here."""

    plays_files = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.latest: Reading | None = None
        """The reading to show: the newest, provisional or final, or one picked in the history."""
        self.entry: Entry | None = None
        """The entry of the last final reading that was shown."""
        self._recent: deque[Entry] = deque(maxlen=_RECENT_READINGS)
        self._declined: set[Offer] = set()
        self._source: Source | None = None
        self.lipread_has_focus: Callable[[], bool] = lambda: False
        """The window replaces it, so that no key is sent to Lipread itself."""
        self._dispatcher: ActionDispatcher | None = None

    @property
    def actions_are_on(self) -> bool:
        return self._dispatcher is not None

    def switch_actions(self, on: bool) -> None:
        """Raises `LipreadError`, and leaves them off, where the system forbids them."""
        if self._dispatcher:
            self._dispatcher.close()
        self._dispatcher, settings = None, self.session.settings
        try:
            if on:
                self._dispatcher = ActionDispatcher(
                    settings.bindings, settings.wake_command, settings.voice
                )
        finally:
            self.changed()

    @property
    def can_confirm(self) -> bool:
        """The synthetic speaker's lips are nobody's, and would spoil a profile."""
        return self.entry is not None and not isinstance(self.entry.recording, SyntheticSpeaker)

    def confirm(self, entry: Entry, label: str) -> None:
        """Learn that the entry was this label, or `NOT_A_COMMAND`. Raises `LipreadError`."""
        self.session.lesson_book.correct(entry, label)
        self.changed()

    def undo(self) -> None:
        """Take back the last lesson that `confirm` gave. Raises `LipreadError`."""
        self.session.lesson_book.undo()
        self.changed()

    def revisit(self, entry: Entry) -> None:
        """Show an entry of the history again. If it is from a video, go to it there."""
        if entry.recording:
            self._source = entry.recording
            self.session.play(entry.recording)
            self.session.seek(entry.reading.utterance.start - _LEAD_IN)
        self._show(entry)

    def clear_history(self) -> None:
        self.session.history.entries.clear()
        self._show(None)

    @property
    def offer(self) -> Offer | None:
        if self.session.lesson_book.needs_refresh:
            offer = Offer.REFRESH
        elif sum(map(_is_miss, self._recent)) >= _MISSES_BEFORE_OFFER:
            offer = Offer.TEACH
        else:
            return None
        return None if offer in self._declined else offer

    def decline_offer(self) -> None:
        """It is not made again until Lipread is restarted."""
        if self.offer:
            self._declined.add(self.offer)
        self.changed()

    def stop(self) -> None:
        self._recent.clear()
        self.latest = self.entry = None
        self.switch_actions(False)

    def note_status(self, status: Status) -> None:
        if self.latest and not self.latest.final:
            self._show(self.entry)  # the utterance was cut off, and no final reading will follow
        if status.state is State.OPENING:
            if self._dispatcher:
                self._dispatcher.reset()
            if self._source is not self.session.source:
                self._source = self.session.source
                self._show(None)

    def note_reading(self, reading: Reading) -> None:
        session = self.session
        if not reading.final:
            self.latest = reading
            self.changed()
            return
        entry = session.history.add(reading, None if session.is_live else session.source)
        if session.is_live:
            session.lesson_book.note_reading(reading)
            self._recent.append(entry)
            entry.performed = self._act_on(reading)
        session.announce(Topic.HISTORY, entry)
        self._show(entry)

    def _show(self, entry: Entry | None) -> None:
        self.entry, self.latest = entry, entry.reading if entry else None
        self.changed()

    def _act_on(self, reading: Reading) -> str:
        """Returns what was done, if anything."""
        camera = self.session.source
        if not (self._dispatcher and isinstance(camera, Camera)):
            return ""
        if reading.label in self.session.settings.ignored:
            return ""  # it is read only because every command is switched off
        has_focus, now = self.lipread_has_focus(), time.perf_counter() - camera.epoch
        try:
            notice = self._dispatcher.consider(reading, now, has_focus)
        except LipreadError as error:
            notice = str(error)
        self.session.announce(Topic.NOTICE, notice)
        return self._dispatcher.performed


def _is_miss(entry: Entry) -> bool:
    """Whether a command was not accepted, or the user has said that it was another."""
    is_hit = entry.reading.accepted and entry.correction in (None, entry.reading.label)
    return not is_hit and entry.correction != NOT_A_COMMAND
