"""The two networks that read an utterance."""

from typing import NamedTuple

import numpy as np

from lipread.arrays import Array
from lipread.onnx_network import OnnxNetwork
from lipread.tracking.utterance import RATE, Utterance

# They slow a quick word to the middle of the paces that the sounds network was trained on, and
# barely change a long one. Chosen on MIRACL-VC1's folds 1 and 2.
_EXTRA_FRAMES = 5
_VIEW_WEIGHTS = np.array([0.5, 0.5, -0.5], np.float32)  # the take, its mirror image, its negative


class Encoder(OnnxNetwork):
    """Our 3D CNN up to its last layer: an embedding for each frame of a fixed window."""

    def summarise(self, utterance: Utterance, window: int, parts: int) -> Array:
        """One vector for a linear head: the embeddings' mean over `parts` stretches, and maximum.

        It averages the take with a mirror image that is cut tighter. Then it takes away some of
        the take's negative, where the lips close as they really opened: what that has in common
        with the take is the speaker's looks, and no word.
        """
        first, last = utterance.times[0], utterance.times[-1]
        trim = min(0.5 / RATE, (last - first) / 12)  # half a frame, or less of a very short take
        spans = np.array([(first, last), (first + trim, last - trim), (first, last)])
        views = utterance.at(np.linspace(spans[:, 0], spans[:, 1], window, axis=1))
        patches, aspects, widths = views
        patches[1] = patches[1, ..., ::-1]
        patches[2] = 2 * patches[2].mean(axis=0) - patches[2]
        aspects[2], widths[2] = 1 / aspects[2], 1 / widths[2]
        lengths = np.diff(spans)[:, 0] * RATE + 1  # an input of format 1's encoders
        [frames] = self.run("frames", **views._asdict(), lengths=lengths)
        means = [part.mean(axis=1) for part in np.array_split(frames, parts, axis=1)]
        return _VIEW_WEIGHTS @ np.hstack([*means, frames.max(axis=1)])


class SoundsOutput(NamedTuple):
    """The first axis holds two views: the utterance and its mirror image."""

    visemes: Array
    """(2, 2 * frames, blank and visemes): log probabilities, two steps to a frame."""
    moments: Array
    """(2, frames, depth): an embedding of each frame with its two neighbours."""
    contexts: Array
    """(2, frames, depth): an embedding of each frame with about a second on either side."""


class SoundsNetwork(OnnxNetwork):
    """Reads visemes from an utterance of any length, at the speaker's own pace."""

    _latest: tuple[Utterance, SoundsOutput] | None = None

    def __call__(self, utterance: Utterance) -> SoundsOutput:
        # Classifiers, typed commands and lessons all ask about the same utterance in turn.
        latest = self._latest
        if latest is None or latest[0] is not utterance:
            patches, aspects, widths = utterance.evenly(round(utterance.length) + _EXTRA_FRAMES)
            outputs = self.run(
                *("visemes", "moments", "frames"),
                patches=np.stack([patches, patches[..., ::-1]]),
                aspects=np.stack([aspects, aspects]),
                widths=np.stack([widths, widths]),
            )
            latest = self._latest = utterance, SoundsOutput(*outputs)
        return latest[1]
