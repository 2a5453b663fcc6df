"""The usual mode: readings go to the history, and may trigger actions."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from lipread.actions.dispatch import ActionDispatcher
from lipread.capture.camera import Camera
from lipread.errors import LipreadError
from lipread.recognition.reading import Reading
from lipread.session.modes.mode import Mode
from lipread.session.topics import Topic
from lipread.tracking.status import State, Status

if TYPE_CHECKING:
    from lipread.session.session import Session


class ReadingMode(Mode):
    """Lessons, and what visitors and recorded speakers say, never come here."""

    plays_files = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.latest: Reading | None = None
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
                self._dispatcher = ActionDispatcher(settings.bindings, settings.wake_command)
        finally:
            self.changed()

    def stop(self) -> None:
        self.switch_actions(False)

    def note_status(self, status: Status) -> None:
        if self._dispatcher and status.state is State.OPENING:
            self._dispatcher.reset()

    def note_reading(self, reading: Reading) -> None:
        self.latest, session = reading, self.session
        if reading.final:
            session.announce(Topic.HISTORY, session.history.add(reading, session.is_live))
            self._act_on(reading)

    def _act_on(self, reading: Reading) -> None:
        camera = self.session.source
        if self._dispatcher and isinstance(camera, Camera):
            has_focus, now = self.lipread_has_focus(), time.perf_counter() - camera.epoch
            try:
                notice = self._dispatcher.consider(reading, now, has_focus)
            except LipreadError as error:
                notice = str(error)
            self.session.announce(Topic.NOTICE, notice)
