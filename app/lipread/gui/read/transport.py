"""Pause, replay and seek."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent, QShortcut
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from lipread.gui.bridge import SessionBridge
from lipread.gui.theme import set_icon
from lipread.gui.widgets.controls import button, keeps_space_free, label, named
from lipread.gui.widgets.layouts import panel, row
from lipread.tracking.status import State

JUMP = 5
"""Seconds that an arrow key moves in a video."""

_STEPS_PER_SECOND = 5  # of the slider, which is repainted at each step


class _SeekSlider(QSlider):
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The handle comes to the pointer, as in any video player, and can be dragged."""
        place = round(event.position().x())
        with QSignalBlocker(self):
            self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), place, self.width()))
        self.setSliderDown(True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)


class Transport(QWidget):
    """It is the button. `timeline` is placed apart, and shows itself for videos only."""

    def __init__(self, bridge: SessionBridge) -> None:
        super().__init__()
        self._session = bridge.session
        self.button = button("", self.toggle)
        self.slider = keeps_space_free(_SeekSlider(Qt.Orientation.Horizontal))
        named(self.slider, "Place in the video").setSingleStep(JUMP * _STEPS_PER_SECOND)
        self.slider.setPageStep(JUMP * _STEPS_PER_SECOND)
        self.slider.valueChanged.connect(self._seek)
        self.slider.sliderReleased.connect(self._seek)
        self._clock = label(wrap=False, tone="muted")
        self.timeline = panel(row(self.slider, self._clock))
        self.timeline.hide()
        layout = row(self.button)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        QShortcut("P", self, self.toggle)
        self._refresh()
        bridge.status.connect(self._refresh)
        bridge.paused.connect(self._refresh)
        bridge.tracked.connect(self._show_position)

    @property
    def _has_ended(self) -> bool:
        state = self._session.guidance.status.state
        return self._session.source is not None and state in (State.ENDED, State.FAILED)

    def toggle(self) -> None:
        if self._has_ended:
            self._session.restart_source()
        elif self._session.is_paused:
            self._session.resume()
        else:
            self._session.pause()

    def _seek(self) -> None:
        self._session.seek(self.slider.value() / _STEPS_PER_SECOND)

    def _refresh(self) -> None:
        session = self._session
        is_video = session.source is not None and not session.is_live
        if self._has_ended:
            text, icon = "Replay" if is_video else "Try again", "rotate-ccw"
        elif session.is_paused:
            text, icon = "Play" if is_video else "Resume", "play"
        else:
            text, icon = "Pause", "pause"
        self.button.setText(text)
        self.button.setToolTip(f"{text} (P)")
        set_icon(self.button, icon)
        self._show_position()

    def _show_position(self) -> None:
        source, position = self._session.source, self._session.position
        duration = source.duration if source else None
        if self.timeline.isHidden() == bool(duration):
            self.timeline.setVisible(bool(duration))
        if duration and not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                self.slider.setMaximum(round(duration * _STEPS_PER_SECOND))
                self.slider.setValue(round(position * _STEPS_PER_SECOND))
            self._clock.setText(f"{_minutes(position)} / {_minutes(duration)}")


def _minutes(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"
