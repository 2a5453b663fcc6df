"""Many files are read on all cores, and nothing but the time shows it."""

import multiprocessing
import os
import signal
import subprocess
import sys

import joblib
import psutil
import pytest

from lipread.recognition import read_ahead
from lipread.recognition.read_ahead import FILES_PER_PROCESS, count_workers
from processes import LIPREAD
from samples import ffmpeg

LOADING_SECONDS = 120
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="signals are sent the POSIX way")


@pytest.fixture
def with_worker(monkeypatch):
    """From its call on, a few files get a worker that has loaded. Returns the workers made."""
    workers = []

    class LoadedWorker(read_ahead._Worker):
        def __init__(self, job):
            super().__init__(job)
            assert self.connection.poll(LOADING_SECONDS)
            workers.append(self)

    def switch_on():
        monkeypatch.setattr(read_ahead, "_Worker", LoadedWorker)
        monkeypatch.setattr(read_ahead, "count_workers", lambda paths: 1)
        return workers

    return switch_on


@pytest.fixture
def read_here(monkeypatch):
    """The paths that this process, rather than a worker, has read ahead."""
    paths, transcribe = [], read_ahead.FileJob.transcribe

    def note(job, recogniser, path):
        paths.append(path)
        return transcribe(job, recogniser, path)

    monkeypatch.setattr(read_ahead.FileJob, "transcribe", note)
    return paths


@pytest.mark.parametrize("options", [("--json",), ("--one", "--typed", "stop,pat,bat")])
def test_the_output_is_that_of_one_core(lipread, video, tmp_path, with_worker, read_here, options):
    stop = video("stop")
    dark = ffmpeg("-i", stop, "-vf", "lutrgb=r=val/7:g=val/7:b=val/7", tmp_path / "dark.mp4")
    whole = ffmpeg("-i", video("hello", "stop"), "-c", "copy", tmp_path / "whole.mkv").read_bytes()
    (cut := tmp_path / "cut.mkv").write_bytes(whole[: len(whole) * 3 // 4])
    paths = stop, dark, cut, video(), "missing.mp4", video("hello", "stop")

    alone = lipread("read", *options, *paths)
    with_worker()
    together = lipread("read", *options, *paths)

    assert "Too dark" in alone.output and "cut off" in alone.output
    assert (together.output, together.stderr) == (alone.output, alone.stderr)
    assert together.exit_code == alone.exit_code == 1
    assert str(stop) in read_here and str(dark) not in read_here
    assert not multiprocessing.active_children()


def test_the_files_of_a_worker_that_dies_are_still_read(lipread, video, with_worker, monkeypatch):
    workers, exchange = with_worker(), read_ahead._Worker.exchange

    def exchange_and_die(worker, *arguments):
        exchange(worker, *arguments)
        worker._process.kill()

    monkeypatch.setattr(read_ahead._Worker, "exchange", exchange_and_die)
    result = lipread("read", "--one", *[video("stop")] * 3)
    assert workers[0].turns, "the worker should have died with files in hand"
    assert (result.exit_code, result.stdout.count("stop"), result.stderr) == (0, 3, "")


def test_a_long_file_is_left_for_its_turn(recogniser, video, monkeypatch):
    job = read_ahead.FileJob(None, lambda reading, path: reading.label, one=True, fps=15)
    assert job.transcribe(recogniser, video("stop")).lines == ["stop"]
    monkeypatch.setattr(read_ahead, "LONGEST_SECONDS", 1)
    assert job.transcribe(recogniser, video("stop")) is None


def test_workers_are_started_only_where_they_pay(monkeypatch):
    monkeypatch.setattr(joblib, "cpu_count", lambda: 8)
    files = ["take.mp4"] * FILES_PER_PROCESS
    assert [count_workers(files * times) for times in (1, 2, 3, 100)] == [0, 1, 2, 7]
    assert count_workers([*files * 100, "camera:0"]) == 0


@posix_only
@pytest.mark.skipif(joblib.cpu_count() < 2, reason="one core gets no workers")
@pytest.mark.parametrize("ending", ["Ctrl+C", "kill"])
def test_no_worker_outlives_the_command_or_says_a_word(video, ending):
    command = subprocess.Popen(
        [*LIPREAD, "read", *[video("stop")] * (2 * FILES_PER_PROCESS)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert command.stdout.readline()
    assert psutil.Process(command.pid).children()
    if ending == "kill":
        command.kill()
    else:
        os.killpg(command.pid, signal.SIGINT)  # as a terminal does
    # The workers share these pipes, so this returns only when all of them have ended.
    _, errors = command.communicate(timeout=LOADING_SECONDS)
    status = -signal.SIGKILL if ending == "kill" else 128 + signal.SIGINT
    assert (command.returncode, errors) == (status, b"")
