"""Runs the TensorFlow Lite networks that come with MediaPipe.

MediaPipe's stock graphs wrap a network in a memory of the last frame, through which one clip could
affect the next, and in steps that open an OpenGL context even when they run on the CPU.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import mediapipe as mp

from lipread.arrays import Array

# Running on the caller's thread saves two thread switches a frame.
_NETWORK = """
    executor { type: "ApplicationThreadExecutor" }
    input_side_packet: "blob"
    input_stream: "image"
    node {
        calculator: "TensorConverterCalculator"
        input_stream: "IMAGE:image"
        output_stream: "TENSORS:inputs"
        options { [mediapipe.TensorConverterCalculatorOptions.ext] { zero_center: %(centred)s } }
    }
    node {
        calculator: "TfLiteModelCalculator"
        input_side_packet: "MODEL_BLOB:blob"
        output_side_packet: "MODEL:model"
    }
    node {
        calculator: "TfLiteCustomOpResolverCalculator"
        output_side_packet: "OP_RESOLVER:operators"
    }
    node {
        calculator: "InferenceCalculatorCpu"
        input_side_packet: ["MODEL:model", "OP_RESOLVER:operators"]
        input_stream: "TENSORS:inputs"
        output_stream: "TENSORS:outputs"
        options { [mediapipe.InferenceCalculatorOptions.ext] { delegate { xnnpack {} } } }
    }
    node {
        calculator: "SplitTensorVectorCalculator"
        input_stream: "outputs"
        output_stream: %(outputs)s
        options { [mediapipe.SplitVectorCalculatorOptions.ext] { ranges: [%(ranges)s] } }
    }
"""
_OUTPUT = """
    node {
        calculator: "TensorsToFloatsCalculator"
        input_stream: "TENSORS:%(name)s_tensor"
        output_stream: "FLOATS:%(name)s"
    }
"""
_stderr_lock = threading.Lock()


class Network:
    def __init__(self, path: str, outputs: dict[str, int], centred: bool = False) -> None:
        """`path` is the model's among MediaPipe's modules, and `outputs` names some of its outputs.

        With `centred`, pixels run from -1 to 1, not from 0.
        """
        # Given a path, MediaPipe could not open the file in an accented folder on Windows.
        model = files("mediapipe").joinpath("modules", path).read_bytes()
        self._timestamp = 0
        self._packets: dict[str, Any] = {}
        config = _NETWORK % {
            "centred": centred,
            "outputs": [f"{name}_tensor" for name in outputs],
            "ranges": ", ".join(f"{{ begin: {at} end: {at + 1} }}" for at in outputs.values()),
        }
        config += "".join(_OUTPUT % {"name": name} for name in outputs)
        with _stderr_silenced():
            self._graph = mp.CalculatorGraph(graph_config=config)
            for name in outputs:
                # The callback must run no Python code: Ctrl+C would raise its exception there,
                # inside MediaPipe's C++, which then aborts the process.
                self._graph.observe_output_stream(name, self._packets.__setitem__)
            self._graph.start_run({"blob": mp.packet_creator.create_string(model)})
            self._graph.wait_until_idle()

    def run(self, rgb: Array) -> None:
        self._timestamp += 1
        image = mp.packet_creator.create_image_frame(rgb, image_format=mp.ImageFormat.SRGB)
        self._graph.add_packet_to_input_stream("image", image.at(self._timestamp))
        self._graph.wait_until_idle()

    def output(self, name: str) -> list[float]:
        """Of the last run, flattened."""
        return mp.packet_getter.get_float_list(self._packets[name])


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """MediaPipe's C++ writes harmless warnings to standard error, and has no switch for them."""
    with _stderr_lock, Path(os.devnull).open("wb") as nowhere:
        saved = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(saved, 2)
            os.close(saved)
