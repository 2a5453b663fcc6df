"""Which of the cards on the screen was mouthed.

Nothing here is told the card that the visitor chose, or was asked for.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lipread.arrays import Array
from lipread.recognition.reader import Reader
from lipread.recognition.reading import Guess
from lipread.tracking.utterance import Utterance

OWN_WORD = "your\N{NO-BREAK SPACE}word"
"""The label of what a visitor teaches. No typed card is the same, since typing tidies spaces."""

# Below it lie 1 in 100 commands of MIRACL-VC1's folds 1 and 2, and most grimaces.
_LEAST_CONFIDENCE = 0.002
# These are judgements, not fits.
_CLEAR_SHARE = 0.8  # four times the confidence of the other cards together
_EVEN_ODDS = 0.5
_LEAST_OPENING = 0.04  # in the log of the lips' height over their width; tracking jitters by less
_SLOWEST_LETTERS_PER_SECOND = 6  # under half the pace of ordinary speech
_SPARE_SECONDS = 1.5  # for a breath before a card, and a smile after it


@dataclass(frozen=True, eq=False)
class Verdict:
    utterance: Utterance
    card: str
    share: float
    """That card's share of the confidence in all the cards shown."""
    votes: dict[str, Guess]
    """Each classifier's own choice among those that it knows, by the classifier's name."""
    confidence: float
    """The probability of that card against every other label, and against no command at all."""

    @property
    def is_clear(self) -> bool:
        return self.share >= _CLEAR_SHARE and self.confidence >= _LEAST_CONFIDENCE

    @property
    def may_be_a_fidget(self) -> bool:
        return self.confidence < _EVEN_ODDS


class Evidence:
    """What a reader makes of an utterance. It runs the networks, so make it on a worker."""

    def __init__(self, reader: Reader, utterance: Utterance) -> None:
        self._labels, self._utterance = reader.labels, utterance
        self._confidences, self._opinions = reader.weigh(utterance)

    def choose_among(self, cards: Sequence[str]) -> Verdict:
        """A forced choice: the reader's threshold plays no part, as strangers seldom reach it."""
        card, share = self._best(self._confidences, cards)
        confidence = float(self._confidences[self._labels.index(card)])
        votes = {}
        for name, opinion in self._opinions.items():
            # Most classifiers know only the model's own labels, which come first.
            known = [each for each in cards if each in self._labels[: len(opinion)]]
            if card in known and len(known) > 1:
                votes[name] = self._best(opinion, known)
        return Verdict(self._utterance, card, share, votes, confidence)

    def _best(self, confidences: Array, cards: Sequence[str]) -> Guess:
        shares = confidences[[self._labels.index(card) for card in cards]].astype(float)
        shares += np.finfo(float).tiny  # with no confidence in any card, all are even
        shares /= shares.sum()
        return Guess(cards[int(shares.argmax())], float(shares.max()))


def could_be_a_card(utterance: Utterance, cards: Sequence[str]) -> bool:
    """False for a smile, a twitch, or a chat that is longer than any of the cards."""
    longest = _SPARE_SECONDS + max(map(len, cards)) / _SLOWEST_LETTERS_PER_SECOND
    return utterance.duration <= longest and opens_and_closes(utterance)


def opens_and_closes(utterance: Utterance) -> bool:
    """Speech opens the mouth and closes it again. A smile widens it, or moves it one way only."""
    opening = np.log(utterance.aspects)
    before, after = np.minimum.accumulate(opening), np.minimum.accumulate(opening[::-1])[::-1]
    return bool((opening - np.maximum(before, after)).max() >= _LEAST_OPENING)
