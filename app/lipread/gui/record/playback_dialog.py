"""Plays a take back."""

from pathlib import Path

from PySide6.QtCore import QElapsedTimer, QTimer
from PySide6.QtWidgets import QWidget

from lipread.capture.microphone import play
from lipread.capture.video import VideoFile
from lipread.corpus.movie import read_sound
from lipread.gui.widgets.controls import Dialog
from lipread.gui.widgets.layouts import column
from lipread.gui.widgets.video_view import VideoView

_CHECK_INTERVAL = 10  # milliseconds: less than a frame lasts at 60 fps


class PlaybackDialog(Dialog):
    def __init__(self, path: Path, parent: QWidget) -> None:
        frames = VideoFile(path).frames()
        first = next(frames)  # a damaged file raises here, before there is a window
        super().__init__("Playback", parent)
        self.video, self._frames, self._due = VideoView(), frames, first
        self.setLayout(column(self.video))
        self.resize(800, 480)
        self._clock, self._timer = QElapsedTimer(), QTimer(self, interval=_CHECK_INTERVAL)
        self._timer.timeout.connect(self._advance)
        self.finished.connect(self._timer.stop)
        self.finished.connect(lambda: frames.close())
        if sound := read_sound(path):
            play(sound)
        self._clock.start()
        self._timer.start()

    def _advance(self) -> None:
        if self._due.time <= self._clock.elapsed() / 1000:
            self.video.show_frame(self._due)
            if following := next(self._frames, None):
                self._due = following
            else:
                self.accept()
