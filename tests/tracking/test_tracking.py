import sys

import cv2
import numpy as np
import pytest

from lipread import Frame, LipreadError, Reader, Recogniser
from lipread.capture.mjpg import MjpgDecoder
from lipread.capture.synthetic import SyntheticSpeaker, load_synthetic_face
from lipread.tracking.advice import Advice
from lipread.tracking.detector import UtteranceDetector
from lipread.tracking.patch import cut_mouth
from lipread.tracking.trackers import make_tracker

FACE_WIDTH = 225  # in the synthetic face's picture of 480


class Altered(SyntheticSpeaker):
    def __init__(self, script, alter):
        super().__init__(script, fps=15, size=(480, 480), rest=0.9)
        self._alter = alter

    def picture(self, time):
        return self._alter(super().picture(time), time)


def placed(picture, side, left, top, onto=None):
    canvas = np.full((1080, 1920, 3), picture[0, 0]) if onto is None else onto
    canvas[top : top + side, left : left + side] = cv2.resize(picture, (side, side), None, 0, 0, 3)
    return canvas


def tilted(picture, _):
    turn = cv2.getRotationMatrix2D((240, 240), 25, 1)
    return cv2.warpAffine(picture, turn, (480, 480), borderMode=cv2.BORDER_REPLICATE)


def with_passer_by(picture, time):
    other = load_synthetic_face().saying("how are you", time % 0.8)
    return placed(picture, 700, 600, 380, placed(other, 380, int(time * 400) % 1500, 0))


@pytest.mark.parametrize(
    "alter",
    [
        tilted,
        with_passer_by,
        lambda picture, _: placed(picture, 480 * 100 // FACE_WIDTH, 1300, 300),
        lambda picture, _: cv2.resize(picture[110:420, 115:365], (750, 930)),
    ],
    ids=["tilted", "a second face", "100 pixels in 1080p", "filling the frame"],
)
def test_the_speaker_is_read(recogniser, alter):
    script = ["stop", "good bye"]
    assert [reading.label for reading in recogniser.read(Altered(script, alter))] == script


@pytest.mark.parametrize("share", [0.25, 0.6, 1.0, 1.25, 1.4])
def test_a_face_of_any_size_is_found_in_the_first_frame(share):
    scale = share * 480 / FACE_WIDTH
    zoom = np.array([[scale, 0, 320 - 240 * scale], [0, scale, 240 - 265 * scale]])
    picture = cv2.warpAffine(
        load_synthetic_face().face, zoom, (640, 480), borderMode=cv2.BORDER_REPLICATE
    )
    face = make_tracker().track(Frame(0, picture))
    assert 1.55 * face.eye_distance == pytest.approx(share * 480, rel=0.15)


def test_the_face_is_found_at_once_after_every_cut():
    face, tracker = load_synthetic_face().face, make_tracker()
    shots = [(900, 0, 100), (400, 1400, 500), None, (700, 100, 0), (215, 1500, 200)]
    for number, shot in enumerate(shots):
        picture = placed(face, *shot) if shot else np.zeros((1080, 1920, 3), np.uint8)
        found = [tracker.track(Frame((8 * number + step) / 15, picture)) for step in range(8)]
        if shot:
            side, left, _ = shot
            assert all(each and left < each.nose[0] < left + side for each in found), shot


def test_an_onlooker_does_not_take_over_while_the_speaker_is_briefly_hidden():
    face, tracker = load_synthetic_face().face, make_tracker()
    alone = placed(face, 500, 100, 100)
    both = placed(face, 700, 1000, 300, alone.copy())
    found = [tracker.track(Frame(n / 15, p)) for n, p in enumerate([both, *[alone] * 8, both] * 2)]
    assert all(each.nose[0] > 1000 for each in found if each)
    assert found[0] and found[9]


def beside_a_larger_silent_face(picture, _):
    smaller = cv2.copyMakeBorder(picture, 120, 120, 0, 0, cv2.BORDER_REPLICATE)
    return np.hstack([smaller, cv2.resize(load_synthetic_face().face, (720, 720))])


def test_in_a_file_the_face_that_speaks_is_read(recogniser):
    both = Altered(["stop", "good bye"], beside_a_larger_silent_face)
    assert [reading.label for reading in recogniser.read(both)] == ["stop", "good bye"]
    assert recogniser.read_one(Altered(["stop"], beside_a_larger_silent_face)).label == "stop"


def test_at_a_camera_only_the_nearest_face_is_read(recogniser):
    both = Altered(["stop"], beside_a_larger_silent_face)
    both.live = True
    assert not list(recogniser.read(both))


def test_a_cameras_draft_gives_the_same_landmarks_as_its_whole_picture():
    picture = placed(load_synthetic_face().face, 1000, 301, 41)
    decoder, jpeg = MjpgDecoder(), cv2.imencode(".jpg", picture)[1]
    whole, drafted = decoder.frame(0, jpeg), decoder.frame(0, jpeg)
    faces = [make_tracker().track(frame) for frame in (whole, drafted)]
    assert drafted.draft(2)[1] == 2
    assert np.abs(faces[0].lips - faces[1].lips).mean() < 0.003 * faces[0].eye_distance


def test_a_far_face_is_found_in_a_cameras_draft():
    face = load_synthetic_face().face
    room = np.full((2160, 3840, 3), face[0, 0])  # so large that only the tiles show the face
    jpeg = cv2.imencode(".jpg", placed(face, 260, 2900, 1500, room))[1]
    decoder = MjpgDecoder()
    whole, drafted = decoder.frame(0, jpeg), decoder.frame(0, jpeg)
    found, expected = (make_tracker().track(frame) for frame in (drafted, whole))
    assert found.nose == pytest.approx(expected.nose, abs=3)


@pytest.mark.parametrize("step", [0, 4, 15, 40])
def test_followed_lips_stay_where_a_fresh_search_finds_them(step):
    tracker, speaker = make_tracker(), load_synthetic_face()
    for index in range(12):
        picture = placed(speaker.saying("how are you", index / 15), 600, 200 + step * index, 200)
        frame = Frame(index / 15, picture)
        followed, fresh = tracker.track(frame), make_tracker().track(frame)
        assert np.abs(followed.lips - fresh.lips).mean() < 0.015 * fresh.eye_distance


def test_a_face_that_vanishes_is_missed_at_once():
    tracker, face = make_tracker(), load_synthetic_face().face
    assert tracker.track(Frame(0, face))
    assert tracker.track(Frame(1 / 15, np.full_like(face, face[0, 0]))) is None


def test_a_far_face_that_comes_into_a_still_room_is_found_within_seconds():
    tracker, face = make_tracker(), load_synthetic_face().face
    room, entered = np.full((1080, 1920, 3), face[0, 0]), placed(face, 200, 1300, 300)
    assert not any(tracker.track(Frame(time, room)) for time in np.arange(0, 3, 0.25))
    assert any(tracker.track(Frame(time, entered)) for time in np.arange(3, 5.5, 0.25))


def test_a_hand_over_the_chin_is_no_command(recogniser):
    def covered(picture, time):
        top = int(480 - 170 * np.clip(1.2 - abs(time - 1.5) * 2, 0, 1))
        return cv2.rectangle(picture, (150, top), (330, 480), (120, 140, 190), -1)

    speaker = Altered([], covered)
    speaker.duration = 4
    assert not [reading for reading in recogniser.read(speaker) if reading.accepted]


@pytest.mark.parametrize(
    ("alter", "advice"),
    [
        (lambda face: face, None),
        (lambda face: face * 0, Advice.BLACK),
        (lambda face: face * 0 + 90, Advice.NO_FACE),
        (lambda face: face // 6, Advice.TOO_DARK),
        (lambda face: cv2.resize(face, (120, 120), None, 0, 0, cv2.INTER_AREA), Advice.TOO_FAR),
    ],
)
def test_advice(alter, advice):
    [tracked] = UtteranceDetector().feed(Frame(0, alter(load_synthetic_face().face)))
    assert tracked.advice is advice


def test_the_papers_mouth_crop_is_levelled():
    def crop(picture):
        return cut_mouth(picture, make_tracker().track(Frame(0, picture))).astype(float)

    upright = load_synthetic_face().saying("hello", 0.3)
    assert crop(upright).shape == (80, 100, 3)
    assert np.abs(crop(tilted(upright, 0)) - crop(upright)).mean() < 4


def test_dlib_reads_too(model):
    pytest.importorskip("dlib")
    recogniser = Recogniser(Reader(model), make_tracker("dlib"))
    assert recogniser.read_one(SyntheticSpeaker(["stop"], 15, (320, 320), 0.4)).label == "stop"


def test_dlib_follows_a_second_face_too():
    pytest.importorskip("dlib")
    tracker = make_tracker("dlib")
    frame = Frame(0, beside_a_larger_silent_face(load_synthetic_face().face, 0)[::2, ::2].copy())
    nearest = tracker.track(frame)
    [follow] = tracker.find_others(frame, [nearest])
    assert follow(frame).nose[0] < 240 < nearest.nose[0]


def test_without_dlib_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "dlib", None)
    with pytest.raises(LipreadError, match="pip install dlib-bin"):
        make_tracker("dlib")
