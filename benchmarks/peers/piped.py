"""Pictures come in through a pipe, and a line of JSON goes back for each."""

import json
import pickle
import sys
from collections.abc import Callable

import cv2
import numpy as np


def answer_pictures(answer: Callable[[np.ndarray], object]) -> None:
    cv2.setNumThreads(1)
    while sys.stdin.buffer.peek(1):
        pixels, shape = pickle.load(sys.stdin.buffer)
        print(json.dumps(answer(np.frombuffer(pixels, np.uint8).reshape(shape))), flush=True)
