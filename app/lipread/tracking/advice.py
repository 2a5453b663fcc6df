"""What the speaker could change to be read better. Advice never stops the reading."""

import math
from enum import Enum

from lipread.capture.frame import Frame
from lipread.tracking.face import Face
from lipread.tracking.patch import Lips

# These limits are judgements, not fits. Brightness is in grey levels from 0 to 255.
_BLACK_PEAK_LEVEL, _BLACK_MEAN_LEVEL = 12, 3  # a picture below either is black
_DIM_FRAME_LEVEL, _DIM_LIPS_LEVEL = 30, 28
_MIN_EYE_DISTANCE_PIXELS = 42  # the training speakers had about 45
_MAX_TURN = 0.28  # see `Face.turn`
_SAMPLED_ROWS = 24  # enough to judge a frame's brightness


class Advice(Enum):
    BLACK = "The picture is black. Open the camera's cover."
    NO_FACE = "No face in view. Look at the camera."
    TOO_DARK = "Too dark. Put more light on your face."
    OUT_OF_FRAME = "Your mouth is out of the picture. Move to the middle."
    TURNED = "Turn to face the camera."
    TOO_FAR = "Too far. Come a little closer."


def advise_without_face(frame: Frame) -> Advice:
    """The likeliest reason why no face was found in the frame."""
    picture, _ = frame.draft(math.inf)
    step = max(len(picture) // _SAMPLED_ROWS, 1)
    sample = picture[::step, ::step]
    if sample.max() < _BLACK_PEAK_LEVEL or sample.mean() < _BLACK_MEAN_LEVEL:
        return Advice.BLACK
    return Advice.TOO_DARK if sample.mean() < _DIM_FRAME_LEVEL else Advice.NO_FACE


def advise(frame: Frame, face: Face, lips: Lips) -> Advice | None:
    """What most needs changing about a tracked face, or None if all is well."""
    if face.lips.min() < 0 or (face.lips >= frame.size).any():
        return Advice.OUT_OF_FRAME
    if lips.patch.mean() < _DIM_LIPS_LEVEL:
        return Advice.TOO_DARK
    if abs(face.turn) > _MAX_TURN:
        return Advice.TURNED
    return Advice.TOO_FAR if face.eye_distance < _MIN_EYE_DISTANCE_PIXELS else None
