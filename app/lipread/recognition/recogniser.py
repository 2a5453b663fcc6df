"""The streaming recogniser: a frame's whole way to a word, with no threads and no window.

frame -> UtteranceDetector (track, cut the lip patch, gate) -> Reader (classify, fuse) -> Reading
"""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from lipread.capture.frame import Frame, Source
from lipread.capture.sources import open_source
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading
from lipread.recognition.stages import detect_all
from lipread.tracking.detector import TrackedFrame, UtteranceDetector
from lipread.tracking.face import Tracker
from lipread.tracking.gate import Segment


class Recogniser:
    """Reads lips from a camera, a file, or frames that the caller supplies.

    It starts no threads, and one thread at a time may use it.

    Args:
        reader: What classifies each utterance. The default is `Reader()`.
        tracker: What finds the lips. The default is MediaPipe's face mesh.

    Raises:
        ModelError: No reader was given, and the bundled model is damaged.
    """

    def __init__(self, reader: Reader | None = None, tracker: Tracker | None = None) -> None:
        self.reader = reader or Reader()
        self.detector = UtteranceDetector(tracker)
        self.detector.gate.pause = self.reader.pause

    def feed(self, frame: Frame) -> list[TrackedFrame | Reading]:
        """Take the next frame, at any rate.

        Args:
            frame: It is skipped unless it is later than the last one, and due at 15 a second.

        Returns:
            A `TrackedFrame` and any readings, or nothing if the frame was skipped. A reading that
            is not `final` may yet be replaced.
        """
        return [
            self.reader.read_segment(event) if isinstance(event, Segment) else event
            for event in self.detector.feed(frame)
        ]

    def finish(self) -> Reading | None:
        """The final reading of speech that the last frame cut short, or None if there is none."""
        segment = self.detector.release()
        return self.reader.read_segment(segment) if segment else None

    def reset(self) -> None:
        """Forget the speaker and any speech in progress."""
        self.detector.reset()

    def read(self, source: Source | str | Path) -> Iterator[Reading]:
        """Read every utterance in a source.

        Args:
            source: A path, `camera:N`, or the result of `open_source`.

        Yields:
            The final reading of each utterance, as soon as it ends.

        Raises:
            SourceError: The source does not open, or is damaged or lost. What came before the
                fault is yielded first.
        """
        source = _as_source(source)
        with closing(source.frames()) as frames:
            for event in detect_all(self.detector, frames, source.live):
                if isinstance(event, Segment) and event.final:
                    yield self.reader.read_segment(event)

    def read_one(self, source: Source | str | Path) -> Reading | None:
        """Read a clip that holds one utterance, with or without rest around it.

        Args:
            source: A path, or the result of `open_source`. It is read to its end.

        Returns:
            The reading, or None if there is no face or no speech: see `detector.why_nothing`.

        Raises:
            SourceError: The source does not open, or is damaged.
        """
        with closing(_as_source(source).frames()) as frames:
            utterance = self.detector.detect_one(frames)
        return self.reader.read(utterance) if utterance else None


def _as_source(source: Source | str | Path) -> Source:
    return open_source(source) if isinstance(source, str | Path) else source
