"""Tells from their spelling alone which commands look alike on the lips."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from lipread.recognition.pronunciation import is_pronounceable, pronunciations
from lipread.recognition.visemes import Visemes, to_visemes

# Grouped by where the sounds are made; the costs are a judgement.
_TONGUE_ONLY = frozenset(to_visemes(["T", "S", "L", "K"]))
_SPREAD = frozenset(to_visemes(["IY", "IH", "EH"]))
_OPEN = frozenset(to_visemes(["EH", "AE", "AH", "AA"]))
_ROUNDED = frozenset(to_visemes(["W", "UW", "OW", "AO", "R"]))
_SIMILAR = (_TONGUE_ONLY, _SPREAD, _OPEN, _ROUNDED)
_SUBTLE, _PLAIN = 0.3, 1.0


def spelling_distance(first: str, second: str) -> float:
    """About how many plainly visible lip shapes differ. Raises `ChoiceError` for unknown words."""
    return _edit_distance(pronunciations(first)[0], pronunciations(second)[0])


def look_alike_pairs(labels: Sequence[str]) -> list[tuple[str, str]]:
    """The pairs that differ in no plainly visible shape. Unknown words are passed over."""
    candidates = defaultdict(list)
    for place, label in enumerate(labels):
        if is_pronounceable(label):
            candidates[_plain_shapes(pronunciations(label)[0])].append(place)
    places = sorted(pair for group in candidates.values() for pair in combinations(group, 2))
    pairs = ((labels[first], labels[second]) for first, second in places)
    return [pair for pair in pairs if spelling_distance(*pair) < _PLAIN]


def _plain_shapes(visemes: Visemes) -> Visemes:
    """What no subtle edit can change. Only labels that share it need to be compared."""
    kinds = {each: min(group) for group in (_SPREAD | _OPEN, _ROUNDED) for each in group}
    return tuple(kinds.get(each, each) for each in visemes if each not in _TONGUE_ONLY)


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
