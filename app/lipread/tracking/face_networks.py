"""MediaPipe's face detector and face mesh, as plain functions of one picture."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from lipread.arrays import Array
from lipread.tracking.tflite import Network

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

_DETECTOR = "face_detection/face_detection_full_range_sparse.tflite"
_MESH = "face_landmark/face_landmark_with_attention.tflite"

_TARGET_GREY_LEVEL, _MAX_BRIGHTNESS_GAIN = 100, 10  # judgements


def brightened_rgb(picture: Array) -> Array:
    """Both networks fail on a dim picture, so it is raised to ordinary brightness."""
    rgb, level = cv2.cvtColor(picture, cv2.COLOR_BGR2RGB), sum(cv2.mean(picture)) / 3
    gain = min(_TARGET_GREY_LEVEL / max(level, 1), _MAX_BRIGHTNESS_GAIN)
    return cv2.convertScaleAbs(rgb, alpha=gain) if gain > 1 else rgb


class Detector:
    def __init__(self) -> None:
        self._network = Network(_DETECTOR, {"boxes": 0, "logits": 1}, centred=True)

    def __call__(self, rgb: Array) -> list[tuple[Array, float, Array]]:
        """Each face's centre, its width and its (2, 2) eyes, in pixels."""
        self._network.run(rgb)
        scores = (1 + np.tanh(np.array(self._network.output("logits")) / 2)) / 2
        [anchors] = np.nonzero(scores > _LEAST_SCORE)
        if not len(anchors):
            return []
        # An anchor's 16 numbers are its box's centre and size, and then the eyes and 4 more points.
        numbers, scores = self._network.output("boxes"), scores[anchors]
        guesses = np.reshape([numbers[16 * at : 16 * at + 8] for at in anchors], (-1, 4, 2))
        rows, columns = np.divmod(anchors, _ANCHORS_PER_SIDE)
        places = (np.column_stack([columns, rows]) + 0.5) * SIDE / _ANCHORS_PER_SIDE
        guesses[:, [0, 2, 3]] += places[:, None]
        return [(face[0], face[1, 0], face[2:]) for face in _merged(guesses, scores)]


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


class Mesh:
    def __init__(self) -> None:
        outputs = {"coarse": 0, "lips": 1, "left_eye": 2, "right_eye": 3, "face_logit": 6}
        self._network = Network(_MESH, outputs)

    def __call__(self, rgb: Array, wanted: Sequence[int]) -> Array | None:
        """The wanted points of the upright face that fills the picture, in pixels."""
        self._network.run(rgb)
        if self._network.output("face_logit")[0] <= 0:
            return None
        numbers = self._network.output("coarse")
        del numbers[2::3]  # the depths, which only these points have
        for part in ("lips", "left_eye", "right_eye"):
            numbers += self._network.output(part)
        return np.array([numbers[2 * point : 2 * point + 2] for point in wanted])
