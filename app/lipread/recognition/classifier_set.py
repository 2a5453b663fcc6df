"""The classifiers of one model. Each takes an utterance and gives a score to every label."""

from collections.abc import Iterable
from dataclasses import dataclass

from lipread.arrays import Array
from lipread.recognition.calibration import PAPER_CNN
from lipread.recognition.classical import describe
from lipread.recognition.linear import Linear
from lipread.recognition.networks import WINDOW, Encoder, PaperNetwork
from lipread.tracking.shape_regression import ShapeRegressor
from lipread.tracking.utterance import Utterance


@dataclass(frozen=True, eq=False)
class Features:
    """What a model knows of lips, apart from any labels. A new model can borrow it whole."""

    encoder: Encoder
    regressor: ShapeRegressor
    speakers: dict[str, str]
    """Whom the encoder was trained on, with the words that each said."""
    window: int = WINDOW
    parts: int = 1
    """See `Encoder.summarise`."""

    def has_seen(self, speaker: str, label: str) -> bool:
        """An id alone would not tell: many corpora have an S01."""
        return set(label.lower().split()) <= set(self.speakers.get(speaker, "").split())

    def describe(self, member: str, utterance: Utterance) -> Array:
        if member == "cnn":
            return self.encoder.summarise(utterance, self.window, self.parts)
        return describe(member, utterance, self.regressor)


@dataclass(frozen=True, eq=False)
class Members:
    labels: tuple[str, ...]
    features: Features
    heads: dict[str, Linear]
    """By member. The CNN's scores are log odds against "something else"."""
    paper_network: PaperNetwork | None = None

    def scores(self, utterance: Utterance, names: Iterable[str]) -> dict[str, Array]:
        return {name: self._score(name, utterance) for name in names}

    def _score(self, name: str, utterance: Utterance) -> Array:
        if name == PAPER_CNN and self.paper_network:
            return self.paper_network.scores(utterance)
        return self.heads[name](self.features.describe(name, utterance))
