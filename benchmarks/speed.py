"""The recogniser's cost beside its peers', its delay, and the command line's."""

import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np
import psutil

from benchmarks.accuracy import STREAMS, cues, during, resting_frames
from benchmarks.common import DATA, Figures, fold0, run
from benchmarks.peer_process import peer
from benchmarks.webcam import as_webcam, unbroken_speech
from lipread import Frame, Reader, Reading, Recogniser, open_source
from lipread.capture.synthetic import SyntheticSpeaker
from lipread.corpus.loading import load_corpora
from lipread.corpus.movie import MovieWriter
from lipread.tracking.trackers import make_tracker

LIPREAD = [sys.executable, "-m", "lipread"]


def _cpu_seconds(work: Callable[[Frame], object], frame: Frame) -> float:
    began = time.process_time()
    work(frame)
    return time.process_time() - began


def cpu() -> Figures:
    """milliseconds of CPU per second of video, all threads, without decoding"""
    figures: Figures = {}
    for name, frames in (
        *((stream.stem, islice(open_source(stream).frames(), 900)) for stream in STREAMS),
        ("speech", unbroken_speech(20)),
        ("rest", resting_frames(30, 25)),
    ):
        recogniser, dlib, spent = Recogniser(), make_tracker("dlib"), defaultdict(list)
        with peer("face_mesh_loop") as face_mesh_seconds:
            for index, frame in enumerate(as_webcam(frames)):
                spent["Lipread"].append(_cpu_seconds(recogniser.feed, frame))
                spent["Face Mesh"].append(face_mesh_seconds(frame.image))
                if index % 30 == 0:  # it costs the same on every frame, so a sample will do
                    spent["dlib"].append(_cpu_seconds(dlib.track, frame))
        cost = {loop: 30_000 * np.mean(seconds[1:]) for loop, seconds in spent.items()}
        ratios = (f"{ms:.0f} {loop} ({cost['Lipread'] / ms:.2f})" for loop, ms in cost.items())
        figures[name] = ", ".join(ratios)
    return figures


def delay() -> Figures:
    """miracl/streams at 720p: from a command's last frame, computing included; fold 0 model"""
    first, final, agree, right = [], [], [], 0
    for stream in STREAMS:
        recogniser, shown = Recogniser(Reader(fold0())), {}
        for frame in as_webcam(open_source(stream).frames()):
            began = time.perf_counter()
            for event in recogniser.feed(frame):
                if isinstance(event, Reading):
                    shown[event] = frame.time + time.perf_counter() - began
        for start, end, label in cues(stream):
            if answers := [r for r in during(list(shown), start, end) if shown[r] > end]:
                first.append(shown[answers[0]] - end)
                final.append(shown[answers[-1]] - end)
                agree.append(answers[0].label == answers[-1].label)
                right += answers[-1].label == label
    return {
        "median to the provisional word, ms": round(1000 * np.median(first)),
        "median to the final word, ms": round(1000 * np.median(final)),
        "the two agree": f"{sum(agree)} of {len(agree)}",
        "read right": right,
    }


def classifiers() -> Figures:
    """all classifiers and fusion, median milliseconds per utterance on one core"""
    reader, figures = Reader(), {}
    for name, corpus in (("commands", "miracl/lips/F01.npz"), ("long phrases", "italian")):
        takes = load_corpora([DATA / corpus]).takes
        stamps = [time.process_time() for take in takes if reader.read(take.utterance)]
        figures[name] = 1000 * np.median(np.diff(stamps))
    return figures


def timed(*arguments: object, one_process: bool = False) -> tuple[float, int]:
    """A command's seconds, and the peak memory of all its processes together in MB."""
    began, peak = time.perf_counter(), 0
    environment = os.environ | ({"LOKY_MAX_CPU_COUNT": "1"} if one_process else {})
    command = [*LIPREAD, *map(str, arguments)]
    child = psutil.Popen(command, stdout=subprocess.DEVNULL, env=environment)
    while child.poll() is None:
        with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
            peak = max(peak, sum(p.memory_info().rss for p in (child, *child.children())))
            child.wait(0.05)
    assert child.returncode == 0
    return round(time.perf_counter() - began, 2), peak >> 20


def commands() -> Figures:
    """seconds and peak MB of whole commands, warm"""
    with tempfile.TemporaryDirectory() as folder:
        minute, hour = Path(folder, "minute.mp4"), Path(folder, "hour.mp4")
        speaker = SyntheticSpeaker(["next", "stop", "hello"] * 10, 15, (640, 480))
        frames = list(speaker.frames_at(np.arange(900) / 15))
        movie = MovieWriter(minute, frames[0], 15)
        for frame in frames:
            movie.add(frame)
        movie.finish()
        repeat = ["ffmpeg", "-v", "error", "-stream_loop", "59", "-i", minute, "-c", "copy", hour]
        subprocess.run(repeat, check=True)
        faces, lips = DATA / "miracl" / "faces", DATA / "miracl" / "lips"
        head = "--network", "head", "--out"
        read_many = "read", "--one", *sorted((faces / "F01").glob("*/*.mp4"))
        return {
            "--help": timed("--help"),
            "read, one word": timed("read", "--one", faces / "F01" / "next" / "01.mp4"),
            "read, a minute": timed("read", minute),
            "read, an hour": timed("read", hour),
            "read, 200 videos, one process": timed(*read_many, one_process=True),
            "read, 200 videos, all cores": timed(*read_many),
            "train, 200 takes": timed("train", lips / "F01.npz", *head, f"{folder}/small"),
            "train, 2,800 takes": timed("train", lips, *head, f"{folder}/large"),
        }


if __name__ == "__main__":
    run(cpu, delay, classifiers, commands)
