"""The cards of an event, and how hands are dealt that look unlike on the lips."""

import random
from collections.abc import Collection, Sequence
from itertools import combinations

import numpy as np

from lipread.errors import ChoiceError
from lipread.labels import LONGEST_TEXT, checked, spelled_alike, tidy
from lipread.recognition.look_alikes import spelling_distance
from lipread.recognition.model import Model
from lipread.recognition.pronunciation import is_pronounceable, pronunciations
from lipread.recognition.typed import MOST_TYPED

HAND = 4
"""Cards on the screen at once."""

# These are judgements, not fits.
_HANDS_COMPARED = 40  # more would deal the same few hands all day
_PLENTY = 3 * HAND
_CLEARLY_UNLIKE = 5.0  # lip shapes: what two labels differ by that are never confused
_FRAMES_PER_SHAPE = 3.0  # a fifth of a second


class Deck:
    def __init__(self, cards: Sequence[str], model: Model, seed: int | None = None) -> None:
        self.cards = tuple(cards)
        self._model, self._random = model, random.Random(seed)
        self._last_hand: tuple[str, ...] = ()
        self._distances: dict[tuple[str, str], float] = {}

    def deal(self, count: int = HAND, avoid: Sequence[str] = ()) -> tuple[str, ...]:
        """Of some random hands, the one whose two most alike cards are least alike.

        The cards to `avoid` are left out while a full hand remains. So are those of the last hand,
        for variety, but only while plenty remain: looking unlike matters more.
        """
        pool = list(self.cards)
        for unwanted, fewest in ((avoid, count), (self._last_hand, _PLENTY)):
            for card in unwanted:
                if card in pool and len(pool) > fewest:
                    pool.remove(card)
        hands = (self._random.sample(pool, min(count, len(pool))) for _ in range(_HANDS_COMPARED))
        self._last_hand = tuple(max(hands, key=self._least_distance))
        return self._last_hand

    def _least_distance(self, hand: Sequence[str]) -> float:
        """About how many plainly visible lip shapes tell the two most alike cards apart."""
        return min((self._distance(*pair) for pair in combinations(sorted(hand), 2)), default=0)

    def _distance(self, first: str, second: str) -> float:
        if (first, second) not in self._distances:
            if is_pronounceable(first) and is_pronounceable(second):
                distance = spelling_distance(first, second)
            else:
                distance = _distance_by_model(self._model, first, second)
            self._distances[first, second] = distance
        return self._distances[first, second]


def _distance_by_model(model: Model, first: str, second: str) -> float:
    """For labels that are not English: by their lengths, and by how the classifiers mix them up."""
    if not {first, second} <= set(model.labels):
        return _CLEARLY_UNLIKE  # one is typed English, and the other is of another language
    pair, calibration = [model.labels.index(first), model.labels.index(second)], model.calibration
    distance = np.ptp(np.array(calibration.lengths)[pair]) / _FRAMES_PER_SHAPE
    if calibration.confusions:
        votes = np.sum(list(calibration.confusions.values()), axis=0)[pair]
        shares = votes / np.maximum(votes.sum(axis=1, keepdims=True), 1)
        distance += _CLEARLY_UNLIKE * (1 - shares.min(axis=0).sum())
    return float(distance)


def cards_in_play(
    labels: Sequence[str], ignored: Collection[str], own: Sequence[str]
) -> tuple[str, ...]:
    """The model's labels that are not ignored and the organiser's own, made up to a full hand."""
    typed = filter(_is_playable, spelled_alike(labels, map(tidy, own[:MOST_TYPED])))
    cards = [*dict.fromkeys([*(label for label in labels if label not in ignored), *typed])]
    spare = [label for label in labels if label not in cards]
    return (*cards, *spare[: max(HAND - len(cards), 0)])


def _is_playable(card: str) -> bool:
    """The settings keep whatever was typed, so that the organiser can mend it."""
    return len(card) <= LONGEST_TEXT and is_pronounceable(card)


def parse_own_cards(text: str) -> tuple[str, ...]:
    """One card a line, each once. Raises `ChoiceError` for what cannot be read from spelling."""
    lines = [line for line in text.splitlines() if tidy(line)]
    if len(lines) > MOST_TYPED:
        raise ChoiceError(f"You can type at most {MOST_TYPED} cards.")
    cards = spelled_alike((), (checked(line, "A card") for line in lines))
    for card in cards:
        try:
            pronunciations(card)
        except ChoiceError as error:
            raise ChoiceError(
                f"Lipread cannot pronounce the card “{card}”. "
                "Check its spelling, or write it as English words that sound the same."
            ) from error
    return tuple(dict.fromkeys(cards))
