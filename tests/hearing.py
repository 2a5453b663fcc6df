"""A loudspeaker, faked at the edge of sounddevice. The voice above it is the real espeak-ng."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest

_WAV_HEADER_BYTES = 44
_LOUD = 500  # of 32,767


class Speaker:
    """`sounds` holds all that was played. It can be "unplugged", "crashing" or "hanging"."""

    def __init__(self, folder):
        self.folder = folder

    def switch(self, fault, on=True):
        (self.folder / fault).touch() if on else (self.folder / fault).unlink()

    @property
    def sounds(self):
        return [np.load(path) for path in sorted(self.folder.glob("sound-*.npy"))]

    @property
    def hung_process(self):
        path = self.folder / "hung"
        return int(path.read_text() or 0) if path.exists() else 0

    def has_said(self, *texts, **options):
        """Whether the latest sounds are what the espeak-ng program makes of these texts."""
        latest = self.sounds[-len(texts) :]
        return len(latest) == len(texts) and all(
            _sound_alike(sound, _spoken(text, **options)) for sound, text in zip(latest, texts)
        )


@pytest.fixture
def speaker(tmp_path_factory, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("other systems' voices play by themselves, and cannot be overheard")
    folder = tmp_path_factory.mktemp("speaker")
    monkeypatch.setenv("FAKE_SPEAKER", str(folder))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("fake_speaker")), os.pathsep)
    return Speaker(folder)


@cache
def _spoken(text, voice="en", words_per_minute=160):
    command = ["espeak-ng", "--stdin", "--stdout", "-v", voice, "-s", str(words_per_minute)]
    sound = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    return np.frombuffer(sound[_WAV_HEADER_BYTES:], np.int16)


def _sound_alike(first, second):
    first, second = (np.trim_zeros(np.where(abs(s) > _LOUD, s, 0)) for s in (first, second))
    length = min(len(first), len(second))
    is_as_long = length > 0.99 * max(len(first), len(second))
    return is_as_long and np.corrcoef(first[:length], second[:length])[0, 1] > 0.9
