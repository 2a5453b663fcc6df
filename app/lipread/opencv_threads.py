"""Keeps OpenCV to one thread in the `lipread` program, and leaves it alone in any other.

Lip patches are tiny, so OpenCV's thread pool would only spin between them. The request travels in
the environment, so that worker processes inherit it and `--help` need not import OpenCV. OpenCV's
own OPENCV_FOR_THREADS_NUM would not do: not all of its threading back ends read it.
"""

import os

_VARIABLE = "LIPREAD_SINGLE_OPENCV_THREAD"


def request_single_thread() -> None:
    """For this process and its children. Call it before `lipread.capture` is imported."""
    os.environ[_VARIABLE] = "1"


def apply_request() -> None:
    """Call it before any thread starts: a change while one is inside OpenCV kills the process."""
    if os.environ.get(_VARIABLE):
        import cv2

        cv2.setNumThreads(1)
