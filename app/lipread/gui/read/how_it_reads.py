"""The recogniser's workings, for the curious."""

from PySide6.QtWidgets import QFrame, QGridLayout

from lipread.gui.bridge import SessionBridge
from lipread.gui.widgets.controls import label
from lipread.gui.widgets.gauges import ConfidenceBars, PatchView, SpeechMeter
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading
from lipread.tracking.detector import TrackedFrame

_ROW_HEIGHT, _VOTES_HEIGHT = 24, 112  # points; the second leaves six classifiers legible
_SMALL = 0.9


class HowItReads(QFrame):
    def __init__(self, bridge: SessionBridge) -> None:
        super().__init__()
        self._session = bridge.session
        self.setProperty("kind", "card")
        self._patch, self._meter = PatchView(), SpeechMeter()
        self._patch.setFixedSize(120, 75)
        self._meter.setMinimumSize(80, 75)
        self._meter.setMaximumHeight(75)
        self.votes = ConfidenceBars("Classifiers", 4, _ROW_HEIGHT)
        self.votes.setMinimumHeight(_VOTES_HEIGHT)
        self.guesses = ConfidenceBars("Top guesses", 3, _ROW_HEIGHT)
        self.threshold = label(scale=_SMALL, wrap=False, tone="muted")
        grid = QGridLayout(self)
        grid.setVerticalSpacing(2)
        grid.setHorizontalSpacing(12)
        for place, (heading, gauge, rows, stretch) in enumerate(
            (
                ("What it sees", self._patch, 1, 0),
                ("Lip motion", self._meter, 1, 2),
                ("Classifiers", self.votes, 2, 4),
                ("Together", self.guesses, 1, 3),
            )
        ):
            grid.addWidget(label(heading, _SMALL, bold=True, wrap=False), 0, place)
            grid.addWidget(gauge, 1, place, rows, 1)
            grid.setColumnStretch(place, stretch)
        note = label("Motion above the line is speech.", _SMALL, wrap=False, tone="muted")
        grid.addWidget(note, 2, 0, 1, 2)
        grid.addWidget(self.threshold, 2, 3)
        bridge.tracked.connect(self._show_tracked)
        bridge.status.connect(self._clear)
        bridge.mode_entered.connect(self._clear)
        bridge.reading_mode_changed.connect(self._show_reading)

    def _show_tracked(self, tracked: TrackedFrame) -> None:
        if self._session.mode is self._session.reading_mode:
            self._patch.show_tracked(tracked)
            self._meter.show_tracked(tracked)

    def _clear(self) -> None:
        self._patch.show_tracked(None)
        self._meter.show_tracked(None)

    def _show_reading(self) -> None:
        reader, reading = self._session.reader, self._session.reading_mode.latest
        self.guesses.show_guesses(reading)
        self.votes.show_votes(reading)
        self.threshold.setText(_explain(reading, reader) if reader and reading else "")


def _explain(reading: Reading, reader: Reader) -> str:
    """Says why a high percentage was not enough. Rounding must not make the two look equal."""
    if reading.accepted:
        return "Enough to accept."
    needed = reader.taught_threshold if reading.taught else reader.threshold
    if round(100 * needed) > round(100 * reading.confidence):
        return f"It needs {needed:.0%}."
    return "Not quite enough."
