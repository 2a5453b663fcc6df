"""A model: labels, the classifiers that score them, and the calibration of their fusion."""

from collections.abc import Iterable
from dataclasses import dataclass

from lipread.arrays import Array
from lipread.recognition.backbone import Backbone
from lipread.recognition.calibration import Calibration
from lipread.recognition.classifiers.base import Classifier
from lipread.tracking.utterance import Utterance


@dataclass(frozen=True, eq=False, repr=False)
class Classifiers:
    """The classifiers that were fitted together, before any calibration."""

    labels: tuple[str, ...]
    backbone: Backbone
    by_name: dict[str, Classifier]

    def scores(self, utterance: Utterance, names: Iterable[str]) -> dict[str, Array]:
        return {name: self.by_name[name].scores(utterance) for name in names}


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    classifiers: Classifiers
    calibration: Calibration

    @property
    def labels(self) -> tuple[str, ...]:
        return self.classifiers.labels

    @property
    def backbone(self) -> Backbone:
        return self.classifiers.backbone
