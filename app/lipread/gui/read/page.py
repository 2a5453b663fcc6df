"""The main page: the video, the word, and all that explains the word."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QTabWidget, QWidget

from lipread.capture.synthetic import SyntheticSpeaker
from lipread.gui.bridge import SessionBridge
from lipread.gui.read.choices_panel import ChoiceTabs
from lipread.gui.read.history_panel import HistoryPanel
from lipread.gui.widgets.controls import keeps_space_free, label
from lipread.gui.widgets.gauges import ConfidenceBars, PatchView, SpeechMeter
from lipread.gui.widgets.layouts import STRETCH, column, panel, row
from lipread.gui.widgets.video_view import VideoView
from lipread.tracking.detector import TrackedFrame
from lipread.tracking.status import State, Status

_NOTICE_DURATION = 3000  # milliseconds
_IDLE_TITLES = {State.LOST: "No camera", State.FAILED: "That did not work", State.ENDED: "The end"}


class ReadPage(QWidget):
    def __init__(self, bridge: SessionBridge, offers: Sequence[QWidget]) -> None:
        """`offers` are the buttons to show in place of a missing picture."""
        super().__init__()
        self._session = bridge.session
        self.video = VideoView(bridge)
        self.video.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._idle_title = label(scale=2.2, bold=True, wrap=False)
        self._idle_title.setStyleSheet("color: white")
        title = row(STRETCH, self._idle_title, STRETCH)
        self.idle = panel(column(STRETCH, title, row(STRETCH, *offers, STRETCH), STRETCH))
        self.video.setLayout(column(self.idle))
        self.line = label(scale=1.5, bold=True)
        self._notice = QTimer(self, singleShot=True, interval=_NOTICE_DURATION)
        self._notice.timeout.connect(self._refresh_line)
        self._patch, self._meter = PatchView(), SpeechMeter()
        self._patch.setFixedSize(96, 60)
        self._meter.setFixedSize(220, 60)
        self.guesses, self.votes = (
            ConfidenceBars("Top guesses", 3, 34),
            ConfidenceBars("Classifiers", 4, 25),
        )
        self.history, self.choices = HistoryPanel(bridge), ChoiceTabs(bridge.session)
        self._lay_out()
        bridge.status.connect(self._show_status)
        bridge.tracked.connect(self._show_tracked)
        bridge.reading.connect(self._show_reading)
        bridge.notice.connect(self._show_notice)
        bridge.reader_changed.connect(self.choices.show_reader)

    def _lay_out(self) -> None:
        strip = QGridLayout()
        strip.addWidget(self.line, 0, 0, 2, 1)
        strip.addWidget(self._patch, 0, 1)
        strip.addWidget(self._meter, 0, 2)
        strip.addWidget(label("Model's view", 0.85, wrap=False), 1, 1)
        strip.addWidget(label("Lip motion; speech is above the line", 0.85, wrap=False), 1, 2)
        strip.setColumnStretch(0, 1)
        self.tabs = keeps_space_free(QTabWidget())
        self.tabs.addTab(self.history, "&History")
        self.tabs.addTab(self.choices.commands_tab, "&Commands")
        self.tabs.addTab(self.choices.settings_tab, "&Settings")
        headings = label("Top guesses", bold=True), label("Classifiers", bold=True)
        side = panel(column(headings[0], self.guesses, headings[1], self.votes, self.tabs))
        side.setFixedWidth(360)
        main = column(self.video, strip)
        main.setStretch(0, 1)
        self.setLayout(row(main, side))

    def _show_reading(self) -> None:
        reading = self._session.reading_mode.latest
        self.guesses.show_guesses(reading)
        self.votes.show_votes(reading)

    def _show_notice(self, text: str) -> None:
        """Borrow the line for a few seconds."""
        if text:
            self.line.setText(text)
            self._notice.start()

    def _show_status(self, status: Status) -> None:
        self._notice.stop()
        self.idle.setVisible(status.state in _IDLE_TITLES)
        self._idle_title.setText(_IDLE_TITLES.get(status.state, ""))
        is_synthetic = isinstance(self._session.source, SyntheticSpeaker)
        self.video.badge = "Synthetic speaker: not a real person" if is_synthetic else ""
        self._show_tracked(None)

    def _show_tracked(self, tracked: TrackedFrame | None) -> None:
        self._patch.show_tracked(tracked)
        self._meter.show_tracked(tracked)
        self._refresh_line()

    def _refresh_line(self) -> None:
        if not self._notice.isActive():
            live = self._session.is_live
            ready = (
                "Mouth a command, or hold Space while you do." if live else "Watching the video."
            )
            self.line.setText(self._session.guidance.line(ready))
