"""The bare Face Mesh loop. It answers each picture with the seconds of CPU that it took."""

import time

import cv2
import numpy as np
from mediapipe.python.solutions.face_mesh import FaceMesh
from piped import answer_pictures

MESH = FaceMesh(refine_landmarks=True)


def seconds_to_track(picture: np.ndarray) -> float:
    began = time.process_time()
    MESH.process(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
    return time.process_time() - began


answer_pictures(seconds_to_track)
