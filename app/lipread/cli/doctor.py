"""`lipread doctor`"""

import ctypes
import os
import sys
from collections.abc import Callable
from contextlib import closing
from importlib.resources import files
from typing import NamedTuple

import click

from lipread.cli import options
from lipread.errors import LipreadError

_REINSTALL = "Install Lipread again, in a new virtual environment."


class Finding(NamedTuple):
    fact: str
    remedy: str = ""
    """Empty if all is well."""


@click.command()
@options.model
def doctor(model: str | None) -> None:
    """Check the camera, microphone, models and system libraries, and say how to mend each."""
    checks: list[tuple[str, bool, Callable[[], Finding]]] = [
        ("Libraries", True, check_window),
        ("Model", True, lambda: _check_model(model)),
        ("Tracker", True, _check_tracker),
        ("Camera", True, _check_camera),
        ("Microphone", False, _check_microphone),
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
    if sys.platform != "linux" or os.environ.get("QT_QPA_PLATFORM") == "offscreen":
        return Finding("No system libraries are needed here.")
    table = files("lipread.resources").joinpath("debian-libraries.txt").read_text()
    rows = [line.split() for line in table.splitlines() if not line.startswith("#")]
    missing = [package for package, *libraries in rows if not all(map(_loads, libraries))]
    if missing:
        return Finding("System libraries are missing.", f"sudo apt install {' '.join(missing)}")
    return Finding("Qt's and OpenGL's system libraries are there.")


def _loads(library: str) -> bool:
    try:
        return bool(ctypes.CDLL(library))
    except OSError:
        return False


def _check_model(folder: str | None) -> Finding:
    from lipread.recognition.model import load_model

    try:
        return Finding(f"Loads, and knows {len(load_model(folder).labels)} commands.")
    except LipreadError as error:
        return Finding(str(error), "Train or copy it again." if folder else _REINSTALL)


def _check_tracker() -> Finding:
    from lipread.capture.synthetic import SyntheticSpeaker
    from lipread.lips.trackers import make_tracker

    if make_tracker().track(next(SyntheticSpeaker().frames())):
        return Finding("MediaPipe finds the synthetic speaker's lips.")
    return Finding("MediaPipe finds no face where there is one.", _REINSTALL)


def _check_camera() -> Finding:
    from itertools import islice

    from lipread.capture.camera import Camera
    from lipread.capture.camera_list import list_cameras
    from lipread.lips.advice import Advice, advise_without_face

    number, name = next(iter(list_cameras().items()), (0, "The default camera"))
    try:
        with closing(Camera(number).frames()) as frames:
            first, *_, last = islice(frames, 20)
    except LipreadError as error:
        allow = {
            "linux": "join the 'video' group",
            "darwin": "allow it in System Settings > Privacy & Security > Camera",
        }.get(sys.platform, "allow it in Settings > Privacy > Camera")
        return Finding(str(error), f"Plug one in, close other programs that use it, or {allow}.")
    if advise_without_face(last) is Advice.BLACK:
        return Finding(f"{name} sends black pictures.", "Open its cover, or add light.")
    (height, width, _), rate = last.image.shape, 19 / (last.time - first.time)
    fact = f"{name} sends {width}x{height} at {rate:.0f} fps."
    return Finding(fact, "That is too slow to read lips well. Add light." if rate < 9 else "")


def _check_microphone() -> Finding:
    from lipread.capture.microphone import Microphone, list_microphones

    try:
        for number, name in list_microphones().items():
            with closing(Microphone(number)) as microphone:
                return Finding(f"{name} opens at {microphone.rate} Hz.")
    except LipreadError as error:
        return Finding("The recorder will make silent videos.", str(error))
    return Finding("None found.", "Only the recorder uses one. Plug one in to record sound.")


def _check_actions() -> Finding:
    from lipread.live.keyboard import Keyboard

    try:
        Keyboard()
    except LipreadError as error:
        return Finding("Commands cannot press keys.", str(error))
    return Finding("Commands can press keys.")
