"""Visemes: the groups of speech sounds that look alike on the lips."""

from collections.abc import Iterable
from itertools import groupby

type Visemes = tuple[int, ...]
"""Places in `VISEMES`, counted from 1, since 0 is CTC's blank."""

VISEMES = (
    *("P B M", "F V", "TH DH", "T D N", "S Z", "L", "CH JH SH ZH", "K G NG", "R ER", "W"),
    *("IY Y", "IH", "EH", "AE", "AH", "AA", "AO", "OW", "UW UH"),
)
"""The ARPAbet phonemes of each. Trained networks depend on this order."""

_NUMBERS = {phoneme: at for at, group in enumerate(VISEMES, 1) for phoneme in group.split()}
# A diphthong passes through two shapes, and an h has none of its own.
_SEEN_AS = {"EY": "EH IY", "AY": "AA IY", "AW": "AA W", "OY": "AO IY", "HH": ""}


def to_visemes(phonemes: Iterable[str]) -> Visemes:
    """What the lips show of ARPAbet phonemes. A shape that is held over two shows once."""
    seen = (part for phoneme in phonemes for part in _SEEN_AS.get(phoneme, phoneme).split())
    return tuple(number for number, _ in groupby(_NUMBERS[part] for part in seen))
