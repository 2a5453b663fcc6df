"""Finds the models in a recorded corpus that were trained on a speaker."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from lipread.recognition.model_files import MANIFEST, bundled_folder

EVALUATION = "evaluation.json"


@dataclass(frozen=True)
class _Evaluation:
    speakers: dict[str, msgspec.Raw]


@dataclass(frozen=True)
class _Model:
    encoder_speakers: dict[str, str]


def models_trained_on(speaker_id: str, models: Path) -> list[Path]:
    """The model folders that name the speaker, and those too damaged or unfinished to tell."""
    folders = filter(Path.is_dir, models.glob("*"))
    return [folder for folder in folders if _may_include(folder, speaker_id)]


def _may_include(folder: Path, speaker_id: str) -> bool:
    if folder.name.startswith("."):
        return True  # a draft
    try:
        if (folder / EVALUATION).exists():
            report = msgspec.json.decode((folder / EVALUATION).read_bytes(), type=_Evaluation)
            if speaker_id in report.speakers:
                return True
        if (folder / MANIFEST).exists():
            model = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=_Model)
            # Every model inherits the bundled one's speakers, whose ids a corpus may use too.
            bundled = msgspec.json.decode((bundled_folder() / MANIFEST).read_bytes(), type=_Model)
            inherited = bundled.encoder_speakers.get(speaker_id)
            return model.encoder_speakers.get(speaker_id) not in (None, inherited)
    except msgspec.MsgspecError:
        return True
    return False
