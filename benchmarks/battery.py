"""The whole window's CPU beside the stock Face Mesh demo's. It needs a window manager."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from benchmarks.accuracy import STREAMS, resting_frames
from benchmarks.common import ROOT, Figures, run
from benchmarks.peer_process import peer_command
from benchmarks.peers.mjpg_camera import FPS, film
from benchmarks.webcam import as_webcam, unbroken_speech
from lipread import Frame, open_source

_WARM_UP_SECONDS, _MEASURED_SECONDS, _ROUNDS = 5, 25, 3


class Usage(NamedTuple):
    milliseconds: float
    """Of CPU in a second, over all threads."""
    megabytes: int
    output: str


def usage_of(*command: object) -> Usage:
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"LIPREAD_HOME": home}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        child = psutil.Popen(command, cwd=ROOT, env=environment, text=True, **pipes)
        time.sleep(_WARM_UP_SECONDS)
        before = sum(child.cpu_times()[:2])
        time.sleep(_MEASURED_SECONDS)
        assert child.poll() is None, f"{command} has ended"
        seconds, memory = sum(child.cpu_times()[:2]) - before, child.memory_info().rss
        child.terminate()
        return Usage(1000 * seconds / _MEASURED_SECONDS, memory >> 20, child.communicate()[0])


def _compare(frames: Iterable[Frame], *options: str) -> Figures:
    """The two programs take turns on the same film. Medians over the rounds."""
    length = FPS * (_WARM_UP_SECONDS + _MEASURED_SECONDS)
    with tempfile.TemporaryDirectory() as folder:
        path = film((f.image for f in islice(as_webcam(frames), length)), Path(folder, "film"))
        window = sys.executable, "-m", "benchmarks.window_on_film", path, *options
        demo = *peer_command("face_mesh_demo"), path
        rounds = [(usage_of(*window), usage_of(*demo)) for _ in range(_ROUNDS)]
    ours, demos = zip(*rounds)
    reports = np.loadtxt(ours[-1].output.splitlines())[-_MEASURED_SECONDS:]
    seconds, painted, _, _ = reports[-1] - reports[0]
    _, _, utterances, is_exposed = reports[-1]
    assert is_exposed != ("minimised" in options), "only a window manager can minimise a window"
    shares = [our.milliseconds / demo.milliseconds for our, demo in rounds]
    return {
        "Lipread, ms of CPU a second": round(np.median([our.milliseconds for our in ours])),
        "the demo": round(np.median([demo.milliseconds for demo in demos])),
        "share": f"{np.median(shares):.2f} ({min(shares):.2f} to {max(shares):.2f})",
        "frames painted a second": round(painted / seconds),
        "utterances read": int(utterances),
        "MB, most of any round": max(our.megabytes for our in ours),
    }


def commands() -> Figures:
    """F01's stream, a command every two seconds"""
    return _compare(open_source(STREAMS[0]).frames())


def speech() -> Figures:
    """GRID's sentences with no rest between them"""
    return _compare(unbroken_speech(24))


def nobody() -> Figures:
    """the wall behind F01"""
    frames = open_source(STREAMS[0]).frames()
    return _compare(Frame(frame.time, frame.image[:48, :64]) for frame in frames)


def minimised() -> Figures:
    """with actions on and the small view showing; F01's stream, a command every two seconds"""
    return _compare(open_source(STREAMS[0]).frames(), "minimised")


def minimised_at_rest() -> Figures:
    """the same, with a silent face that sways"""
    return _compare(resting_frames(30, 25), "minimised")


if __name__ == "__main__":
    run(commands, speech, nobody, minimised, minimised_at_rest)
