"""What one step of the network's training sees: commands, garbled takes, and other talk."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator

from lipread.arrays import Array
from lipread.corpus.take import Take
from lipread.recognition.networks import WINDOW
from lipread.tracking.utterance import RATE, Utterance
from lipread.training.data.talk import Sentence
from lipread.training.data.variants import garbled, loosened, pick
from lipread.training.data.visemes import visemes
from lipread.training.networks.augmentation import Clips

_COMMANDS, _GARBLED, _TALK = 32, 5, 10
_LOOSE_SHARE = 0.3  # with none, loose cuts are misread; with all, clean ones are
_SLOP = 0.7 / RATE  # how early or late a cut may be


class Batch(NamedTuple):
    clips: Clips
    truths: torch.Tensor
    """For the commands and garbled takes, which come first. The talk has none."""
    visemes: list[list[int]]
    """For every clip; empty where they are unknown."""


class Batches:
    def __init__(
        self, takes: Sequence[Take], labels: Sequence[str], sentences: Sequence[Sentence]
    ) -> None:
        self._takes, self._labels = takes, labels
        self._fellows: dict[str, list[Utterance]] = defaultdict(list)
        for take in takes:
            self._fellows[take.speaker].append(take.utterance)
        talkers: dict[str, list[Sentence]] = defaultdict(list)
        for sentence in sentences:
            talkers[sentence.speaker].append(sentence)
        # A speaker of whole sentences has more to show than one of single letters.
        self._talkers = [own for own in talkers.values() for _ in own[0].words]

    def __len__(self) -> int:
        return max(len(self._takes) // _COMMANDS, 1)

    def epoch(self, rng: Generator) -> Iterator[Batch]:
        for indices in np.array_split(rng.permutation(len(self._takes)), len(self)):
            yield self._batch([self._takes[index] for index in indices], rng)

    def _batch(self, takes: Sequence[Take], rng: Generator) -> Batch:
        fellows = [self._fellows[take.speaker] for take in takes]
        utterances = [
            loosened(take.utterance, own, rng) if rng.random() < _LOOSE_SHARE else take.utterance
            for take, own in zip(takes, fellows)
        ]
        utterances += [garbled(pick(fellows, rng), rng) for _ in range(_GARBLED)]
        truths = [self._labels.index(take.label) for take in takes] + [len(self._labels)] * _GARBLED
        windows = [_window(each, each.times[0], each.times[-1], rng) for each in utterances]
        shapes = [visemes(take.label) for take in takes] + [[]] * _GARBLED
        for _ in range(_TALK if self._talkers else 0):
            sentence = pick(pick(self._talkers, rng), rng)
            first = rng.integers(max(len(sentence.words) - 1, 1))
            words = sentence.words[first : first + rng.integers(2, 4)]
            windows.append(_window(sentence.utterance, words[0].start - 0.08, words[-1].end, rng))
            shapes.append(visemes(" ".join(word.text for word in words)))
        clips = Clips(*(torch.from_numpy(np.array(part, np.float32)) for part in zip(*windows)))
        return Batch(clips, torch.tensor(truths), shapes)


def _window(
    utterance: Utterance, start: float, end: float, rng: Generator
) -> tuple[Array, Array, float]:
    """The network's frames of a stretch, cut a little early or late and said at an uneven pace."""
    slop = min(_SLOP, (end - start) / 8)
    start, end = start + rng.uniform(-slop, slop), end + rng.uniform(-slop, slop)
    pace = np.interp(np.linspace(0, 3, WINDOW - 1), range(4), np.exp(rng.normal(0, 0.15, 4)))
    times = start + (end - start) * np.r_[0, np.cumsum(pace)] / pace.sum()
    return *utterance.at(times), (end - start) * RATE + 1
