import errno
import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import pytest

from lipread import LipreadError, open_source


def take(count, source="camera:"):
    with closing(open_source(source).frames()) as frames:
        return list(islice(frames, count))


@pytest.mark.parametrize("system", ["Linux", "Windows"])
def test_720p_comes_at_the_full_rate(scene, on_system, system):
    on_system(system)
    scene.largest = 1280, 720
    [frame] = take(1, "camera:0")
    assert (frame.image.shape, scene.fps_sent) == ((720, 1280, 3), 30)


@pytest.mark.parametrize("system", ["Linux", "Windows"])
def test_an_unplugged_camera_is_noticed(scene, on_system, system):
    on_system(system)
    frames = open_source("camera:0").frames()
    next(frames)
    scene.plugged = False
    with pytest.raises(LipreadError, match="stopped sending"):
        next(frames)
    assert scene.open_now == 0


@pytest.mark.parametrize("allowed", [True, False])
def test_on_macos_the_users_answer_is_awaited(scene, on_system, allowed):
    on_system("Darwin")
    with ThreadPoolExecutor() as pool:
        frames = pool.submit(take, 1, "camera:0")
        while not (scene.macos.questions or frames.done()):
            time.sleep(0.01)
        scene.macos.answer(allowed)
    if allowed:
        assert len(frames.result()) == 1
    else:
        assert "Privacy & Security > Camera" in str(frames.exception())


@pytest.mark.parametrize(
    ("system", "names"),
    [
        ("Windows", ["OBS Virtual Camera", "Integrated IR Camera", "C920", "Integrated Camera"]),
        ("Windows", ["Microsoft Camera Rear", "DroidCam Source 3", "Logitech BRIO"]),
        ("Darwin", ["Pumpkin Camera", "Caméra FaceTime HD"]),
        ("Darwin", ["Pumpkin Camera", "Logitech BRIO"]),
    ],
)
def test_the_default_is_a_built_in_colour_camera_if_there_is_one(scene, on_system, system, names):
    on_system(system)
    scene.cameras = {name: name for name in names}
    scene.macos.models["Pumpkin Camera"] = "iPhone15,2"
    scene.macos.answer(True)
    take(1)
    assert scene.numbers_opened == [len(names) - 1]


def test_on_linux_an_infrared_node_is_known_by_its_formats(scene, tmp_path, monkeypatch):
    fcntl = pytest.importorskip("fcntl", reason="Windows has no ioctl to fake")
    formats = {"video0": [b"GREY"], "video1": [b"GREY", b"MJPG"]}

    def enumerate_format(device, request, description):
        index, offered = description[0], formats[Path(device.name).name]
        if request != 0xC0405602 or len(description) != 64 or index >= len(offered):
            raise OSError(errno.EINVAL, "Invalid argument")
        return description[:44] + offered[index] + description[48:]

    for node in formats:
        (tmp_path / node).touch()
        scene.cameras[tmp_path / node] = "Integrated_Webcam_HD: Integrate"
    monkeypatch.setattr(fcntl, "ioctl", enumerate_format)
    take(1)
    assert scene.numbers_opened == [1]


def test_twins_and_similar_names_are_told_apart(scene):
    scene.cameras = {"a": "USB Camera Pro", "b": "USB Camera", "c": "USB Camera"}
    for which in ("USB Camera (2)", "usb camera", "pro", "1"):
        take(1, f"camera:{which}")
    assert scene.numbers_opened == [2, 1, 0, 1]


def test_a_slow_start_is_waited_for(scene):
    scene.warm_up = 1.2
    assert len(take(1, "camera:0")) == 1


@pytest.mark.parametrize("offers_mjpg", [True, False])
def test_an_empty_picture_is_passed_over(scene, offers_mjpg):
    scene.offers_mjpg, scene.damaged_buffers = offers_mjpg, [b"", b""]
    [frame] = take(1, "camera:0")
    assert frame.image.shape == (480, 800, 3) and not scene.damaged_buffers


def test_a_picture_that_proves_damaged_is_replaced_by_the_last_good_one(scene):
    with closing(open_source("camera:0").frames()) as frames:
        good = next(frames)
        scene.damaged_buffers = [b"no JPEG"]
        damaged = next(frames)
        assert np.array_equal(damaged.image, good.image)
        assert damaged.is_damaged and not good.is_damaged


def test_a_stand_in_is_the_latest_picture_however_late_others_are_decoded(scene):
    with closing(open_source("camera:0").frames()) as frames:
        _, early = next(frames), next(frames)
        scene.light = 0.5
        latest = next(frames).image
        assert not np.array_equal(early.image, latest)
        scene.damaged_buffers = [b"no JPEG"]
        assert np.array_equal(next(frames).image, latest)


def test_a_camera_may_change_its_size(scene):
    with closing(open_source("camera:0").frames()) as frames:
        next(frames)
        scene.damaged_buffers = [cv2.imencode(".jpg", np.zeros((240, 320, 3), np.uint8))[1]] * 3
        shapes = [(frame.size, frame.image.shape[1::-1]) for frame in islice(frames, 3)]
    assert shapes == [((800, 480),) * 2, ((320, 240),) * 2, ((320, 240),) * 2]


def test_a_camera_that_sends_only_damage_is_lost(scene):
    frames = open_source("camera:0").frames()
    next(frames)
    scene.damaged_buffers = [b"no JPEG"] * 1000
    with pytest.raises(LipreadError, match="stopped sending"):
        [frame.image for frame in frames]


def test_a_draft_is_half_the_size_unless_somebody_needs_the_whole_picture(scene):
    _, first, second = take(3, "camera:0")
    draft, shrinkage = first.draft(3)
    assert (draft.shape, shrinkage, first.size) == ((240, 400, 3), 2, (800, 480))
    assert first.image.shape == (480, 800, 3)
    assert second.draft(3)[0] is second.image


def test_a_cameras_frame_can_be_sent_to_another_process(scene):
    frame = take(2, "camera:0")[1]
    sent = pickle.loads(pickle.dumps(frame))
    assert sent.time == frame.time and np.array_equal(sent.image, frame.image)


def test_a_monochrome_camera_gives_three_channels(scene, on_system):
    on_system("Windows")
    scene.monochrome = True
    assert take(1, "camera:0")[0].image.shape == (480, 800, 3)


def test_frames_that_waited_in_the_driver_keep_their_own_times(scene):
    with closing(open_source("camera:0").frames()) as frames:
        list(islice(frames, 2))
        time.sleep(0.2)
        times = [frame.time for frame in islice(frames, 4)]
    assert np.diff(times).min() > 0.99 / scene.fps
