"""MediaPipe's face detector and face mesh, as plain functions of one picture.

The stock Face Mesh solution wraps the same mesh in a short-range detector and a memory of the
last frame. Without them it sees small faces, and one clip cannot affect the next.
"""

import locale
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import mediapipe as mp
import numpy as np
from mediapipe.framework.formats.rect_pb2 import NormalizedRect

from lipread.arrays import Array

SIDE = 192
"""Both networks look at this many pixels square."""

# Running on the caller's thread saves two thread switches a frame.
_COMMON_CONFIG = """
    input_stream: "image"
    output_stream: "found"
    executor { type: "ApplicationThreadExecutor" }
"""
_DETECTOR_CONFIG = """
    node {
        calculator: "FaceDetectionFullRangeCpu"
        input_stream: "IMAGE:image"
        output_stream: "DETECTIONS:found"
    }
"""
_MESH_CONFIG = """
    input_stream: "region"
    input_side_packet: "refine"
    node {
        calculator: "FaceLandmarkCpu"
        input_stream: "IMAGE:image"
        input_stream: "ROI:region"
        input_side_packet: "WITH_ATTENTION:refine"
        output_stream: "LANDMARKS:found"
    }
"""
_stderr_lock = threading.Lock()


class _Graph:
    def __init__(self, nodes: str, side_packets: dict[str, Any], constants: dict[str, Any]) -> None:
        _set_model_folder()
        self._constants = constants
        self._timestamp = 0
        self._outputs: dict[str, Any] = {}
        with _stderr_silenced():
            self._graph = mp.CalculatorGraph(graph_config=_COMMON_CONFIG + nodes)
            # The callback must run no Python code: Ctrl+C would raise its exception there, inside
            # MediaPipe's C++, which then aborts the process.
            self._graph.observe_output_stream("found", self._outputs.__setitem__)
            self._graph.start_run(side_packets)
            self._graph.wait_until_idle()

    def _run(self, rgb: Array) -> Any:
        """The output packet, or None if there is no face."""
        self._timestamp += 1
        self._outputs.clear()
        image = mp.packet_creator.create_image_frame(rgb, image_format=mp.ImageFormat.SRGB)
        for stream, packet in {"image": image, **self._constants}.items():
            self._graph.add_packet_to_input_stream(stream, packet.at(self._timestamp))
        self._graph.wait_until_idle()
        return self._outputs.get("found")


class Detector(_Graph):
    def __init__(self) -> None:
        super().__init__(_DETECTOR_CONFIG, {}, {})

    def __call__(self, rgb: Array) -> list[tuple[Array, Array]]:
        """Each face's box (x, y, width, height) and (2, 2) eyes, as fractions of the picture."""
        packet = self._run(rgb)
        faces = []
        for found in mp.packet_getter.get_proto_list(packet) if packet else []:
            box = found.location_data.relative_bounding_box
            eyes = [(eye.x, eye.y) for eye in found.location_data.relative_keypoints[:2]]
            faces.append((np.array([box.xmin, box.ymin, box.width, box.height]), np.array(eyes)))
        return faces


class Mesh(_Graph):
    def __init__(self) -> None:
        whole = NormalizedRect(x_center=0.5, y_center=0.5, width=1, height=1)
        super().__init__(
            _MESH_CONFIG,
            side_packets={"refine": mp.packet_creator.create_bool(True)},
            constants={"region": mp.packet_creator.create_proto(whole)},
        )
        self._warned = False

    def __call__(self, rgb: Array, wanted: Sequence[int]) -> Array | None:
        """The wanted points of the upright face that fills the picture, as fractions of it."""
        if self._warned:
            packet = self._run(rgb)
        else:
            with _stderr_silenced():  # the first face found draws one more warning
                packet = self._run(rgb)
            self._warned = packet is not None
        if packet is None:
            return None
        points = mp.packet_getter.get_proto(packet).landmark
        return np.array([(point.x, point.y) for point in map(points.__getitem__, wanted)])


def _set_model_folder() -> None:
    folder = str(Path(mp.__file__).parents[1])
    if sys.platform == "win32" and not folder.isascii():
        # MediaPipe hands UTF-8 to the C runtime's `fopen`, which on Windows expects the local
        # code page unless the locale says otherwise.
        locale.setlocale(locale.LC_CTYPE, ".UTF-8")
    mp.resource_util.set_resource_dir(folder)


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
