"""Plays a take, with its timeline."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QElapsedTimer, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from lipread.capture.microphone import USUAL_RATE, Sound, play
from lipread.errors import LipreadError
from lipread.gui.record.timeline import Timeline
from lipread.gui.theme import set_icon
from lipread.gui.widgets.background import BackgroundCall
from lipread.gui.widgets.controls import label, primary
from lipread.gui.widgets.layouts import STRETCH, column, row
from lipread.gui.widgets.video_view import VideoView
from lipread.recording.playback import Playback

_CHECK_INTERVAL = 10  # milliseconds: less than a frame lasts at 60 fps
_SILENCE = Sound(np.zeros(1, np.float32), USUAL_RATE)  # playing it cuts off what was playing


def add_key(widget: QWidget, key: str) -> QShortcut:
    """A shortcut that works only while the widget has the focus."""
    return QShortcut(QKeySequence(key), widget, context=Qt.ShortcutContext.WidgetShortcut)


class TakePlayer(QWidget):
    """Takes are decoded off Qt's thread. Of those asked for meanwhile, only the last is."""

    loaded = Signal()
    """`playback` or `fault` has been set."""

    def __init__(self, is_editable: bool) -> None:
        super().__init__()
        self.playback: Playback | None = None
        self.fault = ""
        """Why the take cannot be played, if it cannot."""
        self.video, self.timeline = VideoView(), Timeline(is_editable)
        self.video.mirror = False  # as it is stored and exported
        self.play, self._time = (
            primary("Play", self.toggle, "play"),
            label(wrap=False, tone="muted"),
        )
        self.controls = row(self.play, self._time, STRETCH)
        """The row below the timeline. A view may add its own."""
        layout = column(self.video, self.timeline, self.controls)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self._folder: Path | None = None
        self._shown_index, self._played_from = -1, 0.0
        self._loading = BackgroundCall(lambda: _load(self._folder), self)
        self._clock, self._timer = QElapsedTimer(), QTimer(self, interval=_CHECK_INTERVAL)
        self._loading.done.connect(self._note_loaded)
        self._timer.timeout.connect(self._advance)
        self.timeline.sought.connect(self.seek)
        add_key(self.timeline, "Space").activated.connect(self.toggle)
        add_key(self.timeline, "Left").activated.connect(lambda: self._step(-1))
        add_key(self.timeline, "Right").activated.connect(lambda: self._step(1))
        self._show_playback(None)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def open(self, folder: Path | None) -> None:
        if folder != self._folder:
            self._folder, self.fault = folder, ""
            self._show_playback(None)
            self._loading.start()

    def toggle(self) -> None:
        """Pause, or play on. At the end, that is from the start."""
        if self.is_playing or not self.playback:
            self.pause()
            return
        position = self.timeline.position
        self._played_from = 0 if position >= self.playback.duration else position
        if sound := self.playback.sound_from(self._played_from):
            play(sound)
        self._clock.start()
        self._timer.start()
        self._name_button("Pause", "pause")

    def pause(self) -> None:
        if self.is_playing and self.playback and self.playback.sound:
            play(_SILENCE)
        self._timer.stop()
        self._name_button("Play", "play")

    def seek(self, time: float) -> None:
        self.pause()
        self._show_moment(time)

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause()

    def _note_loaded(self, result: tuple[Path | None, Playback | None, str]) -> None:
        folder, playback, fault = result
        if folder != self._folder:
            self._loading.start()
            return
        self.fault = fault
        self._show_playback(playback)
        self.loaded.emit()

    def _show_playback(self, playback: Playback | None) -> None:
        self.pause()
        self.playback = self.timeline.playback = playback
        self.timeline.trim, self._shown_index = playback.found_trim if playback else None, -1
        self.play.setEnabled(playback is not None)
        self.video.show_frame(None)
        self._time.clear()
        self._show_moment(0)

    def _step(self, frames: int) -> None:
        if self.playback:
            index = np.clip(self._shown_index + frames, 0, len(self.playback.times) - 1)
            self.seek(float(self.playback.times[index]))

    def _advance(self) -> None:
        assert self.playback
        time = self._played_from + self._clock.elapsed() / 1000
        self._show_moment(min(time, self.playback.duration))
        if time >= self.playback.duration:
            self.pause()

    def _show_moment(self, time: float) -> None:
        self.timeline.position = time
        self.timeline.update()
        if self.playback and (index := self.playback.index_at(time)) != self._shown_index:
            self._shown_index = index
            self.video.show_frame(self.playback.frame(index))
            self._time.setText(f"{self.playback.times[index]:.2f} s")

    def _name_button(self, text: str, icon: str) -> None:
        self.play.setText(text)
        set_icon(self.play, icon)


def _load(folder: Path | None) -> tuple[Path | None, Playback | None, str]:
    try:
        return folder, Playback.load(folder) if folder else None, ""
    except LipreadError as error:
        return folder, None, str(error)
