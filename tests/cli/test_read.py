import json
import shutil
import subprocess
import sys
import threading

import numpy as np
import pytest

from benchmarks.common import ROOT
from lipread import Frame, Profiles
from lipread.capture.synthetic import DEMO
from samples import ffmpeg, mouthing, write_video

KEYS = {"source", "start", "end", "label", "confidence", "accepted", "alternatives"}


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_has_one_line_for_each_utterance(lipread, video):
    path = video("hello", "stop", "good bye")
    result = lipread("read", "--json", path)
    assert [line["label"] for line in lines(result)] == ["hello", "stop", "good bye"]
    first = lines(result)[0]
    assert set(first) == KEYS and first["source"] == str(path) and first["accepted"] is True
    assert 0.7 < first["start"] < first["end"] < 2
    assert set(first["alternatives"][0]) == {"label", "confidence"}
    assert (result.exit_code, result.stderr) == (0, "")


def test_one_always_prints_one_line(lipread, video, tmp_path):
    blank = [Frame(time / 10, np.full((120, 160, 3), 90, np.uint8)) for time in range(10)]
    nobody = write_video(tmp_path / "wall.mp4", blank)
    result = lipread("read", "--json", "--one", video("stop"), video(), nobody)
    found = [(line["label"], line.get("reason")) for line in lines(result)]
    assert found == [("stop", None), (None, "no speech"), (None, "no face")]
    assert result.exit_code == 0
    assert "wall.mp4: no face" in lipread("read", nobody).stderr


def test_a_bad_input_fails_and_the_others_are_still_read(lipread, video):
    result = lipread("read", "--json", "missing.mp4", video("stop"))
    assert (result.exit_code, result.stderr) == (1, "Error: missing.mp4: no such file\n")
    assert len(lines(result)) == 1


@pytest.mark.parametrize(
    "wrong",
    [("--engine", "x"), ("--vocabulary", "x"), ("--vocabulary", "taught"), ("--profile", "x"),
     ("--fps", "0"), ("--fps", "nan"), ("--tracker", "x")],
)  # fmt: skip
def test_a_wrong_call_exits_with_2(lipread, video, wrong):
    result = lipread("read", *wrong, video("stop"))
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_camera_is_read_live(lipread, scene):
    done = threading.Event()

    def keep_saying():
        while not done.wait(2):
            scene.say("start")

    threading.Thread(target=keep_saying).start()
    result = lipread("read", "--json", "--one", "camera:0")
    done.set()
    assert [(line["source"], line["label"]) for line in lines(result)] == [("camera:0", "start")]
    assert scene.open_now == 0


@pytest.mark.parametrize(
    ("flaw", "advice"),
    [("lutrgb=r=val/7:g=val/7:b=val/7", "Too dark"), ("crop=415:480:385:0", "out of the picture")],
)
def test_a_poor_picture_gets_the_windows_advice(lipread, video, tmp_path, flaw, advice):
    poor = ffmpeg("-i", video("stop"), "-vf", flaw, "-preset", "ultrafast", tmp_path / "poor.mp4")
    for options in ((), ("--one",)):
        result = lipread("read", "--json", *options, poor, video("stop"))
        assert advice in result.stderr and str(poor) in result.stderr
        assert str(video("stop")) not in result.stderr
        assert result.exit_code == 0 and lines(result)[-1]["label"] == "stop"


def test_a_missing_camera_is_an_error(lipread, scene):
    scene.plugged = False
    result = lipread("read", "camera:3")
    assert result.exit_code == 1 and "camera:3: no such camera" in result.stderr


def test_teaching_from_videos_twice_adds_nothing(lipread, tmp_path):
    for label, text in (("lights_on", "web+hello"), ("关灯", "choose+stop")):
        for take in range(2):
            write_video(tmp_path / "takes" / label / f"take {take}.mp4", mouthing(text, take))
    assert "Added 4 takes" in lipread("teach", "--profile", "Me", tmp_path / "takes").stdout
    assert "Added 0 takes" in lipread("teach", "--profile", "Me", tmp_path / "takes").stdout
    assert len(Profiles().open("Me").lessons()) == 4
    new = write_video(tmp_path / "new.mp4", mouthing("web+hello", 7))
    [line] = lines(lipread("read", "--json", "--one", "--profile", "Me", new))
    assert (line["label"], line["accepted"]) == ("lights on", True)


def test_teaching_names_what_it_left_out(lipread, video, tmp_path):
    for name in ("Off/1.mp4", "on/1.mp4", "loose.mp4"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(video("stop"), tmp_path / name)
    result = lipread("teach", "--profile", "Me", tmp_path)
    assert result.exit_code == 1 and "Added 1 take." in result.stdout
    assert "loose.mp4: not in a folder" in result.stderr and "same video" in result.stderr


def test_doctor_says_how_to_mend_the_camera(lipread, scene, sound):
    healthy = lipread("doctor")
    assert healthy.exit_code == 0 and "Webcam opens at 32000 Hz" in healthy.stdout
    scene.plugged = False
    broken = lipread("doctor")
    assert broken.exit_code == 1 and "Plug one in" in broken.stdout


WATCHED = """
import runpy, sys
sys.modules.update(dict.fromkeys(["torch", "dlib", "sklearn", "PySide6", "jax"]))
sys.addaudithook(lambda event, _: event.startswith("socket.") and print("NETWORK", event))
runpy.run_path(sys.argv.pop(1), run_name="__main__")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_demo_prints_its_transcript_and_leaves_no_trace(no_display, home):
    command = [sys.executable, "-c", WATCHED, ROOT / "main.py"]
    result = subprocess.run(command, env=no_display, capture_output=True, text=True, cwd=home)
    assert (result.returncode, result.stderr) == (0, "")
    assert "no display" in result.stdout and "synthetic" in result.stdout
    assert all(f"%  {command}  " in result.stdout for command in DEMO)
    assert "NETWORK" not in result.stdout and not list(home.iterdir())
