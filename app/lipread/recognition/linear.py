"""What a fitted scikit-learn classifier is stored as, so that reading need not import it."""

from dataclasses import dataclass

from lipread.arrays import Array


@dataclass(frozen=True, eq=False)
class Linear:
    weights: Array
    """(features, outputs)"""
    bias: Array
    """(outputs,)"""

    def __call__(self, features: Array) -> Array:
        return features @ self.weights + self.bias
