"""The phrases of someone who cannot use their voice, and which of them a reading may be."""

from collections.abc import Iterable, Sequence

from lipread.actions.guard import LEAST_CONFIDENCE
from lipread.errors import ChoiceError
from lipread.labels import checked, tidy
from lipread.recognition.reading import Reading

STARTER_PHRASES = (
    "Yes please",
    "No",
    "I need some help",
    "Please get the nurse",
    "I have a lot of pain",
    "I cannot breathe well",
    "Please clear my throat",
    "I am going to be sick",
    "I would like some water",
    "Something to eat",
    "I need the bathroom",
    "Change my position",
    "It is too warm in here",
    "Another blanket please",
    "I want to sleep",
    "What is going on?",
    "I am frightened",
    "Please phone my family",
    "Thank you very much",
    "I love you",
)
"""For each need, the wording that lay farthest from the rest by `spelling_distance`."""

MOST_PHRASES = 60
"""A judgement: more would take too long to find by touch."""

_FAINTEST_GUESS = 0.01  # a judgement: below it, the movement was a cough, a smile or other words


def parse_phrases(text: str) -> tuple[str, ...]:
    """One for each line that is not blank, without repeats. Raises `ChoiceError`."""
    phrases: dict[str, str] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if tidy(line):
            phrase = checked(line, f"The phrase on line {number}")
            phrases.setdefault(phrase.casefold(), phrase)
        if len(phrases) > MOST_PHRASES:
            raise ChoiceError(f"There can be {MOST_PHRASES} phrases at most.")
    if not phrases:
        raise ChoiceError("Type at least one phrase.")
    return tuple(phrases.values())


def phrases_among(labels: Iterable[str], phrases: Sequence[str]) -> list[str]:
    """The phrases that these labels stand for, in the labels' order. Case does not matter."""
    by_key = {phrase.casefold(): phrase for phrase in phrases}
    return [by_key[label.casefold()] for label in labels if label.casefold() in by_key]


def is_sure(reading: Reading) -> bool:
    """Whether to speak it unasked. As for any action, that takes a phrase that was taught."""
    return reading.accepted and reading.taught and reading.confidence >= LEAST_CONFIDENCE


def is_worth_offering(reading: Reading) -> bool:
    return reading.confidence >= _FAINTEST_GUESS
