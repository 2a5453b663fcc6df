"""The streaming recogniser: a frame's whole way to a word, with no threads and no window.

frame -> Spotter (track, cut the lip patch, gate) -> utterance -> Reader (classify, fuse) -> word
"""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from lipread.capture.frame import Frame, Source
from lipread.capture.sources import open_source
from lipread.errors import SourceError
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Reading
from lipread.tracking.detector import TrackedFrame, UtteranceDetector
from lipread.tracking.face import Tracker
from lipread.tracking.gate import Segment


class Recogniser:
    """Not thread-safe. `session.pipeline` runs the same two stages on threads of their own."""

    def __init__(self, reader: Reader | None = None, tracker: Tracker | None = None) -> None:
        self.reader = reader or Reader()
        self.detector = UtteranceDetector(tracker)
        self.detector.gate.pause = self.reader.pause

    def feed(self, frame: Frame) -> list[TrackedFrame | Reading]:
        """Take the next frame, at any rate. Readings that are not `final` may yet be replaced."""
        return [
            self.reader.read_segment(event) if isinstance(event, Segment) else event
            for event in self.detector.feed(frame)
        ]

    def finish(self) -> Reading | None:
        """Read what was being said when the frames ended."""
        cut = self.detector.release()
        return self.reader.read_segment(cut) if cut else None

    def reset(self) -> None:
        """Forget the speaker and any speech in progress."""
        self.detector.reset()

    def read(self, source: Source | str | Path) -> Iterator[Reading]:
        """The final reading of every utterance in a source, each as soon as it ends.

        In place of a source, give anything that `open_source` takes.
        """
        source = _opened(source)
        self.detector.reset(everyone=not source.live)
        try:
            with closing(source.frames()) as frames:
                for frame in frames:
                    yield from (e for e in self.feed(frame) if isinstance(e, Reading) and e.final)
        except SourceError:
            yield from filter(None, [self.finish()])  # a cut-off video keeps its last word
            raise
        yield from filter(None, [self.finish()])

    def read_one(self, source: Source | str | Path) -> Reading | None:
        """Read a clip that holds one utterance. If it has none, see `detector.why_nothing`."""
        with closing(_opened(source).frames()) as frames:
            utterance = self.detector.detect_one(frames)
        return self.reader.read(utterance) if utterance else None


def _opened(source: Source | str | Path) -> Source:
    return open_source(source) if isinstance(source, str | Path) else source
