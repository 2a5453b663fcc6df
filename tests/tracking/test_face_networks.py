"""The ONNX copies of the face networks answer as the originals do in MediaPipe 0.10.21."""

from pathlib import Path

import numpy as np
import pytest

from lipread.tracking.face_networks import RIGHT_EYE_POINTS, detect_faces, mesh_points

PIXEL_TOLERANCE = 0.01


@pytest.fixture
def answers():
    """The synthetic speaker's face, tilted, and what MediaPipe's own runtime found in it."""
    return dict(np.load(Path(__file__).with_name("mediapipe_answers.npz")))


def test_the_detector_finds_the_same_face(answers):
    [face] = detect_faces(answers["rgb"])
    for name, found in zip(("centre", "width", "eyes"), face):
        assert found == pytest.approx(answers[name], abs=PIXEL_TOLERANCE)


def test_the_mesh_finds_the_same_points(answers):
    points = mesh_points(answers["rgb"], range(RIGHT_EYE_POINTS.stop))
    assert points == pytest.approx(answers["points"], abs=PIXEL_TOLERANCE)


def test_neither_finds_a_face_in_a_blank_picture(answers):
    blank = np.full_like(answers["rgb"], 128)
    assert detect_faces(blank) == [] and mesh_points(blank, [0]) is None
