"""A neural network, as ONNX Runtime runs it: on one thread, and with no telemetry."""

import os
from functools import cached_property
from typing import Any

import numpy as np

from lipread.arrays import Array

_EXTERNAL_DATA_FOLDER = "session.model_external_initializers_file_folder_path"
_FATAL_ONLY = 4


class OnnxNetwork:
    """An ONNX graph, held as bytes so that it can be saved again or sent to a worker."""

    def __init__(self, graph: bytes) -> None:
        self.graph = graph

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.graph,)

    @cached_property
    def session(self) -> Any:
        # Unless this is set before it starts, ONNX Runtime stores a device id and uploads events.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # Windows' own tracing does not heed the variable
        options = onnxruntime.SessionOptions()
        # A pool would save a millisecond on each word and then spin for many more.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # A graph may name files that hold its weights. Ours never do, and none is found here.
        options.add_session_config_entry(_EXTERNAL_DATA_FOLDER, os.devnull)
        options.log_severity_level = _FATAL_ONLY  # errors are raised, and need not be printed too
        return onnxruntime.InferenceSession(self.graph, options, ["CPUExecutionProvider"])

    def run(self, *outputs: str, **inputs: Array) -> list[Array]:
        """The named outputs. Inputs that this graph does not take are left out."""
        names = (declared.name for declared in self.session.get_inputs())
        feed = {name: np.ascontiguousarray(inputs[name], np.float32) for name in names}
        return self.session.run(outputs, feed)
