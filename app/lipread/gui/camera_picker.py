"""A list of the attached cameras."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from lipread.capture.camera import PREFIX, list_cameras
from lipread.gui.parts import keeps_space_free


class CameraPicker(QComboBox):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__(placeholderText="Choose a camera")
        self.setAccessibleName("Camera")
        keeps_space_free(self).setMinimumContentsLength(16)
        self.activated.connect(lambda: self.picked.emit(self.currentData()))

    def show_source(self, source: str) -> None:
        self.clear()
        cameras = list_cameras() or {0: "Default camera"}
        names = list(cameras.values())
        for number, name in cameras.items():
            # A name survives replugging and a number may not, but twins share their name.
            unique = sum(name.casefold() in other.casefold() for other in names) == 1
            by_name = unique and name != "Default camera"
            self.addItem(name, f"{PREFIX}{name if by_name else number}")
            if source in (f"{PREFIX}{name}", f"{PREFIX}{number}"):
                self.setCurrentIndex(self.count() - 1)

    def showPopup(self) -> None:
        self.show_source(self.currentData() or "")  # cameras come and go
        super().showPopup()
