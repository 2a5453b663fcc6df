"""A list of the attached cameras."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from lipread.capture.camera import PREFIX
from lipread.capture.camera_list import find_camera, list_cameras
from lipread.gui.bridge import SessionBridge
from lipread.gui.widgets.background import BackgroundCall
from lipread.gui.widgets.controls import keeps_space_free
from lipread.tracking.status import State, Status


class CameraPicker(QComboBox):
    picked = Signal(str)
    """With the source's name. A camera's name survives replugging, and its number may not."""

    def __init__(self) -> None:
        super().__init__(placeholderText="Choose a camera")
        self.setAccessibleName("Camera")
        keeps_space_free(self).setMinimumContentsLength(16)
        self._source = ""
        self._listing = BackgroundCall(list_cameras, self)
        self._listing.done.connect(self._show_cameras)
        self.activated.connect(self._pick)
        self._show_cameras({})

    def show_source(self, source: str) -> None:
        self._source = source
        self._listing.start()

    def showPopup(self) -> None:
        self._listing.start()  # cameras come and go
        super().showPopup()

    def _pick(self) -> None:
        self._source = self.currentData()
        self.picked.emit(self._source)

    def _show_cameras(self, cameras: dict[int, str]) -> None:
        self.clear()
        for name in cameras.values() or [""]:
            self.addItem(name or "Default camera", f"{PREFIX}{name}")
        if self._source.startswith(PREFIX):
            numbers = list(cameras) or [0]
            number = find_camera(self._source.removeprefix(PREFIX), cameras)
            self.setCurrentIndex(numbers.index(number) if number in numbers else -1)
        if self.view().isVisible():
            super().showPopup()  # to fit the new list


class SessionCameraPicker(CameraPicker):
    """Shows the session's camera, and switches the session to the one that is picked."""

    def __init__(self, bridge: SessionBridge) -> None:
        super().__init__()
        self._session = bridge.session
        self._follow_session()
        self.picked.connect(self._session.choose_camera)
        bridge.status.connect(self._note_status)

    def _note_status(self, status: Status) -> None:
        if status.state is State.OPENING:
            self._follow_session()

    def _follow_session(self) -> None:
        source = self._session.source
        if source and source.name != self._source:
            self.show_source(source.name)
