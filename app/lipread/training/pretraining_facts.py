"""Where the pretrained network is, and what is known about it. Reading this needs no PyTorch."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import msgspec
import numpy as np

from lipread.recognition.sounds import SoundsCalibration

FACTS = "facts"
"""Their name among the file's arrays."""


@dataclass(frozen=True)
class PretrainingFacts:
    calibration: SoundsCalibration
    speakers: dict[str, str]
    """The named speakers of its data, with the words that each said."""


def bundled_pretrained() -> Path:
    return Path(str(files("lipread.models"))) / "pretrained.npz"


def read_facts(path: Path) -> PretrainingFacts:
    with np.load(path) as stored:
        return msgspec.json.decode(stored[FACTS].tobytes(), type=PretrainingFacts)
