"""Converts MediaPipe's two face networks to ONNX:  face_conversion MEDIAPIPE_WHEEL FOLDER"""

import sys
from pathlib import Path
from zipfile import ZipFile

import onnx
from graph import OnnxGraph
from operators import Conversion
from tflite_model import TfliteModel

SIDE = 192


def convert(model: TfliteModel, outputs: dict[str, int], darkest: float) -> onnx.ModelProto:
    """`outputs` names the outputs to keep. The network expects pixels from `darkest` to 1."""
    graph = OnnxGraph("rgb", (1, 3, SIDE, SIDE))
    pixels = graph.add("Mul", "rgb", (1 - darkest) / 255)
    conversion = Conversion(model, graph, graph.add("Add", pixels, darkest) if darkest else pixels)
    for name, place in outputs.items():
        tensor = model.outputs[place]
        graph.add_output(name, conversion.value_of(tensor), model.shape(tensor))
    return graph.model()


def main(wheel: Path, folder: Path) -> None:
    with ZipFile(wheel) as archive:
        detector, mesh = (
            TfliteModel(archive.read(f"mediapipe/modules/{name}.tflite"))
            for name in (
                "face_detection/face_detection_full_range_sparse",
                "face_landmark/face_landmark_with_attention",
            )
        )
    mesh_outputs = {"coarse": 0, "lips": 1, "left_eye": 2, "right_eye": 3, "face_logit": 6}
    onnx.save(convert(detector, {"boxes": 0, "logits": 1}, -1.0), folder / "detector.onnx")
    onnx.save(convert(mesh, mesh_outputs, 0.0), folder / "mesh.onnx")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
