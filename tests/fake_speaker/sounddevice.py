"""Stands in for the sounddevice module in the voice process. See `Speaker` in tests/hearing.py."""

import os
import time
from pathlib import Path

import numpy as np

_FOLDER = Path(os.environ["FAKE_SPEAKER"])


class PortAudioError(Exception):
    pass


def query_devices(kind):
    if (_FOLDER / "unplugged").exists():
        raise PortAudioError("Error querying device -1")
    return {"name": "Speaker", "max_output_channels": 2}


def play(samples, rate, blocking):
    if (_FOLDER / "crashing").exists():
        os._exit(139)
    if (_FOLDER / "hanging").exists():
        (_FOLDER / "hung").write_text(str(os.getpid()))
        time.sleep(600)
    np.save(draft := _FOLDER / f"{os.getpid()}.npy", samples)
    draft.rename(_FOLDER / f"sound-{time.time_ns()}.npy")
