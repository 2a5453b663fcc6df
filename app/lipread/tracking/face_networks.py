"""MediaPipe's face detector and face mesh, as plain functions of one picture.

They are run from ONNX copies, since MediaPipe's library would send usage metrics to Google.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from lipread.arrays import Array
from lipread.onnx_network import OnnxNetwork

SIDE = 192
"""The detector and the mesh look at this many pixels square."""

# The mesh network gives a coarse mesh, and then looks closer at the lips and at each eye. Its
# points are numbered in that order. Each eye's begin at its outer corner.
COARSE_POINTS = range(468)
LIP_POINTS = range(468, 548)
LEFT_EYE_POINTS, RIGHT_EYE_POINTS = range(548, 619), range(619, 690)  # as the picture has them

# These three are the values in MediaPipe's own graph for this detector.
_ANCHORS_PER_SIDE = 48
_LEAST_SCORE = 0.6
_SAME_FACE_OVERLAP = 0.3  # intersection over union

_TARGET_GREY_LEVEL, _MAX_BRIGHTNESS_GAIN = 100, 10  # judgements


def brightened_rgb(picture: Array) -> Array:
    """Both networks fail on a dim picture, so it is raised to ordinary brightness."""
    rgb, level = cv2.cvtColor(picture, cv2.COLOR_BGR2RGB), sum(cv2.mean(picture)) / 3
    gain = min(_TARGET_GREY_LEVEL / max(level, 1), _MAX_BRIGHTNESS_GAIN)
    return cv2.convertScaleAbs(rgb, alpha=gain) if gain > 1 else rgb


@cache
def _network(name: str) -> OnnxNetwork:
    """It remembers nothing between runs, so all trackers share it."""
    return OnnxNetwork(files("lipread.models").joinpath("face", f"{name}.onnx").read_bytes())


def load_networks() -> None:
    """Loading holds up every thread, so it is best done before the first frame."""
    for name in ("detector", "mesh"):
        _ = _network(name).session


def _planes(rgb: Array) -> Array:
    return rgb.transpose(2, 0, 1)[None]


def detect_faces(rgb: Array) -> list[tuple[Array, float, Array]]:
    """Each face's centre, its width and its (2, 2) eyes, in pixels."""
    [boxes], logits = _network("detector").run("boxes", "logits", rgb=_planes(rgb))
    scores = (1 + np.tanh(logits.ravel() / 2)) / 2
    [anchors] = np.nonzero(scores > _LEAST_SCORE)
    # An anchor's 16 numbers are its box's centre and size, and then the eyes and 4 more points.
    guesses = boxes[anchors, :8].reshape(-1, 4, 2).astype(float)
    rows, columns = np.divmod(anchors, _ANCHORS_PER_SIDE)
    places = (np.column_stack([columns, rows]) + 0.5) * SIDE / _ANCHORS_PER_SIDE
    guesses[:, [0, 2, 3]] += places[:, None]
    return [(face[0], face[1, 0], face[2:]) for face in _merged(guesses, scores[anchors])]


def _merged(guesses: Array, scores: Array) -> Iterator[Array]:
    """One for each face: the weighted mean of its best guess and all that overlap that one."""
    while len(guesses):
        best, centres, sizes = scores.argmax(), guesses[:, 0], guesses[:, 1]
        low, high = centres - sizes / 2, centres + sizes / 2
        shared = (np.minimum(high, high[best]) - np.maximum(low, low[best])).clip(0).prod(axis=1)
        is_same = shared > _SAME_FACE_OVERLAP * (sizes.prod(axis=1) + sizes[best].prod() - shared)
        is_same[best] = True
        yield np.average(guesses[is_same], axis=0, weights=scores[is_same])
        guesses, scores = guesses[~is_same], scores[~is_same]


def mesh_points(rgb: Array, wanted: Sequence[int]) -> Array | None:
    """The wanted points of the upright face that fills the picture, in pixels."""
    face_logit, coarse, *closer = _network("mesh").run(
        "face_logit", "coarse", "lips", "left_eye", "right_eye", rgb=_planes(rgb)
    )
    if face_logit.item() <= 0:
        return None
    without_depth = coarse.reshape(-1, 3)[:, :2]
    points = np.vstack([without_depth, *(part.reshape(-1, 2) for part in closer)], dtype=float)
    return points.take(wanted, axis=0)
