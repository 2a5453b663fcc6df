"""Tells from their spelling alone which commands look alike on the lips."""

from collections.abc import Sequence
from itertools import combinations

from lipread.recognition.pronunciation import is_pronounceable, pronunciations
from lipread.recognition.visemes import Visemes, to_visemes

# Grouped by where the sounds are made; the costs are a judgement.
_TONGUE_ONLY = frozenset(to_visemes(["T", "S", "L", "K"]))
_SIMILAR = (
    _TONGUE_ONLY,
    frozenset(to_visemes(["IY", "IH", "EH"])),
    frozenset(to_visemes(["EH", "AE", "AH", "AA"])),
    frozenset(to_visemes(["W", "UW", "OW", "AO", "R"])),
)
_SUBTLE, _PLAIN = 0.3, 1.0


def spelling_distance(first: str, second: str) -> float:
    """About how many plainly visible lip shapes differ. Raises `ChoiceError` for unknown words."""
    return _edit_distance(pronunciations(first)[0], pronunciations(second)[0])


def look_alike_pairs(labels: Sequence[str]) -> list[tuple[str, str]]:
    """The pairs that differ in no plainly visible shape. Unknown words are passed over."""
    pairs = combinations(filter(is_pronounceable, labels), 2)
    return [pair for pair in pairs if spelling_distance(*pair) < _PLAIN]


def _edit_distance(first: Visemes, second: Visemes) -> float:
    row = [sum(map(_omission, second[:count]), 0.0) for count in range(len(second) + 1)]
    for one in first:
        above, row = row, [row[0] + _omission(one)]
        for at, other in enumerate(second):
            changed = above[at] + _substitution(one, other)
            row.append(min(changed, above[at + 1] + _omission(one), row[at] + _omission(other)))
    return row[-1]


def _omission(viseme: int) -> float:
    return _SUBTLE if viseme in _TONGUE_ONLY else _PLAIN


def _substitution(one: int, other: int) -> float:
    if one == other:
        return 0.0
    return _SUBTLE if any({one, other} <= group for group in _SIMILAR) else _PLAIN
