"""Turns trained networks into ONNX graphs."""

import io
import warnings
from collections.abc import Mapping

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from lipread.tracking.patch import HEIGHT, WIDTH
from lipread.training.networks.lip_network import COLUMNS, ROWS, Clips, LipNetwork

_OPSET = 17
_WORTH_HALVING = 1000  # numbers in one tensor


class _FromUtterance(nn.Module):
    """A `LipNetwork` that takes what `Utterance.at` gives."""

    def __init__(self, network: LipNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, patches: Tensor, aspects: Tensor, widths: Tensor) -> tuple[Tensor, ...]:
        halved = functional.avg_pool2d(patches, 2)
        small = functional.interpolate(halved, (ROWS, COLUMNS), mode="bilinear")
        moments, context = self.network(Clips(small, aspects.log(), widths.log()))
        return moments, context, self.network.log_probabilities(context)


def export_lip_network(network: LipNetwork) -> bytes:
    sizes = torch.ones(2, 9)
    example = {"patches": torch.rand(2, 9, HEIGHT, WIDTH), "aspects": sizes, "widths": sizes + 1}
    outputs = ["moments", "frames", "visemes"]
    return _in_half_precision(to_onnx(_FromUtterance(network).eval(), example, outputs, 2))


def to_onnx(
    network: nn.Module, inputs: Mapping[str, Tensor], outputs: list[str], free_axes: int
) -> bytes:
    """The first `free_axes` axes of every input and output may have any size."""
    axes = {
        name: {axis: f"{name}{axis}" for axis in range(free_axes)} for name in (*inputs, *outputs)
    }
    graph = io.BytesIO()
    with warnings.catch_warnings():
        # The newer exporter needs one more package, and writes source paths into the graph.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network,
            tuple(inputs.values()),
            graph,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=_OPSET,
            dynamo=False,
        )
    return graph.getvalue()


def _in_half_precision(graph: bytes) -> bytes:
    """Halves the file. The weights are widened again on loading, so no sum loses precision."""
    model = onnx.load_from_string(graph)
    for tensor in model.graph.initializer:
        values, name = onnx.numpy_helper.to_array(tensor), tensor.name
        if values.dtype == np.float32 and values.size >= _WORTH_HALVING:
            tensor.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            cast = onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    return model.SerializeToString()
