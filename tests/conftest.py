"""Fixtures for all tests. Only devices are faked: everything above them is the real thing."""

import os
import platform
import sys
import threading
import time
from functools import cache
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import pytest
from click.testing import CliRunner
from hypothesis import settings

from benchmarks.common import DATA
from devices import FakeSound, Scene
from headless import Headless
from lipread import Reader, Recogniser, load_model
from lipread.capture.synthetic import SyntheticSpeaker
from lipread.cli import lipread as command_line
from lipread.gui.launch import forget_opencvs_qt
from lipread.session.settings import Settings
from samples import write_video

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")
forget_opencvs_qt()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"It was skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LIPREAD_HOME", str(folder))
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    return folder


@pytest.fixture(autouse=True)
def no_thread_is_left():
    yield
    deadline = time.monotonic() + 5
    while left := [t for t in threading.enumerate() if t.name.startswith("lipread")]:
        assert time.monotonic() < deadline, f"threads were left running: {left}"
        time.sleep(0.02)


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        pytest.skip(f"there is no real data in {DATA}")
    return DATA


@pytest.fixture(scope="session")
def model():
    return load_model()


@pytest.fixture(scope="session")
def recogniser(model):
    return Recogniser(Reader(model))


@pytest.fixture(scope="session")
def video(tmp_path_factory):
    """video("next", "stop") is an MP4 of the synthetic speaker."""

    @cache
    def make(*script):
        path = tmp_path_factory.mktemp("video") / "clip.mp4"
        return write_video(path, SyntheticSpeaker(script, rest=0.9).frames())

    return make


@pytest.fixture
def lipread():
    """Runs the command line in this process."""

    def run(*arguments):
        return CliRunner().invoke(command_line, map(str, arguments), catch_exceptions=False)

    return run


@pytest.fixture
def scene(monkeypatch):
    """What is in front of the fake camera."""
    scene = Scene()
    monkeypatch.setattr(cv2, "VideoCapture", scene.open_camera)
    monkeypatch.setattr(cv2_enumerate_cameras, "cameras_generator", scene.list_cameras)
    # The camera code takes the fake's system for its own, wherever the tests run.
    back_ends = cv2.CAP_V4L2, cv2.CAP_DSHOW, cv2.CAP_AVFOUNDATION
    monkeypatch.setattr(cv2_enumerate_cameras, "supported_backends", back_ends)
    fakes_platform = SimpleNamespace(system=lambda: scene.system)
    for module in ("camera", "camera_list"):
        monkeypatch.setattr(f"lipread.capture.{module}.platform", fakes_platform)
    return scene


@pytest.fixture
def on_system(scene, monkeypatch):
    """on_system("Windows") gives the devices that system's ways, as `platform.system` names it."""

    def switch(system):
        scene.system = system
        monkeypatch.setattr(platform, "system", lambda: system)
        monkeypatch.setitem(sys.modules, "AVFoundation", scene.macos)

    return switch


@pytest.fixture
def sound(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", fake := FakeSound())
    return fake


@pytest.fixture
def no_display():
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return {name: value for name, value in os.environ.items() if name not in names}


@pytest.fixture
def start_headless(scene):
    """start_headless(profile="Ann") is a session with those settings, once it has a reader."""
    started = []

    def start(**settings):
        started.append(app := Headless(Settings(**settings)))
        app.until(lambda: app.session.reader)
        return app

    yield start
    for app in started:
        app.session.close()
