"""The features of many examples. They are kept in half precision, since LBP-TOP's rows are long."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from lipread.arrays import Array
from lipread.training.threads import in_threads

_BLOCK_ROWS = 256  # widened at a time: enough for a matrix product to run at full speed


def halved(features: Array) -> Array:
    """In half precision."""
    return _converted(features, cv2.CV_16F)


def _converted(values: Array, depth: int) -> Array:
    """OpenCV converts several times as fast as NumPy, but only as part of some arithmetic."""
    row = values.reshape(1, -1)
    return cv2.addWeighted(row, 1, row, 0, 0, dtype=depth).reshape(values.shape)


@dataclass(frozen=True, eq=False)
class FeatureTable:
    """Some rows of a matrix, which are copied only when they are asked for."""

    values: Array
    """(examples, features), in half or single precision."""
    rows: Array
    known_products: Array | None = None
    """The Gram matrix of `known_rows`, which rise and include `rows`."""
    known_rows: Array | None = None

    @classmethod
    def of(cls, values: Array) -> FeatureTable:
        return cls(values, np.arange(len(values)))

    def __len__(self) -> int:
        return len(self.rows)

    def only(self, rows: Array) -> FeatureTable:
        """`rows` count in `values`."""
        return FeatureTable(self.values, rows, self.known_products, self.known_rows)

    def whole(self, part: slice = slice(None)) -> Array:
        """A copy in single precision."""
        chosen = self.values[self.rows[part]]
        is_half = chosen.dtype == np.float16
        return _converted(chosen, cv2.CV_32F) if is_half else np.asarray(chosen, np.float32)

    def blocks(self) -> Iterator[tuple[slice, Array]]:
        """`whole`, a few rows at a time."""
        return ((part, self.whole(part)) for part in self._parts())

    def products(self) -> Array:
        """The Gram matrix: the dot product of every two rows."""
        if self.known_products is None or self.known_rows is None:
            features = self.whole()
            return features @ features.T
        places = np.searchsorted(self.known_rows, self.rows)
        return self.known_products[np.ix_(places, places)]

    def sharing_products(self) -> FeatureTable:
        """With its products worked out once, on all cores, for every table that `only` makes."""
        products, parts = np.empty((len(self), len(self)), np.float32), self._parts()

        def fill(index: int) -> None:
            own, block = parts[index], self.whole(parts[index])
            for other in parts[index:]:
                products[own, other] = block @ self.whole(other).T
                products[other, own] = products[own, other].T

        list(in_threads(fill, range(len(parts))))
        return FeatureTable(self.values, self.rows, products, self.rows)

    def _parts(self) -> list[slice]:
        return [slice(first, first + _BLOCK_ROWS) for first in range(0, len(self), _BLOCK_ROWS)]
