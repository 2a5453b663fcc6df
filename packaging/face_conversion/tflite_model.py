"""Reads the operators and weights of a TensorFlow Lite file. Tensors are known by number."""

from typing import Any, NamedTuple

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from flatbuffers import flexbuffers
from scipy.sparse import csr_array

_KINDS = {code: name for name, code in vars(schema.BuiltinOperator).items() if name.isupper()}
_DTYPES = {
    schema.TensorType.FLOAT16: np.float16,
    schema.TensorType.FLOAT32: np.float32,
    schema.TensorType.INT32: np.int32,
}


class Operator(NamedTuple):
    kind: str
    inputs: list[int]
    options: Any
    """One of the schema's classes, or a dictionary for MediaPipe's own operators."""


class TfliteModel:
    def __init__(self, content: bytes) -> None:
        self._model = schema.ModelT.InitFromPackedBuf(content)
        [graph] = self._model.subgraphs
        [self.input], self.outputs, self._tensors = graph.inputs, graph.outputs, graph.tensors
        self.makers = {each.outputs[0]: self._operator(each) for each in graph.operators}

    def shape(self, tensor: int) -> list[int]:
        return [int(length) for length in self._tensors[tensor].shape]

    def constant(self, tensor: int) -> np.ndarray:
        entry, shape = self._tensors[tensor], self.shape(tensor)
        numbers = self._model.buffers[entry.buffer].data.view(_DTYPES[entry.type])
        if entry.sparsity:  # only of 1x1 kernels, whose rows are compressed
            last = entry.sparsity.dimMetadata[-1]
            parts = numbers.astype(np.float32), last.arrayIndices.values, last.arraySegments.values
            numbers = csr_array(parts, shape=(shape[0], shape[-1])).toarray()
        return numbers.reshape(shape)

    def _operator(self, entry: Any) -> Operator:
        code, inputs = self._model.operatorCodes[entry.opcodeIndex], list(entry.inputs)
        if code.customCode is None:
            # Older files fill in only the first of these.
            kind = _KINDS[max(code.deprecatedBuiltinCode, code.builtinCode)]
            return Operator(kind, inputs, entry.builtinOptions)
        packed = entry.customOptions
        options = {} if packed is None else flexbuffers.Loads(packed.tobytes())
        return Operator(code.customCode.decode(), inputs, options)
