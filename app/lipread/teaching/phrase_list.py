"""A list of commands as people type or paste it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lipread.errors import ChoiceError
from lipread.labels import checked, spelled_alike, tidy
from lipread.recognition.look_alikes import look_alike_pairs
from lipread.recognition.pronunciation import is_pronounceable

MOST_PHRASES = 200
"""In one list. A judgement, which the docs state as a limit."""

_QUOTED_CHARACTERS = 30  # of a line that is too long, to point the user to it
# Word processors put a tab behind a bullet or number, and Word's bullet is a private character.
_LIST_MARK = re.compile(r"^\s*(?:[•◦▪‣·\uf0b7]\s*|[-*\u2013\u2014]\s+|\d{1,3}[.)]\s+)")


def parse_phrases(text: str, known: Iterable[str] = ()) -> list[str]:
    """One command for each line or spreadsheet cell, once, without bullets or numbering.

    One that differs from a `known` label only in case is spelled as that label.

    Raises:
        ChoiceError: A command or the list is too long.
    """
    lines = (_LIST_MARK.sub("", line) for line in text.replace("\ufeff", "").splitlines())
    cells = (tidy(cell) for line in lines for cell in line.split("\t"))
    phrases = list(dict.fromkeys(spelled_alike(known, filter(None, cells))))
    if len(phrases) > MOST_PHRASES:
        raise ChoiceError(f"That is {len(phrases)} commands. Add at most {MOST_PHRASES} at a time.")
    return [checked(phrase, f"“{phrase[:_QUOTED_CHARACTERS]}…”") for phrase in phrases]


class SpellingCheck(NamedTuple):
    unknown: list[str]
    """The phrases that cannot be read from their spelling."""
    look_alikes: list[tuple[str, str]]
    """The pairs that hold one of the phrases."""


def check_spelling(phrases: Sequence[str], known: Sequence[str]) -> SpellingCheck:
    """Slow for a long list. Any thread may run it."""
    pairs = look_alike_pairs(list(dict.fromkeys([*phrases, *known])))
    return SpellingCheck(
        [phrase for phrase in phrases if phrase not in known and not is_pronounceable(phrase)],
        [pair for pair in pairs if pair[0] in phrases],
    )
