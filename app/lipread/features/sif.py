"""Shape invariant features: section 3.1 of the fusion paper.

A shape is (..., 20, 2): twelve points around the outer lip and eight around the inner, each
clockwise from the picture's left corner, as in dlib's points 48 to 67.
"""

from itertools import combinations

import numpy as np

from lipread.arrays import Array

OUTER, INNER = slice(0, 12), slice(12, 20)

_CENTRE = 20  # the place of the mouth's centre, which `distances` appends to the points
_CONTOURS = ([*range(12), _CENTRE], [*range(12, 20), _CENTRE])
_FROM, _TO = np.array([pair for points in _CONTOURS for pair in combinations(points, 2)]).T


def distances(shape: Array) -> Array:
    """The upper triangles of the paper's matrices D, for both contours with the mouth's centre."""
    points = np.concatenate([shape, shape.mean(axis=-2, keepdims=True)], axis=-2)
    steps = points[..., _FROM, :] - points[..., _TO, :]
    return np.hypot(steps[..., 0], steps[..., 1])


def changes(matrices: Array) -> Array:
    """Equation 2: how much each distance changes from one frame to the next."""
    return np.abs(np.diff(matrices, axis=0))


def intensity(matrix: Array, reference: Array) -> float:
    """Equation 3: how far a shape is from a reference, as a root mean square to keep its unit."""
    return float(np.linalg.norm(matrix - reference) / np.sqrt(matrix.size))
