"""Shows how loud the microphone hears, so that its level can be set before anyone is recorded."""

from math import log10

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from lipread.corpus.checks import CLIPPED_AMPLITUDE, SILENT_AMPLITUDE
from lipread.gui.widgets.controls import label, named, set_tone
from lipread.gui.widgets.layouts import row
from lipread.session.modes.recording import RecordingMode

_FLOOR_DECIBELS = -60  # below full scale; a quiet room lies near it
_REFRESH_INTERVAL = 80  # milliseconds
_BAR_SIZE = 110, 8  # points


class LevelMeter(QWidget):
    """A bar in decibels, and words for the levels at which a take would be flagged."""

    def __init__(self, mode: RecordingMode) -> None:
        super().__init__()
        self._mode = mode
        self.bar = QProgressBar(minimum=_FLOOR_DECIBELS, maximum=0, textVisible=False)
        named(self.bar, "Microphone level").setFixedSize(*_BAR_SIZE)
        self.verdict = label(wrap=False, tone="muted")
        layout = row(label("Microphone", wrap=False), self.bar, self.verdict)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        timer = QTimer(self, interval=_REFRESH_INTERVAL)
        timer.timeout.connect(self._refresh)
        timer.start()

    def _refresh(self) -> None:
        peak = self._mode.sound_peak()
        self.setVisible(peak is not None)
        if peak is None:
            return
        decibels = 20 * log10(peak) if peak else _FLOOR_DECIBELS
        self.bar.setValue(round(min(max(decibels, _FLOOR_DECIBELS), 0)))
        is_clipped = peak >= CLIPPED_AMPLITUDE
        silence = "Silent" if peak <= SILENT_AMPLITUDE else ""
        self.verdict.setText("Too loud" if is_clipped else silence)
        set_tone(self.verdict, "warning" if is_clipped else "muted")
