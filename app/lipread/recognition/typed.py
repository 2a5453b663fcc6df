"""Commands that are read from their English spelling alone, with no takes."""

from collections.abc import Sequence

import numpy as np

from lipread.arrays import Array
from lipread.recognition.calibration import COMMAND_PRIOR
from lipread.recognition.fusion import log_odds
from lipread.recognition.pronunciation import pronunciations
from lipread.recognition.sounds import VisemeScorer
from lipread.tracking.utterance import Utterance

MOST_TYPED = 200
# However few are typed, none is expected more than one of the twenty built-in commands would be.
_FEWEST_RIVALS = 20
_FRAMES_PER_VISEME, _FRAMES_AT_THE_ENDS = 1.5, 5  # about the pace of MIRACL-VC1


class TypedCommands:
    def __init__(self, sounds: VisemeScorer, labels: Sequence[str]) -> None:
        """Raises `ChoiceError` for a word whose pronunciation is unknown."""
        self.labels = tuple(labels)
        self._sounds = sounds
        ways = [pronunciations(label) for label in labels]
        self._sequences = [sequence for own in ways for sequence in own]
        self._first_ways = np.cumsum([0, *map(len, ways)])[:-1]
        self.lengths = [_FRAMES_AT_THE_ENDS + _FRAMES_PER_VISEME * len(own[0]) for own in ways]
        """How many frames each usually takes."""

    def log_odds(self, utterance: Utterance) -> Array:
        """For each label, the log odds that it was said, against speech that is no command."""
        evidence = self._sounds.evidence(utterance, self._sequences)
        calibration = self._sounds.calibration
        prior = log_odds(COMMAND_PRIOR) - np.log(max(len(self.labels), _FEWEST_RIVALS))
        best = np.maximum.reduceat(evidence, self._first_ways)
        return calibration.scale * best + calibration.bias + prior
