"""An ONNX graph, built one node at a time."""

from collections.abc import Sequence

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import helper, numpy_helper

_OPSET, _IR_VERSION = 21, 10


class OnnxGraph:
    def __init__(self, input_name: str, shape: Sequence[int]) -> None:
        self._graph = helper.make_graph([], "face", [_declared(input_name, shape)], [])

    def add(self, kind: str, *inputs: str | ArrayLike, **attributes: object) -> str:
        """The name of the new node's output. An input is such a name, or else a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{kind}{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def add_output(self, name: str, value: str, shape: Sequence[int]) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(_declared(name, shape))

    def model(self) -> onnx.ModelProto:
        opsets = [helper.make_opsetid("", _OPSET)]
        model = helper.make_model(self._graph, opset_imports=opsets, ir_version=_IR_VERSION)
        onnx.checker.check_model(model, full_check=True)
        return model

    def _constant(self, numbers: ArrayLike) -> str:
        array, name = np.asarray(numbers), f"constant{len(self._graph.initializer)}"
        array = array.astype(np.float32 if array.dtype.kind == "f" else np.int64)
        self._graph.initializer.append(numpy_helper.from_array(array, name))
        return name


def _declared(name: str, shape: Sequence[int]) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)
