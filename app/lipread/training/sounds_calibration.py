"""Fits what turns the sounds network's outputs into probabilities for typed commands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from lipread.recognition.sounds import MatchingConstants, VisemeScorer
from lipread.recognition.visemes import VISEMES, Visemes, to_visemes
from lipread.tracking.utterance import Utterance
from lipread.training.data.talk import ENGLISH, Recording

MATCHING = MatchingConstants(
    usual_spread=0.336,
    farthest_fellow=0.473,
    unrelated_distance=0.611,
    choice=(11.97, 1.27),
    presence=(-10.46, 12.91, 9.93, 8.32, 1.21, -0.9, 0.38, -1.01),
)
"""For the networks of this recipe, as `python -m benchmarks.matching` fits them."""

_MOST_WORDS, _FEWEST_VISEMES = 3, 3
_DURATIONS = 0.3, 1.5  # seconds: about as long as a command
_LEAD, _TAIL = 0.12, 0.05  # seconds kept before and after the words
_DECOYS = 19


def viseme_log_priors(recordings: Iterable[Recording]) -> tuple[float, ...]:
    words = (word for each in recordings if each.kind == ENGLISH for word in each.words)
    seen = [viseme for word in words for viseme in to_visemes(word.phonemes)]
    counts = np.bincount(seen, minlength=len(VISEMES) + 1)[1:] + 1
    return (0.0, *np.log(counts / counts.sum()).round(4).tolist())


def calibrated(sounds: VisemeScorer, held_out: Sequence[Recording]) -> VisemeScorer:
    """With the scale and bias that best tell a phrase's own visemes from those of other phrases."""
    phrases, rng = list(short_phrases(held_out)), np.random.default_rng(0)
    evidence, is_own = [], []
    for utterance, own in phrases:
        decoys = {phrases[at][1] for at in rng.integers(len(phrases), size=_DECOYS)} - {own}
        evidence += sounds.evidence(utterance, [own, *sorted(decoys)]).tolist()
        is_own += [True] + [False] * len(decoys)
    fitted = LogisticRegression(class_weight="balanced").fit(np.c_[evidence], is_own)
    scale, bias = round(fitted.coef_.item(), 4), round(fitted.intercept_.item(), 4)
    return replace(sounds, calibration=replace(sounds.calibration, scale=scale, bias=bias))


def short_phrases(recordings: Iterable[Recording]) -> Iterator[tuple[Utterance, Visemes]]:
    """Every run of known words that is about as long as a command."""
    for recording in recordings:
        for first in range(len(recording.words)):
            for end in range(first + 1, min(first + _MOST_WORDS, len(recording.words)) + 1):
                words = recording.words[first:end]
                visemes = to_visemes(phoneme for word in words for phoneme in word.phonemes)
                fits = _DURATIONS[0] <= words[-1].end - words[0].start < _DURATIONS[1]
                if fits and len(visemes) >= _FEWEST_VISEMES and all(w.phonemes for w in words):
                    start, stop = words[0].start - _LEAD, words[-1].end + _TAIL
                    yield recording.utterance(start, stop), visemes


def words_by_speaker(sayings: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From pairs of a speaker and a text, the form that `Backbone.speakers` has."""
    words = defaultdict(set)
    for speaker, text in sayings:
        if text:
            words[speaker].update(text.lower().split())
    return {speaker: " ".join(sorted(own)) for speaker, own in sorted(words.items())}
