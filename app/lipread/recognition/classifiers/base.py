"""What every classifier does, and the linear kind that most of them are."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Literal, Self

import numpy as np

from lipread.arrays import Array
from lipread.recognition.backbone import Backbone
from lipread.tracking.utterance import Utterance

type Parameters = Mapping[str, Array]
type HeadFit = Literal["ridge", "quadratic", "logistic", "centroid"]


class Classifier(ABC):
    """Fusion, storage and evaluation know nothing about a classifier but this."""

    name: ClassVar[str]
    """Its name in `--engine` and in a model's files."""
    title: ClassVar[str]
    """Its name on screen."""
    is_fused: ClassVar[bool] = True
    """Whether the default engine counts it."""
    uses_networks: ClassVar[bool] = False
    """Whether it reads through the backbone's networks, which may know a corpus's speakers."""
    is_open_set: ClassVar[bool] = False
    """Whether a score says how well its label fits by itself, and not only beside the others."""

    @abstractmethod
    def scores(self, utterance: Utterance) -> Array:
        """One for each of the model's labels, the likeliest highest."""

    @abstractmethod
    def parameters(self) -> Parameters:
        """What was fitted, as arrays to store."""

    @classmethod
    @abstractmethod
    def restore(cls, backbone: Backbone, parameters: Parameters) -> Self:
        """The inverse of `parameters`."""


@dataclass(frozen=True, eq=False)
class LinearClassifier(Classifier):
    """A feature vector and a linear head. A subclass writes `describe`; training does the rest."""

    head_fit: ClassVar[HeadFit] = "ridge"
    """How `training.heads` fits its head."""
    uses_backbone: ClassVar[bool] = True
    """False if `describe` depends on nothing learned, so that all folds can share its features."""

    backbone: Backbone
    weights: Array
    """(features, labels)"""
    bias: Array
    """(labels,)"""
    basis: Array | None = None
    """For a quadratic head only: see `quadratic_terms`."""

    @staticmethod
    @abstractmethod
    def describe(utterance: Utterance, backbone: Backbone) -> Array:
        """A vector whose length does not depend on the utterance's."""

    def scores(self, utterance: Utterance) -> Array:
        return self.score_features(self.describe(utterance, self.backbone))

    def score_features(self, features: Array) -> Array:
        terms = features if self.basis is None else quadratic_terms(features, self.basis)
        return terms @ self.weights + self.bias

    def parameters(self) -> Parameters:
        basis = {} if self.basis is None else {"basis": self.basis.astype(np.float16)}
        return {"weights": self.weights.astype(np.float16), "bias": self.bias, **basis}

    @classmethod
    def restore(cls, backbone: Backbone, parameters: Parameters) -> Self:
        return cls(backbone, **{name: each.astype(np.float32) for name, each in parameters.items()})


def quadratic_terms(features: Array, basis: Array) -> Array:
    """The products of every two among 1 and some components. `basis` ends in a row of offsets."""
    components = features @ basis[:-1] + basis[-1]
    terms = np.concatenate([components, np.ones_like(components[..., :1])], axis=-1)
    first, second = _pairs(terms.shape[-1])
    products = terms.take(first, axis=-1)
    products *= terms.take(second, axis=-1)
    return products


@cache
def _pairs(count: int) -> tuple[Array, ...]:
    return np.triu_indices(count)


def unit_vector(values: Array) -> Array:
    """All the values in one row, at length 1."""
    flat = values.ravel().astype(np.float32, copy=False)
    return flat / (np.linalg.norm(flat) + np.float32(1e-6))
