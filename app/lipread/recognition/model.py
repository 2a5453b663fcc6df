"""A model, and the folder that holds it. The format is described in docs/formats.md."""

import hashlib
import io
from dataclasses import dataclass, fields
from importlib.resources import files
from pathlib import Path

import numpy as np

from lipread.errors import ModelError
from lipread.recognition.calibration import MEMBERS, Calibration
from lipread.recognition.classifier_set import Features, Members
from lipread.recognition.linear import Linear
from lipread.recognition.networks import Encoder, PaperNetwork
from lipread.storage import read_arrays, read_json, replacing, write_json
from lipread.tracking.shape_regression import ShapeRegressor
from lipread.tracking.utterance import Utterance

FORMAT = 1
MANIFEST = "model.json"

_ENCODER, _ARRAYS, _PAPER = "encoder.onnx", "members.npz", "paper-cnn.onnx"

MODEL_FILES = (MANIFEST, _ENCODER, _ARRAYS, _PAPER)
"""All that `save_model` may write."""


@dataclass(frozen=True, eq=False)
class Model:
    members: Members
    calibration: Calibration

    @property
    def labels(self) -> tuple[str, ...]:
        return self.members.labels


@dataclass(frozen=True)
class ModelMetadata:
    """What members need besides their files."""

    labels: tuple[str, ...]
    encoder_speakers: dict[str, str]
    window: int
    parts: int


@dataclass(frozen=True)
class _Manifest(ModelMetadata):
    format: int
    sha256: dict[str, str]
    calibration: Calibration


def bundled_folder() -> Path:
    return Path(str(files("lipread.models"))) / "default"


def pack_members(members: Members) -> tuple[ModelMetadata, dict[str, bytes]]:
    """With their files by name."""
    features = members.features
    arrays = {f"regressor.{name}": value for name, value in vars(features.regressor).items()}
    for name, head in members.heads.items():
        arrays |= {f"{name}.weights": head.weights.astype(np.float16), f"{name}.bias": head.bias}
    packed = io.BytesIO()
    np.savez_compressed(packed, **arrays)
    contents = {_ENCODER: features.encoder.graph, _ARRAYS: packed.getvalue()}
    if members.paper_network:
        contents[_PAPER] = members.paper_network.graph
    return ModelMetadata(
        members.labels, features.speakers, features.window, features.parts
    ), contents


def unpack_members(metadata: ModelMetadata, contents: dict[str, bytes]) -> Members:
    arrays = read_arrays(io.BytesIO(contents[_ARRAYS]))
    regressor = ShapeRegressor(*(arrays[f"regressor.{f.name}"] for f in fields(ShapeRegressor)))
    encoder = Encoder(contents[_ENCODER])
    return Members(
        metadata.labels,
        Features(encoder, regressor, metadata.encoder_speakers, metadata.window, metadata.parts),
        {
            name: Linear(arrays[f"{name}.weights"].astype(np.float32), arrays[f"{name}.bias"])
            for name in MEMBERS
            if f"{name}.bias" in arrays
        },
        PaperNetwork(contents[_PAPER]) if _PAPER in contents else None,
    )


def save_model(model: Model, folder: Path) -> None:
    """Write the files. For the folder to appear whole, give it one from `storage.new_folder`."""
    metadata, contents = pack_members(model.members)
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in contents.items():
        with replacing(folder / name) as file:
            file.write(data)
    sums = {name: hashlib.sha256(data).hexdigest() for name, data in contents.items()}
    manifest = _Manifest(
        **vars(metadata), format=FORMAT, sha256=sums, calibration=model.calibration
    )
    write_json(folder / MANIFEST, manifest)


def load_model(folder: str | Path | None = None) -> Model:
    """Load a model folder; by default, the bundled one."""
    folder = Path(folder) if folder else bundled_folder()
    if not (folder / MANIFEST).is_file():
        raise ModelError(f"{folder}: not a model folder (it has no {MANIFEST})")
    manifest = read_json(folder / MANIFEST, _Manifest, FORMAT, ModelError)
    contents = {
        name: _checked(folder / name, manifest.sha256.get(name))
        for name in (_ENCODER, _ARRAYS, _PAPER)
        if name != _PAPER or name in manifest.sha256
    }
    try:
        model = Model(unpack_members(manifest, contents), manifest.calibration)
        _try_out(model)
    except Exception as error:  # ONNX Runtime's errors have no narrower base
        raise ModelError(f"{folder} is damaged: its parts do not fit together") from error
    return model


def _checked(path: Path, checksum: str | None) -> bytes:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror}") from error
    if hashlib.sha256(data).hexdigest() != checksum:
        raise ModelError(f"{path} is damaged: its checksum is not the one in {MANIFEST}")
    return data


def _try_out(model: Model) -> None:
    """Read one blank utterance: faults show now, and the first real word finds everything warm."""
    blank = np.zeros((2, 30, 48), np.uint8), np.ones(2), np.zeros((2, 20, 2))
    scores = model.members.scores(Utterance(np.arange(2.0), *blank, 0, 1), MEMBERS)
    model.calibration.is_command(scores, 15)
    if {len(model.calibration.lengths), *map(len, scores.values())} != {len(model.labels)}:
        raise ValueError("the labels do not match the scores")
