"""Labels and names as people type them."""

import unicodedata
from collections.abc import Iterable

from lipread.errors import ChoiceError

LONGEST_TEXT = 100


def tidy(text: str) -> str:
    """One spelling for what looks the same: single spaces, composed accents, nothing invisible."""
    visible = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(unicodedata.normalize("NFC", "".join(visible)).replace("\ufeff", "").split())


def checked(text: str, what: str = "A command") -> str:
    text = tidy(text)
    if not 0 < len(text) <= LONGEST_TEXT:
        raise ChoiceError(f"{what} must have 1 to {LONGEST_TEXT} characters.")
    return text


def from_folder_name(name: str) -> str:
    return tidy(name.replace("_", " "))


def spelled_as_in(known: Iterable[str], text: str) -> str:
    """The known label that differs from the text only in case, or else the text."""
    return next((label for label in known if label.casefold() == text.casefold()), text)
