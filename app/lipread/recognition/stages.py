"""How the recogniser's first stage is driven, with or without threads."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from lipread.capture.frame import Frame
from lipread.errors import SourceError
from lipread.tracking.detector import TrackedFrame, UtteranceDetector
from lipread.tracking.gate import Gate, Segment
from lipread.tracking.utterance import Utterance


def detect_all(
    detector: UtteranceDetector, frames: Iterable[Frame], live: bool
) -> Iterator[TrackedFrame | Segment]:
    """All that the detector makes of one source, with what was being said when it ended."""
    detector.reset(everyone=not live)
    try:
        for frame in frames:
            yield from detector.feed(frame)
    except SourceError:
        yield from filter(None, [detector.release()])  # a cut-off video keeps its last word
        raise
    yield from filter(None, [detector.release()])


def single_utterance(tracked_frames: Iterable[TrackedFrame], start: float) -> Utterance | None:
    """What `detect_one` finds in a clip, from frames tracked already. Timed from `start`."""
    gate = Gate()
    gate.press()
    for tracked in tracked_frames:
        if tracked.lips:
            gate.feed(replace(tracked.lips, time=tracked.time - start))
    segment = gate.release()
    return segment.utterance if segment else None
