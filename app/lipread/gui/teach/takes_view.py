"""A command's takes as small pictures of the lips. The chosen one plays."""

import time
from collections.abc import Sequence
from datetime import datetime

import cv2
import numpy as np
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QIcon, QPixmap, QShowEvent
from PySide6.QtWidgets import QLabel, QListView, QListWidget, QListWidgetItem, QWidget

from lipread.arrays import Array
from lipread.gui.widgets.controls import named
from lipread.gui.widgets.layouts import row
from lipread.gui.widgets.painting import to_image
from lipread.recognition.lesson import Lesson
from lipread.tracking.patch import HEIGHT, WIDTH

_THUMBNAIL, _PLAYER = QSize(WIDTH, HEIGHT) * 1.5, QSize(WIDTH, HEIGHT) * 4
_FRAME_INTERVAL = 40  # milliseconds: 25 fps
_REST_SECONDS = 0.7  # before a take plays again


class TakesView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._takes: list[Lesson] = []
        self._began = 0.0
        self.player = named(QLabel(), "The lips of the chosen take")
        self.player.setFixedSize(_PLAYER)
        self.list = named(QListWidget(), "Takes")
        self.list.setViewMode(QListView.ViewMode.IconMode)
        self.list.setMovement(QListView.Movement.Static)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setIconSize(_THUMBNAIL)
        self.list.setMinimumHeight(_PLAYER.height())
        self.list.currentRowChanged.connect(self._rewind)
        self._timer = QTimer(self, interval=_FRAME_INTERVAL)
        self._timer.timeout.connect(self._advance)
        layout = row(self.player, self.list)
        layout.setAlignment(self.player, Qt.AlignmentFlag.AlignTop)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    @property
    def chosen(self) -> Lesson | None:
        index = self.list.currentRow()
        return self._takes[index] if 0 <= index < len(self._takes) else None

    def show_takes(self, takes: Sequence[Lesson]) -> None:
        if list(takes) == self._takes:
            return
        self._takes = list(takes)
        self.list.clear()
        for take in takes:
            patches = take.utterance.patches
            picture = self._enlarged(patches[len(patches) // 2], _THUMBNAIL)
            icon = QIcon(picture)
            icon.addPixmap(picture, QIcon.Mode.Selected)
            self.list.addItem(QListWidgetItem(icon, _caption(take)))
        self.list.setCurrentRow(0)

    def _rewind(self) -> None:
        self._began = time.monotonic()
        self._advance()

    def _advance(self) -> None:
        if take := self.chosen:
            first, last = take.utterance.times[[0, -1]]
            moment = first + (time.monotonic() - self._began) % (last - first + _REST_SECONDS)
            patch = take.utterance.at(np.array([moment]))[0][0]
            self.player.setPixmap(self._enlarged(patch.astype(np.uint8), _PLAYER))

    def _enlarged(self, patch: Array, size: QSize) -> QPixmap:
        ratio = self.devicePixelRatioF()
        sides = round(size.width() * ratio), round(size.height() * ratio)
        image = to_image(cv2.resize(patch, sides, interpolation=cv2.INTER_CUBIC))
        image.setDevicePixelRatio(ratio)
        return QPixmap.fromImage(image)

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()


def _caption(take: Lesson) -> str:
    if take.is_talk:
        return "Talk"
    if take.taught_at is None:
        return "Earlier"
    taught = datetime.fromtimestamp(take.taught_at)
    is_today = taught.date() == datetime.now().date()
    return f"{taught:%H:%M}" if is_today else f"{taught.day} {taught:%b}"
