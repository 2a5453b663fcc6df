"""What has been read so far. It lives in memory until the user saves it."""

from collections import deque
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from lipread.capture.frame import Source
from lipread.recognition.lesson import NOT_A_COMMAND
from lipread.recognition.reading import Reading
from lipread.storage import replacing
from lipread.tables import write_table
from lipread.tracking.utterance import Utterance

MOST_ENTRIES = 1000
"""Bounds the memory: each keeps its lip patches, so that a correction can be learned."""

_START_TOLERANCE = 0.15  # seconds: two tracked frames, since a replay may track others


@dataclass(eq=False)
class Entry:
    when: str
    reading: Reading
    correction: str | None = None
    recording: Source | None = None
    """The video that it was read from. None for a camera."""
    performed: str = ""
    """What its action did, such as "Pressed right."; or nothing."""

    @property
    def text(self) -> str:
        if self.correction is None:
            reading = self.reading
            return reading.label if reading.accepted else f"not sure ({reading.label}?)"
        return "(not a command)" if self.correction == NOT_A_COMMAND else self.correction


class History:
    def __init__(self) -> None:
        self.entries: deque[Entry] = deque(maxlen=MOST_ENTRIES)

    def add(self, reading: Reading, recording: Source | None) -> Entry:
        """Timed by its place in the recording, or with none by the clock.

        What is read again in a replay keeps its entry, and with it any correction.
        """
        if recording is None:
            entry = Entry(f"{datetime.now():%H:%M:%S}", reading)
        elif earlier := self._overlapping(reading.utterance, recording):
            # After a jump into the middle of an utterance, only its end has been seen.
            is_whole = reading.utterance.start < earlier.reading.utterance.start + _START_TOLERANCE
            if is_whole and earlier.correction is None:
                earlier.reading = reading
            return earlier
        else:
            minutes, seconds = divmod(round(reading.utterance.start, 1), 60)
            entry = Entry(f"{minutes:.0f}:{seconds:04.1f}", reading, recording=recording)
        self.entries.append(entry)
        return entry

    def _overlapping(self, utterance: Utterance, recording: Source) -> Entry | None:
        for entry in self.entries:
            other = entry.reading.utterance
            shared = min(other.end, utterance.end) - max(other.start, utterance.start)
            shorter = min(other.end - other.start, utterance.end - utterance.start)
            if entry.recording is recording and shared > shorter / 2:
                return entry
        return None

    def as_text(self) -> str:
        return "".join(f"{entry.when}  {entry.text}\n" for entry in self.entries)

    def save(self, path: Path) -> None:
        """As a table if the name ends in .csv, else as text."""
        if path.suffix.lower() == ".csv":
            rows = (
                (e.when, e.text, e.reading.label, f"{e.reading.confidence:.3f}", e.reading.accepted)
                for e in self.entries
            )
            write_table(path, ("time", "shown", "best guess", "confidence", "accepted"), rows)
        else:
            with replacing(path) as file:
                file.write(self.as_text().encode())
