"""A list of the attached microphones, which also opens the chosen one."""

from concurrent.futures import Future
from contextlib import suppress

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox

from lipread.capture.microphone import Microphone, list_microphones
from lipread.errors import SourceError
from lipread.gui.widgets.background import BackgroundCall

NO_MICROPHONE = "No microphone"


def _attached() -> list[str]:
    with suppress(SourceError):  # opening one meets it again, and says why
        return list_microphones()
    return []


class MicrophonePicker(QComboBox):
    picked = Signal(str)
    failed = Signal()
    """The microphone that `open` gave did not open. The next `open` says why."""

    _opened = Signal(object)

    def __init__(self, chosen: str) -> None:
        """`chosen` is a name, or nothing for the system's default."""
        super().__init__(placeholderText="Choose a microphone")
        self._chosen, self._failure, self._names = chosen, "", list[str]()
        self._microphone: Microphone | None = None
        self._listing = BackgroundCall(_attached, self)
        self._listing.done.connect(self._show_names)
        self._opened.connect(self._note_opened, Qt.ConnectionType.QueuedConnection)
        self.activated.connect(self._pick)
        self.setMinimumContentsLength(16)
        self._show_names([])
        self._listing.start()

    def open(self) -> tuple[Microphone | None, str]:
        """The microphone, or None and the reason. It does not wait for the driver."""
        if self._chosen == NO_MICROPHONE or self._failure:
            return None, f"{self._failure or NO_MICROPHONE}: recording video only."
        self._microphone = Microphone(self._chosen)
        self._microphone.opening.add_done_callback(self._announce)
        return self._microphone, ""

    def showPopup(self) -> None:
        self._listing.start()  # microphones come and go
        super().showPopup()

    def _pick(self) -> None:
        self._chosen, self._failure = self.currentText(), ""
        self.picked.emit(self._chosen)

    def _announce(self, opening: Future[None]) -> None:
        with suppress(RuntimeError):  # the recorder has been left meanwhile
            self._opened.emit(opening)

    def _note_opened(self, opening: Future[None]) -> None:
        microphone = self._microphone
        if microphone and microphone.opening is opening and not microphone.closed:
            if error := opening.exception():
                self._failure = str(error)
                self.failed.emit()
            self._show_names(self._names)

    def _show_names(self, names: list[str]) -> None:
        self._names = names
        self.clear()
        self.addItems([*names, NO_MICROPHONE])
        is_mute = self._chosen == NO_MICROPHONE or self._failure or not self._microphone
        in_use = self._microphone.name if self._microphone and not is_mute else NO_MICROPHONE
        self.setCurrentIndex(self.findText(in_use))
        if self.view().isVisible():
            super().showPopup()  # to fit the new list
