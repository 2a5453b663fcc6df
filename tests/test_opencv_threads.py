"""OpenCV runs on one thread in the `lipread` program, and as its host left it in any other."""

import os
import subprocess
import sys

HOST = """
import cv2
cv2.setNumThreads(3)
from lipread import Recogniser
from lipread.capture.synthetic import SyntheticSpeaker
assert list(Recogniser().read(SyntheticSpeaker(["next"], fps=15, rest=0.5)))
print(cv2.getNumThreads())
"""
PROGRAM = """
from joblib import Parallel, delayed
from lipread.cli import lipread, main

def threads():
    import cv2, lipread.corpus.clips
    return cv2.getNumThreads()

@lipread.command()
def probe():
    print(threads(), *Parallel(2)([delayed(threads)()]))

main()
"""


def output_of(script, *arguments):
    environment = os.environ | {"OPENCV_FOR_THREADS_NUM": "3"}  # however few cores there are
    environment.pop(
        "LIPREAD_SINGLE_OPENCV_THREAD", None
    )  # the benchmarks, which other tests import, set it
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.check_output(command, env=environment, text=True).split()


def test_the_library_leaves_the_hosts_threads_alone():
    assert output_of(HOST) == ["3"]


def test_the_program_and_its_workers_use_one_thread():
    assert output_of(PROGRAM, "probe") == ["1", "1"]
