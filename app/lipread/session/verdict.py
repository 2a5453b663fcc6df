"""A reading, graded in plain words. The grade follows `accepted`, so the two never disagree."""

from enum import Enum

from lipread.recognition.reading import Reading

# These only choose words, and are judgements.
_SURE_CONFIDENCE = 0.95
_GUESS_CONFIDENCE = 0.2


class Verdict(Enum):
    PROVISIONAL = "Still reading"
    SURE = "Sure"
    FAIRLY_SURE = "Fairly sure"
    NOT_SURE = "Not sure"
    GUESS = "Only a guess"


def grade(reading: Reading) -> Verdict:
    if not reading.final:
        return Verdict.PROVISIONAL
    if reading.accepted:
        return Verdict.SURE if reading.confidence >= _SURE_CONFIDENCE else Verdict.FAIRLY_SURE
    return Verdict.NOT_SURE if reading.confidence >= _GUESS_CONFIDENCE else Verdict.GUESS
