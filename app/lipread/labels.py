"""Labels and names as people type them."""

import unicodedata
from collections.abc import Iterable

from lipread.errors import ChoiceError

LONGEST_TEXT = 100
"""Characters in a label, prompt or name. A judgement, which the docs state as a limit."""


def tidy(text: str) -> str:
    """One spelling for what looks the same: single spaces, composed accents, nothing invisible."""
    visible = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(unicodedata.normalize("NFC", "".join(visible)).replace("\ufeff", "").split())


def checked(text: str, what: str = "A command") -> str:
    """The tidied text. If it is empty or too long, raises a `ChoiceError` that calls it `what`."""
    text = tidy(text)
    if not 0 < len(text) <= LONGEST_TEXT:
        raise ChoiceError(f"{what} must have 1 to {LONGEST_TEXT} characters.")
    return text


def from_folder_name(name: str) -> str:
    """The label that a folder's name stands for: an underscore is a space."""
    return tidy(name.replace("_", " "))


def spelled_alike(known: Iterable[str], texts: Iterable[str]) -> list[str]:
    """The texts, with one spelling for labels that differ only in case: the known, or the first."""
    spellings: dict[str, str] = {}
    for label in known:
        spellings.setdefault(label.casefold(), label)
    return [spellings.setdefault(text.casefold(), text) for text in texts]


def spelled_as_in(known: Iterable[str], text: str) -> str:
    """The known label that differs from the text only in case, or else the text."""
    return spelled_alike(known, [text])[0]
