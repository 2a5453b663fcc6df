"""What has been read so far. It lives in memory until the user saves it."""

from collections import deque
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from lipread.recognition.lesson import NOT_A_COMMAND
from lipread.recognition.reading import Reading
from lipread.storage import replacing
from lipread.tables import write_table

MOST_ENTRIES = 1000
"""Bounds the memory: each keeps its lip patches, so that a correction can be learned."""


@dataclass(eq=False)
class Entry:
    when: str
    reading: Reading
    correction: str | None = None

    @property
    def text(self) -> str:
        if self.correction is None:
            reading = self.reading
            return reading.label if reading.accepted else f"not sure ({reading.label}?)"
        return "(not a command)" if self.correction == NOT_A_COMMAND else self.correction


class History:
    def __init__(self) -> None:
        self.entries: deque[Entry] = deque(maxlen=MOST_ENTRIES)

    def add(self, reading: Reading, live: bool) -> Entry:
        """Timed by the clock for a camera, and by its place in the video otherwise."""
        minutes, seconds = divmod(round(reading.utterance.start, 1), 60)
        when = f"{datetime.now():%H:%M:%S}" if live else f"{minutes:.0f}:{seconds:04.1f}"
        self.entries.append(Entry(when, reading))
        return self.entries[-1]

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
