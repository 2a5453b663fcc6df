"""The recorder's choice of camera, microphone and pace."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QComboBox,
    QSpinBox,
    QWidget,
)

from lipread.capture.camera import PREFIX, Camera, Mode
from lipread.capture.microphone import Microphone
from lipread.gui.widgets.camera_picker import CameraPicker
from lipread.gui.widgets.controls import keeps_space_free
from lipread.gui.widgets.layouts import row
from lipread.gui.widgets.microphone_picker import MicrophonePicker
from lipread.session.modes.recording import RecordingMode
from lipread.session.settings import LONGEST_COUNTDOWN

_CAMERA_MODES = (Mode(1920, 1080), Mode(1280, 720), Mode(1280, 720, 60), Mode(640, 480))
_LEAST_CHARACTERS = 4  # that a list shows of its choice on a small screen


def shrinkable(box: QComboBox) -> QComboBox:
    """The list, no longer as wide as its longest item, so that users' text cannot widen a page."""
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(_LEAST_CHARACTERS)
    return box


class DeviceBar(QWidget):
    """Shows the recorder's settings, and keeps them up to date."""

    changed = Signal()
    """Another camera or microphone is to be opened."""

    def __init__(self, mode: RecordingMode) -> None:
        super().__init__()
        self._recording, settings = mode, mode.session.settings
        chosen = settings.recorder
        self._cameras = CameraPicker()
        self._cameras.show_source(settings.camera)
        self._cameras.picked.connect(self._pick_camera)
        self._cameras.currentTextChanged.connect(mode.name_camera)
        self._camera: Camera | None = None
        self.mode, self.pace = QComboBox(), QComboBox()
        self.mode.addItems(
            [f"{mode.width}x{mode.height}, {mode.fps} fps" for mode in _CAMERA_MODES]
        )
        self.mode.setCurrentText(chosen.mode)
        self.microphones = MicrophonePicker(chosen.microphone)
        self.pace.addItems(["Hands-free", "By key"])
        self.pace.setCurrentIndex(not chosen.hands_free)
        self.countdown = keeps_space_free(
            QSpinBox(maximum=LONGEST_COUNTDOWN, value=chosen.countdown, suffix=" s countdown")
        )
        self.mode.activated.connect(self._pick_mode)
        self.microphones.picked.connect(self._pick_microphone)
        self.microphones.failed.connect(self.changed)
        self.pace.activated.connect(self._pick_pace)
        self.countdown.valueChanged.connect(self._pick_pace)
        boxes = self.mode, self.microphones, self.pace
        for box, name in zip(boxes, ("Camera mode", "Microphone", "Pace")):
            keeps_space_free(box).setAccessibleName(name)
        self.countdown.setAccessibleName("Countdown")
        layout = row(shrinkable(self._cameras), self.mode, shrinkable(self.microphones))
        layout.setStretchFactor(self._cameras, 1)
        layout.setStretchFactor(self.microphones, 1)
        layout.addWidget(self.pace)
        layout.addWidget(self.countdown)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def camera(self) -> Camera:
        """The same object until the user picks a device, so that it need not be reopened."""
        if self._camera is None:
            which = self._recording.session.settings.camera.removeprefix(PREFIX)
            self._camera = Camera(which, _CAMERA_MODES[self.mode.currentIndex()])
        return self._camera

    def open_microphone(self) -> tuple[Microphone | None, str]:
        """The microphone, or None and the reason."""
        return self.microphones.open()

    def _pick_camera(self, name: str) -> None:
        self._recording.session.change_settings(camera=name)
        self._reopen()

    def _pick_mode(self) -> None:
        self._recording.change_settings(mode=self.mode.currentText())
        self._reopen()

    def _pick_microphone(self, name: str) -> None:
        self._recording.change_settings(microphone=name)
        self._reopen()

    def _reopen(self) -> None:
        self._camera = None
        self.changed.emit()

    def _pick_pace(self) -> None:
        hands_free = self.pace.currentIndex() == 0
        self._recording.change_settings(hands_free=hands_free, countdown=self.countdown.value())
