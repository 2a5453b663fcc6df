"""What fitting one split gives, and the file that keeps it for a run that resumes."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from lipread.recognition.model import Classifiers
from lipread.recognition.model_files import ModelMetadata, pack_classifiers, unpack_classifiers
from lipread.storage import DAMAGE, read_arrays, write_arrays
from lipread.training.calibrating import Predictions
from lipread.training.data.splits import Split


@dataclass(frozen=True, eq=False)
class FoldResult:
    split: Split
    kept_classifiers: Classifiers | None
    """None for a fold that is there only for its predictions."""
    predictions: Predictions
    """The test takes first, in order; then their variants, and any talk."""

    @property
    def classifiers(self) -> Classifiers:
        assert self.kept_classifiers
        return self.kept_classifiers

    @property
    def on_takes(self) -> Predictions:
        return self.predictions.only(slice(int(self.split.test.sum())))

    def save(self, path: Path) -> None:
        """No pickle: a recorded corpus carries these along when it is passed on."""
        files: dict[str, bytes] = {}
        if self.kept_classifiers:
            metadata, files = pack_classifiers(self.kept_classifiers)
            files["metadata"] = msgspec.json.encode(metadata)
        arrays = {f"file:{name}": np.frombuffer(data, np.uint8) for name, data in files.items()}
        arrays |= {f"scores:{name}": rows for name, rows in self.predictions.scores.items()}
        arrays |= {f"row:{k}": v for k, v in vars(self.predictions).items() if k != "scores"}
        write_arrays(path, arrays)

    @classmethod
    def load(cls, path: Path, split: Split) -> FoldResult | None:
        """None if the file is missing or damaged, and so the split has to be fitted."""
        try:
            stored = read_arrays(path)
        except DAMAGE:
            return None
        files, scores, rows = (
            {key.removeprefix(kind): v for key, v in stored.items() if key.startswith(kind)}
            for kind in ("file:", "scores:", "row:")
        )
        if not files:
            return cls(split, None, Predictions(scores, **rows))
        contents = {name: data.tobytes() for name, data in files.items()}
        metadata = msgspec.json.decode(contents["metadata"], type=ModelMetadata)
        return cls(split, unpack_classifiers(metadata, contents), Predictions(scores, **rows))
