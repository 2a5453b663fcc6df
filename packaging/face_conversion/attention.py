"""MediaPipe's own three operators, by which the mesh looks closer at the lips and at each eye.

A transform here is a 3x2 matrix, which takes a row (x, y, 1) of a crop to a place in the picture.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from graph import OnnxGraph

_QUARTER_TURN = [[0.0, 1.0], [-1.0, 0.0]]


def planar(matrix: np.ndarray) -> np.ndarray:
    """The entries of one of MediaPipe's 4x4 matrices that a transform keeps."""
    return matrix.reshape(4, 4)[:2, [0, 1, 3]].T


def crop_transform(graph: OnnxGraph, points: str, options: dict[str, Any]) -> str:
    """For an enlarged box around some of the points, turned so that two of them lie level."""
    add = graph.add
    places = add("MatMul", add("Reshape", points, (-1, 3)), np.eye(3, 2))
    left = add("Gather", places, [options["left_rotation_idx"]])
    right = add("Gather", places, [options["right_rotation_idx"]])
    across = add("LpNormalization", add("Sub", right, left))
    axes = add("Concat", across, add("MatMul", across, _QUARTER_TURN), axis=0)
    levelled = add("Gemm", add("Gather", places, options["subset_idxs"]), axes, transB=1)
    low, high = add("ReduceMin", levelled, [0]), add("ReduceMax", levelled, [0])
    size = add("Mul", add("Sub", high, low), (options["scale_x"], options["scale_y"]))
    corner = add("Mul", add("Sub", add("Add", low, high), size), 0.5)
    steps = add("Mul", size, np.eye(2) / (options["output_width"], options["output_height"]))
    return add("MatMul", add("Concat", steps, corner, axis=0), axes)


def crop(
    graph: OnnxGraph, picture: str, transform: str, shape: Sequence[int], crop_shape: Sequence[int]
) -> str:
    """Past the picture's edge this fades to zero over one pixel, where MediaPipe cuts at once."""
    y, x = np.indices(crop_shape) + 0.5
    places = graph.add("MatMul", np.dstack([x, y, np.ones_like(x)])[None], transform)
    grid = graph.add("Sub", graph.add("Mul", places, 2 / np.flip(shape)), 1.0)
    return graph.add("GridSample", picture, grid)


def transformed(graph: OnnxGraph, points: str, transform: str, count: int) -> str:
    rows = graph.add("Concat", points, np.ones((1, count, 1)), axis=2)
    return graph.add("MatMul", rows, transform)
