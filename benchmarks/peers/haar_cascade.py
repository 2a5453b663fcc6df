"""The fusion paper's other face finder, which OpenCV 5 lacks. It answers with the faces' boxes."""

import cv2
import numpy as np
from piped import answer_pictures

CASCADE = cv2.CascadeClassifier(f"{cv2.data.haarcascades}haarcascade_frontalface_alt2.xml")


def faces_in(picture: np.ndarray) -> list[list[int]]:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    return [box.tolist() for box in CASCADE.detectMultiScale(grey, 1.1, minSize=(60, 60))]


answer_pictures(faces_in)
