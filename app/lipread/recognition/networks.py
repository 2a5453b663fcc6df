"""The two 3D CNNs, run by ONNX Runtime."""

import os
from functools import cached_property
from typing import Any

import numpy as np

from lipread.arrays import Array
from lipread.features.length import pad_closed
from lipread.tracking.utterance import RATE, Utterance

WINDOW = 15
"""Frames that a network sees of a command."""

_EXTERNAL_DATA_FOLDER = "session.model_external_initializers_file_folder_path"
_FATAL_ONLY = 4
_VIEWS = np.array([0.5, 0.5, -0.5], np.float32)  # the take, its mirror image and its negative


class Network:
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

    def _run(self, *outputs: str, **inputs: Array) -> list[Array]:
        inputs = {name: np.ascontiguousarray(value, np.float32) for name, value in inputs.items()}
        return self.session.run(outputs, inputs)


class Encoder(Network):
    """Our 3D CNN up to its last layer: an embedding for each frame."""

    def summarise(self, utterance: Utterance, window: int, parts: int) -> Array:
        """One vector for a linear head: the embeddings' mean over `parts` stretches, and maximum.

        It averages the take with a mirror image that is cut tighter. Then it takes away some of
        the take's negative, where the lips close as they really opened: what that has in common
        with the take is the speaker's looks, and no word.
        """
        first, last = utterance.times[0], utterance.times[-1]
        trim = min(0.5 / RATE, (last - first) / 12)
        spans = np.array([(first, last), (first + trim, last - trim), (first, last)])
        patches, aspects = utterance.at(np.linspace(spans[:, 0], spans[:, 1], window, axis=1))
        patches[1] = patches[1, ..., ::-1]
        patches[2], aspects[2] = 2 * patches[2].mean(axis=0) - patches[2], 1 / aspects[2]
        lengths = np.diff(spans)[:, 0] * RATE + 1
        [frames] = self._run("frames", patches=patches, aspects=aspects, lengths=lengths)
        means = [part.mean(axis=1) for part in np.array_split(frames, parts, axis=1)]
        return _VIEWS @ np.hstack([*means, frames.max(axis=1)])

    def embed(self, patches: Array, aspects: Array) -> list[Array]:
        """For every frame, an embedding of that moment, and one of its context too."""
        inputs = {"patches": patches, "aspects": aspects, "lengths": min(len(patches), WINDOW)}
        batch = {name: np.array([value]) for name, value in inputs.items()}
        return [frames[0] for frames in self._run("moments", "frames", **batch)]


class PaperNetwork(Network):
    """The network of the 3D CNN paper."""

    def scores(self, utterance: Utterance) -> Array:
        return self._run("scores", window=paper_window(utterance)[None])[0][0]


def paper_window(utterance: Utterance) -> Array:
    """(15, 30, 48) from 0 to 1. Speech starts from rest, so the first frame is the closed mouth."""
    patches, _ = utterance.evenly()
    return pad_closed(patches, patches[0], WINDOW) / 255
