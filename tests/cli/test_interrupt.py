"""Ctrl+C stops `lipread read` cleanly, at the moments when it is hardest to."""

import queue
import signal
import subprocess
import sys

import pytest

from lipread.cli import read

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="signals are sent the POSIX way")

# Another thread gets its turn when ONNX Runtime lets go of Python, so its signal lands in the C++.
WHILE_TRACKING = """
import os, signal, threading, onnxruntime
sys.setswitchinterval(10)
infer, calls, tracking = onnxruntime.InferenceSession.run, [], threading.Event()
def run(session, *arguments):
    calls.append(session)
    if len(calls) == 12:
        tracking.set()
    return infer(session, *arguments)
onnxruntime.InferenceSession.run = run
press = lambda: tracking.wait() and os.kill(os.getpid(), signal.SIGINT)
threading.Thread(target=press, daemon=True).start()
"""
# A module made with pybind11 reports whatever stops its loading as an ImportError.
WHILE_LOADING = """
import signal, onnxruntime
def load(*arguments, **options):
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt as interrupt:
        raise ImportError("initialization failed") from interrupt
onnxruntime.InferenceSession = load
"""


def run(moment, *arguments):
    script = f"""
import os, signal, sys
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
signal.signal(signal.SIGINT, signal.default_int_handler)
{moment}
from lipread.cli import main
main()
"""
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("moment", [WHILE_TRACKING, WHILE_LOADING], ids=["tracking", "loading"])
def test_reading_a_file_stops_without_a_word(video, moment):
    result = run(moment, "read", video("hello", "stop", "good bye"))
    assert (result.returncode, result.stderr) == (128 + signal.SIGINT, "")


def test_other_commands_do_not_blame_the_model(video, tmp_path):
    (tmp_path / "stop").mkdir()
    (tmp_path / "stop" / "1.mp4").symlink_to(video("stop"))
    result = run(WHILE_LOADING, "teach", "--profile", "Me", tmp_path)
    assert result.stderr.strip() == "Aborted!"


def test_a_camera_can_be_stopped_on_windows(lipread, scene, monkeypatch):
    class WindowsQueue(queue.SimpleQueue):
        """Ctrl+C is pressed during the first wait, and is noticed only when that wait ends."""

        def get(self, block=True, timeout=None):
            assert timeout is not None, "this wait could not be interrupted"
            raise KeyboardInterrupt

    monkeypatch.setattr(queue, "SimpleQueue", WindowsQueue)
    monkeypatch.setattr(read, "SimpleQueue", WindowsQueue, raising=False)
    assert lipread("read", "camera:0").exit_code == 0
