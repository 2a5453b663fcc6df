"""Stock MediaPipe Face Mesh, drawing its lips in an OpenCV window until it is killed.

It takes the steps of MediaPipe's own webcam example, but draws only the lips, and does so on the
camera's picture without converting that back. Both make it cheaper than the example.
"""

import sys
from pathlib import Path

import cv2
from mediapipe.python.solutions import drawing_utils, face_mesh
from mjpg_camera import MjpgCapture


def main(footage: Path) -> None:
    cv2.setNumThreads(1)  # as in Lipread
    camera, mesh = MjpgCapture(footage), face_mesh.FaceMesh(refine_landmarks=True)
    while True:
        _, picture = camera.read()
        found = mesh.process(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
        for face in found.multi_face_landmarks or []:
            drawing_utils.draw_landmarks(picture, face, face_mesh.FACEMESH_LIPS, None)
        cv2.imshow("Face Mesh", cv2.flip(picture, 1))
        cv2.waitKey(1)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
