"""The parts of a model that describe lips, whatever the labels. A new model can borrow them."""

from dataclasses import dataclass

from lipread.recognition.networks import Encoder
from lipread.recognition.sounds import VisemeScorer
from lipread.tracking.shape_regression import ShapeRegressor


@dataclass(frozen=True, eq=False)
class Backbone:
    encoder: Encoder
    sounds: VisemeScorer
    regressor: ShapeRegressor
    speakers: dict[str, str]
    """Whom the networks were trained on, with the words that each said."""
    window: int
    parts: int = 1
    """For these two, see `Encoder.summarise`."""

    def has_seen(self, speaker: str, label: str) -> bool:
        """Whether the networks were trained on this speaker saying these words.

        The id alone would not tell, since many corpora have an S01.
        """
        return set(label.lower().split()) <= set(self.speakers.get(speaker, "").split())
