"""The folder that holds a model. The format is described in docs/formats.md."""

import hashlib
import io
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path

import numpy as np

from lipread.arrays import Array
from lipread.errors import ModelError
from lipread.recognition.backbone import Backbone
from lipread.recognition.calibration import (
    AGREEMENT,
    BIAS,
    FUSION,
    MARGIN,
    OVERLENGTH,
    PAPER_FUSION,
    Calibration,
)
from lipread.recognition.classifiers.registry import CLASSIFIERS
from lipread.recognition.classifiers.sif import Format1SifClassifier
from lipread.recognition.model import Classifiers, Model
from lipread.recognition.networks import Encoder, SoundsNetwork
from lipread.recognition.sounds import MatchingConstants, SoundsCalibration, VisemeScorer
from lipread.storage import read_arrays, read_json, replacing, write_json
from lipread.tracking.patch import HEIGHT, WIDTH
from lipread.tracking.shape_regression import ShapeRegressor
from lipread.tracking.utterance import RATE, Utterance

FORMAT = 2
MANIFEST = "model.json"

_ENCODER, _SOUNDS, _ARRAYS = "encoder.onnx", "sounds.onnx", "members.npz"
_GRAPH = ".onnx"  # a classifier's parameter of this name is a file of its own

MODEL_FILES = (MANIFEST, _ENCODER, _SOUNDS, _ARRAYS, "paper-cnn.onnx")
"""All that `save_model` may write."""


@dataclass(frozen=True)
class ModelMetadata:
    """What it takes to rebuild the classifiers, beside their files."""

    labels: tuple[str, ...]
    classifiers: tuple[str, ...]
    encoder_speakers: dict[str, str]
    window: int
    parts: int
    sounds: SoundsCalibration
    matching: MatchingConstants


@dataclass(frozen=True)
class _Manifest(ModelMetadata):
    format: int
    sha256: dict[str, str]
    calibration: Calibration


@dataclass(frozen=True)
class _Version:
    format: int


@dataclass(frozen=True)
class _Format1Calibration:
    weights: dict[str, dict[str, float]]
    confusions: dict[str, list[list[int]]]
    lengths: list[float]
    rejection: tuple[float, float, float, float, float]
    threshold: float


@dataclass(frozen=True)
class _Format1Manifest:
    labels: tuple[str, ...]
    encoder_speakers: dict[str, str]
    window: int
    parts: int
    sha256: dict[str, str]
    calibration: _Format1Calibration


def bundled_folder() -> Path:
    return Path(str(files("lipread.models"))) / "default"


def pack_classifiers(classifiers: Classifiers) -> tuple[ModelMetadata, dict[str, bytes]]:
    """Their metadata, and the contents of their files by file name."""
    backbone, sounds = classifiers.backbone, classifiers.backbone.sounds
    arrays = {f"regressor.{name}": value for name, value in backbone.regressor.arrays().items()}
    for name, classifier in classifiers.by_name.items():
        arrays |= {f"{name}.{key}": value for key, value in classifier.parameters().items()}
    contents = {key: arrays.pop(key).tobytes() for key in list(arrays) if key.endswith(_GRAPH)}
    packed = io.BytesIO()
    np.savez_compressed(packed, allow_pickle=False, **arrays)
    contents |= {_ENCODER: backbone.encoder.graph, _SOUNDS: sounds.network.graph}
    metadata = ModelMetadata(
        classifiers.labels,
        tuple(classifiers.by_name),
        backbone.speakers,
        backbone.window,
        backbone.parts,
        sounds.calibration,
        sounds.matching,
    )
    return metadata, contents | {_ARRAYS: packed.getvalue()}


def unpack_classifiers(metadata: ModelMetadata, contents: Mapping[str, bytes]) -> Classifiers:
    """The inverse of `pack_classifiers`."""
    arrays = read_arrays(io.BytesIO(contents[_ARRAYS]))
    arrays |= {name: np.frombuffer(data, np.uint8) for name, data in contents.items()}

    def parameters(owner: str) -> dict[str, Array]:
        prefix = f"{owner}."
        return {k.removeprefix(prefix): v for k, v in arrays.items() if k.startswith(prefix)}

    backbone = Backbone(
        Encoder(contents[_ENCODER]),
        VisemeScorer(SoundsNetwork(contents[_SOUNDS]), metadata.sounds, metadata.matching),
        ShapeRegressor.from_arrays(parameters("regressor")),
        metadata.encoder_speakers,
        metadata.window,
        metadata.parts,
    )
    by_name = {n: CLASSIFIERS[n].restore(backbone, parameters(n)) for n in metadata.classifiers}
    return Classifiers(metadata.labels, backbone, by_name)


def save_model(model: Model, folder: Path) -> None:
    """Write the files. For the folder to appear whole, give it one from `storage.new_folder`."""
    metadata, contents = pack_classifiers(model.classifiers)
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
    """Load a model, and check that its parts fit together.

    Args:
        folder: A folder that `lipread train` wrote. By default, the bundled model.

    Returns:
        A model for `Reader`. Any number of readers and threads may share it.

    Raises:
        LipreadError: The folder holds no model, or one that is damaged or from a newer Lipread.
    """
    folder = Path(folder) if folder else bundled_folder()
    if not (folder / MANIFEST).is_file():
        raise ModelError(f"{folder}: not a model folder (it has no {MANIFEST})")
    is_format_1 = read_json(folder / MANIFEST, _Version, FORMAT, ModelError).format == 1
    try:
        model = _load_format_1(folder) if is_format_1 else _load(folder)
        _read_a_blank_utterance(model)
    except ModelError:
        raise
    except Exception as error:  # ONNX Runtime's errors have no narrower base
        if isinstance(error.__cause__, KeyboardInterrupt):  # Ctrl+C during a library's import
            raise error.__cause__ from None
        raise ModelError(f"{folder} is damaged: its parts do not fit together") from error
    return model


def _load(folder: Path) -> Model:
    manifest = read_json(folder / MANIFEST, _Manifest, FORMAT, ModelError)
    return Model(unpack_classifiers(manifest, _read(folder, manifest.sha256)), manifest.calibration)


def _load_format_1(folder: Path) -> Model:
    """It reads as it always did. For typed commands and lessons it borrows the bundled sounds."""
    old = read_json(folder / MANIFEST, _Format1Manifest, FORMAT, ModelError)
    bundled = read_json(bundled_folder() / MANIFEST, _Manifest, FORMAT, ModelError)
    contents = _read(folder, old.sha256) | _read(
        bundled_folder(), {_SOUNDS: bundled.sha256[_SOUNDS]}
    )
    fitted = old.calibration
    metadata = replace(
        bundled,
        labels=old.labels,
        classifiers=tuple(name for name in fitted.weights if name != FUSION),
        encoder_speakers=bundled.encoder_speakers | old.encoder_speakers,
        window=old.window,
        parts=old.parts,
    )
    classifiers = unpack_classifiers(metadata, contents)
    sif = classifiers.by_name["sif"].parameters()
    classifiers.by_name["sif"] = Format1SifClassifier.restore(classifiers.backbone, sif)
    rejection = dict(zip(("cnn", MARGIN, AGREEMENT, OVERLENGTH, BIAS), fitted.rejection))
    thresholds = dict.fromkeys((*fitted.weights, PAPER_FUSION), fitted.threshold)
    calibration = Calibration(
        fitted.weights, fitted.confusions, fitted.lengths, rejection, thresholds
    )
    return Model(classifiers, calibration)


def _read(folder: Path, checksums: Mapping[str, str]) -> dict[str, bytes]:
    """The model's files by name. A name that no model has is never opened."""
    contents = {}
    for name in (name for name in MODEL_FILES if name in checksums):
        try:
            contents[name] = (folder / name).read_bytes()
        except OSError as error:
            raise ModelError(f"{folder / name}: {error.strerror}") from error
        if hashlib.sha256(contents[name]).hexdigest() != checksums[name]:
            raise ModelError(
                f"{folder / name} is damaged: its checksum is not the one in {MANIFEST}"
            )
    return contents


def _read_a_blank_utterance(model: Model) -> None:
    """Faults show now, and the first real word finds everything warm."""
    patches, ones = np.zeros((2, HEIGHT, WIDTH), np.uint8), np.ones(2)
    blank = Utterance(np.arange(2.0), patches, ones, ones, np.zeros((2, 20, 2)), 0, 1)
    calibration = model.calibration
    scores = model.classifiers.scores(blank, calibration.weights[FUSION])
    calibration.confidences(FUSION, scores, RATE)
    model.backbone.sounds.evidence(blank, [(1,)])
    if {len(calibration.lengths), *map(len, scores.values())} != {len(model.labels)}:
        raise ValueError("the labels do not match the scores")
    if set(calibration.engines) - set(calibration.thresholds):
        raise ValueError("an engine has no threshold")
