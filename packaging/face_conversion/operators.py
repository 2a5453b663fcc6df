"""TensorFlow Lite's operators in ONNX, as far as the two face networks use them.

A picture's channels come last in TensorFlow Lite, and second in ONNX. On x86, ONNX Runtime
convolves in a quicker, blocked layout, and must reorder the picture around operators that lack it.
"""

from typing import Any

import attention
import numpy as np
from ai_edge_litert.schema_py_generated import ActivationFunctionType, Padding
from graph import OnnxGraph
from tflite_model import TfliteModel


class Conversion:
    """Adds to the graph only those operators that a wanted tensor depends on."""

    def __init__(self, model: TfliteModel, graph: OnnxGraph, pixels: str) -> None:
        self._model, self._graph = model, graph
        self._values: dict[int, Any] = {model.input: pixels}

    def value_of(self, tensor: int) -> Any:
        """A constant's numbers, or else the name of the node that computes the tensor."""
        if tensor not in self._values:
            self._values[tensor] = self._convert(tensor)
        return self._values[tensor]

    def _convert(self, tensor: int) -> Any:
        if tensor not in self._model.makers:
            return self._model.constant(tensor)
        kind, inputs, options = self._model.makers[tensor]
        graph, before, after = self._graph, self._model.shape(inputs[0]), self._model.shape(tensor)
        match kind, *(self.value_of(each) for each in inputs):
            case "DEQUANTIZE" | "DENSIFY", weights:
                return weights.astype(np.float32)
            case "CONV_2D", picture, kernel, bias:
                return self._convolve(picture, kernel.transpose(0, 3, 1, 2), bias, 1, options)
            case "DEPTHWISE_CONV_2D", picture, kernel, bias:
                kernel = kernel.transpose(3, 0, 1, 2)
                return self._convolve(picture, kernel, bias, len(kernel), options)
            case "ADD", picture, other:
                return self._activate(graph.add("Add", picture, other), options)
            case "PRELU", picture, slopes:
                # ONNX's own PRelu lacks the blocked layout, and would double the mesh's time.
                slopes = slopes.reshape(-1, 1, 1)
                below_zero = graph.add("Relu", graph.add("Mul", picture, -np.ones_like(slopes)))
                return graph.add("Add", graph.add("Mul", below_zero, 1 - slopes), picture)
            case "PAD", picture, _ if after[-1] > before[-1]:
                # ONNX's Pad lacks the blocked layout, so a convolution adds the empty channels.
                return graph.add("Conv", picture, np.eye(after[-1], before[-1])[..., None, None])
            case "PAD", picture, margins:
                return graph.add("Pad", picture, margins[[0, 3, 1, 2]].T.ravel())
            case "MAX_POOL_2D", picture:
                window = options.filterHeight, options.filterWidth
                strides = options.strideH, options.strideW
                return graph.add("MaxPool", picture, kernel_shape=window, strides=strides)
            case "RESIZE_BILINEAR", picture, size if options.halfPixelCenters:
                scales = 1.0, 1.0, *(size / before[1:3])
                return graph.add("Resize", picture, "", scales, mode="linear")
            case "DEPTH_TO_SPACE", picture:
                return graph.add("DepthToSpace", picture, blocksize=options.blockSize)
            case "RESHAPE" | "STRIDED_SLICE", numbers, *_ if np.prod(before) == np.prod(after):
                if len(before) == 4 and before[1:3] != [1, 1]:
                    numbers = graph.add("Transpose", numbers, perm=(0, 2, 3, 1))
                return graph.add("Reshape", numbers, after)
            case "MUL", transform, factors if before == [1, 4, 4]:
                return graph.add("Mul", transform, attention.planar(factors))
            case "MUL", points, factor:
                return graph.add("Mul", points, factor)
            case "Landmarks2TransformMatrix", points:
                return attention.crop_transform(graph, points, options)
            case "TransformTensorBilinear", picture, transform:
                return attention.crop(graph, picture, transform, before[1:3], after[1:3])
            case "TransformLandmarks", points, transform:
                return attention.transformed(graph, points, transform, count=after[1])
        raise NotImplementedError(kind)

    def _convolve(
        self, picture: str, kernel: np.ndarray, bias: np.ndarray, groups: int, options: Any
    ) -> str:
        padding = "SAME_UPPER" if options.padding == Padding.SAME else "NOTSET"
        strides = options.strideH, options.strideW
        convolved = self._graph.add(
            "Conv", picture, kernel, bias, group=groups, strides=strides, auto_pad=padding
        )
        return self._activate(convolved, options)

    def _activate(self, picture: str, options: Any) -> str:
        match options.fusedActivationFunction:
            case ActivationFunctionType.NONE:
                return picture
            case ActivationFunctionType.RELU:
                return self._graph.add("Relu", picture)
        raise NotImplementedError(f"activation {options.fusedActivationFunction}")
