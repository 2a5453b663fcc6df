"""`lipread doctor`: checks the installation and the devices."""

import ctypes
import os
import platform
import sys
from collections.abc import Callable
from contextlib import closing
from importlib.resources import files
from typing import NamedTuple

import click

from lipread.cli import options
from lipread.errors import LipreadError

_REINSTALL = "Install Lipread again, in a new virtual environment."
# OpenCV and ONNX Runtime need them, and Python for Windows does not bring them all.
_VISUAL_CPP = ("msvcp140.dll", "msvcp140_1.dll", "vcruntime140_1.dll")
_FRAMES_TESTED = 30


class Finding(NamedTuple):
    """The result of one check."""

    fact: str
    remedy: str = ""
    """Empty if all is well."""


@click.command()
@options.model
def doctor(model: str | None) -> None:
    """Check the camera, microphone, voice, model and system libraries, and say how to mend each."""
    checks: list[tuple[str, bool, Callable[[], Finding]]] = [
        ("Libraries", True, check_window),
        ("Model", True, lambda: _check_model(model)),
        ("Tracker", True, _check_tracker),
        ("Camera", True, _check_camera),
        ("Microphone", False, _check_microphone),
        ("Voice", False, _check_voice),
        ("Actions", False, _check_actions),
    ]
    broken = False
    for name, needed, check in checks:
        try:
            finding = check()
        except ImportError as error:
            finding = Finding(f"{error}.", f"Mend the libraries above. Or: {_REINSTALL}")
        mark = "ok" if not finding.remedy else "FAULT" if needed else "off"
        click.echo(f"{mark:6}{name:12}{finding.fact}")
        if finding.remedy:
            click.echo(f"{'':18}{finding.remedy}")
            broken |= needed
    sys.exit(broken)


def check_window() -> Finding:
    """Whether the system libraries that the window needs are installed."""
    if platform.system() == "Windows" and not getattr(sys, "frozen", False):
        if all(map(_library_loads, _VISUAL_CPP)):
            return Finding("The Visual C++ runtime is there.")
        remedy = "winget install Microsoft.VCRedist.2015+.x64"
        return Finding("Microsoft's Visual C++ runtime is missing.", remedy)
    if platform.system() != "Linux" or os.environ.get("QT_QPA_PLATFORM") == "offscreen":
        return Finding("No system libraries are needed here.")
    table = files("lipread.resources").joinpath("debian-libraries.txt").read_text()
    rows = [line.split() for line in table.splitlines() if not line.startswith("#")]
    missing = [package for package, *libraries in rows if not all(map(_library_loads, libraries))]
    if missing:
        return Finding("System libraries are missing.", f"sudo apt install {' '.join(missing)}")
    return Finding("Qt's and OpenGL's system libraries are there.")


def _library_loads(library: str) -> bool:
    try:
        return bool(ctypes.CDLL(library))
    except OSError:
        return False


def _check_model(folder: str | None) -> Finding:
    from lipread.recognition.model_files import load_model

    try:
        return Finding(f"Loads, and knows {len(load_model(folder).labels)} commands.")
    except LipreadError as error:
        return Finding(str(error), "Train or copy it again." if folder else _REINSTALL)


def _check_tracker() -> Finding:
    from lipread.capture.synthetic import SyntheticSpeaker
    from lipread.tracking.trackers import make_tracker

    if make_tracker().track(next(SyntheticSpeaker().frames())):
        return Finding("MediaPipe finds the synthetic speaker's lips.")
    return Finding("MediaPipe finds no face where there is one.", _REINSTALL)


def _check_camera() -> Finding:
    """Tries the camera that the window would open."""
    from itertools import islice, pairwise
    from statistics import median

    from lipread.capture.camera import PREFIX, Camera
    from lipread.capture.camera_list import find_camera, list_cameras
    from lipread.session.camera_check import LEAST_CAMERA_FPS
    from lipread.tracking.advice import Advice, advise_without_face

    which, cameras = options.stored_settings().camera.removeprefix(PREFIX), list_cameras()
    try:
        with closing(Camera(which).frames()) as stream:
            frames = list(islice(stream, _FRAMES_TESTED))
    except LipreadError as error:
        allow = {
            "Linux": "join the 'video' group",
            "Darwin": "allow it in System Settings > Privacy & Security > Camera",
        }.get(platform.system(), "allow it in Settings > Privacy > Camera")
        remedy = "Plug one in, choose another in the window, close other programs that use it"
        return Finding(str(error), f"{remedy}, or {allow}.")
    name = cameras.get(find_camera(which, cameras) or 0, "The camera")
    if advise_without_face(frames[-1]) is Advice.BLACK:
        return Finding(f"{name} sends black pictures.", "Open its cover, or add light.")
    width, height = frames[-1].size
    rate = 1 / median(later.time - earlier.time for earlier, later in pairwise(frames))
    too_slow = "That is too slow to read lips well. Add light, or plug it in without a hub."
    fact = f"{name} sends {width}x{height} at {rate:.0f} fps."
    return Finding(fact, too_slow if rate < LEAST_CAMERA_FPS else "")


def _check_microphone() -> Finding:
    """Tries the microphone that the recorder would open."""
    from lipread.capture.microphone import Microphone, list_microphones

    try:
        if not list_microphones():
            return Finding("None found.", "Only the recorder uses one. Plug one in for sound.")
        with closing(Microphone(options.stored_settings().recorder.microphone)) as microphone:
            microphone.opening.result()
            return Finding(f"{microphone.name} opens at {microphone.rate} Hz.")
    except LipreadError as error:
        return Finding("The recorder will make silent videos.", str(error))


def _check_voice() -> Finding:
    from lipread.actions.speech.voice import check_voice

    report = check_voice()
    if report.fault:
        return Finding("Speak will show its phrases without sound.", report.fault)
    return Finding(f"Speak can be heard. Voices: {len(report.voices)}.")


def _check_actions() -> Finding:
    from lipread.actions.keyboard import Keyboard

    try:
        Keyboard().close()
    except LipreadError as error:
        return Finding("Commands cannot press keys.", str(error))
    return Finding("Commands can press keys.")
