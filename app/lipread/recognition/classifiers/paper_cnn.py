"""The network of the 3D CNN paper, which is kept for comparison and is not fused."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from lipread.arrays import Array
from lipread.features.length import pad_closed
from lipread.onnx_network import OnnxNetwork
from lipread.recognition.backbone import Backbone
from lipread.recognition.classifiers.base import Classifier, Parameters
from lipread.tracking.utterance import Utterance

_WINDOW = 15  # frames, as in the paper


@dataclass(frozen=True, eq=False)
class PaperCnnClassifier(Classifier):
    name, title = "paper-cnn", "The paper's CNN"
    is_fused = False

    graph: Array
    """The bytes of its ONNX file, which are not touched until this engine reads."""

    @cached_property
    def network(self) -> OnnxNetwork:
        return OnnxNetwork(self.graph.tobytes())

    def scores(self, utterance: Utterance) -> Array:
        return self.network.run("scores", window=paper_window(utterance)[None])[0][0]

    def parameters(self) -> Parameters:
        return {"onnx": self.graph}

    @classmethod
    def restore(cls, backbone: Backbone, parameters: Parameters) -> Self:
        return cls(parameters["onnx"])


def paper_window(utterance: Utterance) -> Array:
    """(15, 30, 48) from 0 to 1. Speech starts from rest, so the first frame is the closed mouth."""
    patches = utterance.evenly().patches
    return pad_closed(patches, patches[0], _WINDOW) / 255
