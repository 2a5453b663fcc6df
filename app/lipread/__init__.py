"""Lipread reads lips from a webcam or a video, on an ordinary CPU, offline.

from lipread import Recogniser, open_source

for reading in Recogniser().read(open_source("camera:0")):
    if reading.accepted:
        print(reading.label)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lipread.capture.frame import Frame
    from lipread.capture.sources import open_source
    from lipread.errors import LipreadError
    from lipread.recognition.model_files import load_model
    from lipread.recognition.profiles import Profiles
    from lipread.recognition.reader import Reader
    from lipread.recognition.reading import Reading
    from lipread.recognition.recogniser import Recogniser

__all__ = [
    "Frame",
    "LipreadError",
    "Profiles",
    "Reader",
    "Reading",
    "Recogniser",
    "load_model",
    "open_source",
]

# Imported on first use, so that `lipread --help` need not wait for OpenCV.
_MODULES = {
    "Frame": "capture.frame",
    "LipreadError": "errors",
    "Profiles": "recognition.profiles",
    "Reader": "recognition.reader",
    "Reading": "recognition.reading",
    "Recogniser": "recognition.recogniser",
    "load_model": "recognition.model_files",
    "open_source": "capture.sources",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'lipread' has no attribute '{name}'")
    return getattr(import_module(f"lipread.{_MODULES[name]}"), name)
