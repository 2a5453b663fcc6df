"""Plays back the take that has just been made, whether it was kept or not."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from lipread.gui.record.take_player import TakePlayer
from lipread.gui.widgets.controls import Dialog, button, label
from lipread.gui.widgets.layouts import column

_SIZE = 720, 480  # fits a screen of 960x540


class PlaybackDialog(Dialog):
    def __init__(self, take_folder: Path, parent: QWidget) -> None:
        super().__init__("Playback", parent)
        self.player, self._fault = TakePlayer(is_editable=False), label(tone="warning")
        self.player.controls.addWidget(button("Close", self.accept))
        self.setLayout(column(self._fault, self.player))
        self.resize(*_SIZE)
        self._fault.hide()
        self.player.loaded.connect(self._begin)
        self.player.open(take_folder)
        self.player.timeline.setFocus()

    def _begin(self) -> None:
        self._fault.setText(self.player.fault)
        self._fault.setVisible(bool(self.player.fault))
        self.player.toggle()
