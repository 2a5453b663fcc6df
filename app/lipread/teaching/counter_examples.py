"""What must press no key: the commands that resemble bound ones, and ordinary talk."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from statistics import median

import numpy as np

from lipread.recognition.lesson import NOT_A_COMMAND, Lesson
from lipread.recognition.look_alikes import spelling_distance
from lipread.recognition.pronunciation import is_pronounceable
from lipread.teaching.retention import MOST_TALK
from lipread.tracking.patch import Lips
from lipread.tracking.utterance import RATE, Utterance

# These values are judgements, which keep "Control slides" to about a minute.
TALK_SECONDS = 8.0
LOOK_ALIKE_TAKES = 2

_USUAL_COMMAND_SECONDS = 0.8  # the size of a piece where no command has been taught
_SHORTEST_PIECE_FRAMES = 5  # a third of a second
_LONGEST_GAP_SECONDS = 0.5  # between two tracked frames of one stretch of talk


def choose_look_alikes(bound: Collection[str], labels: Sequence[str], each: int = 1) -> list[str]:
    """For each bound command, the `each` other labels that are spelled most like it on the lips.

    A label is chosen once, so a later command gets its next nearest. Unknown words are passed over.
    """
    left = [label for label in labels if label not in bound and is_pronounceable(label)]
    chosen: list[str] = []
    for command in filter(is_pronounceable, bound):
        left.sort(key=partial(spelling_distance, command))
        chosen, left = chosen + left[:each], left[each:]
    return chosen


def cut_talk(talk: Sequence[Utterance], commands: Sequence[Lesson]) -> list[Lesson]:
    """Counter-examples: half-overlapping pieces of the talk, each as long as a usual command.

    Of more than a profile keeps, an evenly spread choice is returned.
    """
    spans = [(lesson.utterance.length - 1) / RATE for lesson in commands]
    seconds = median(spans or [_USUAL_COMMAND_SECONDS])
    pieces = [piece for utterance in talk for piece in _pieces(utterance, seconds)]
    kept = np.linspace(0, len(pieces) - 1, min(len(pieces), MOST_TALK)).round().astype(int)
    return [Lesson(NOT_A_COMMAND, pieces[index], is_talk=True) for index in kept]


def _pieces(talk: Utterance, seconds: float) -> Iterator[Utterance]:
    first, spare = talk.times[0], max(talk.times[-1] - talk.times[0] - seconds, 0)
    for start in np.linspace(first, first + spare, round(2 * spare / seconds) + 1):
        inside = np.abs(talk.times - start - seconds / 2) <= seconds / 2 + 0.5 / RATE
        if inside.sum() >= _SHORTEST_PIECE_FRAMES:
            yield talk.only(inside)


class TalkSample:
    """Gathers the lips while they move, until there are `TALK_SECONDS` of them."""

    def __init__(self) -> None:
        self._stretches: list[list[Lips]] = []

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        seconds = sum(frames[-1].time - frames[0].time for frames in self._stretches)
        return min(seconds / TALK_SECONDS, 1)

    @property
    def utterances(self) -> list[Utterance]:
        stretches = (frames for frames in self._stretches if len(frames) > 1)
        return [Utterance.of(frames, frames[0].time, frames[-1].time) for frames in stretches]

    def add(self, lips: Lips) -> None:
        """Give it only frames in which the person is speaking."""
        latest = self._stretches[-1][-1].time if self._stretches else float("-inf")
        if not 0 < lips.time - latest <= _LONGEST_GAP_SECONDS:
            self._stretches.append([])
        self._stretches[-1].append(lips)
