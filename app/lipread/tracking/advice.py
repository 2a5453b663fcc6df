"""What the speaker could change to be read better. Advice never stops the reading."""

from enum import Enum

from lipread.capture.frame import Frame
from lipread.tracking.face import Face
from lipread.tracking.patch import Lips

_BLACK, _DIM_FRAME, _DIM_LIPS = 6, 30, 28  # grey levels
_NEAR_ENOUGH = 42  # pixels between the eyes' corners; the training speakers had about 45
_TURNED = 0.28


class Advice(Enum):
    BLACK = "The picture is black. Open the camera's cover."
    NO_FACE = "No face in view. Look at the camera."
    TOO_DARK = "Too dark. Put more light on your face."
    OUT_OF_FRAME = "Your mouth is out of the picture. Move to the middle."
    TURNED = "Turn to face the camera."
    TOO_FAR = "Too far. Come a little closer."


def advise_without_face(frame: Frame) -> Advice:
    step = max(len(frame.image) // 24, 1)
    sample = frame.image[::step, ::step]
    if sample.max() < 2 * _BLACK or sample.mean() < _BLACK / 2:
        return Advice.BLACK
    return Advice.TOO_DARK if sample.mean() < _DIM_FRAME else Advice.NO_FACE


def advise(frame: Frame, face: Face, lips: Lips) -> Advice | None:
    if face.lips.min() < 0 or (face.lips >= frame.image.shape[1::-1]).any():
        return Advice.OUT_OF_FRAME
    if lips.patch.mean() < _DIM_LIPS:
        return Advice.TOO_DARK
    if abs(face.turn) > _TURNED:
        return Advice.TURNED
    return Advice.TOO_FAR if face.eye_distance < _NEAR_ENOUGH else None
