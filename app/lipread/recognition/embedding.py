"""The frames of an utterance as vectors, for comparing it with a person's lessons."""

from weakref import WeakKeyDictionary

import numpy as np

from lipread.arrays import Array
from lipread.recognition.networks import SoundsNetwork
from lipread.tracking.utterance import Utterance

# Of a distance: the moment and its context, both less the utterance's mean; the context as it is;
# and the bare pixels.
_SHARES = np.array([0.31, 0.16, 0.31, 0.22])

# Remembered, since every change of a setting makes a new reader from the same lessons.
_known: WeakKeyDictionary[SoundsNetwork, WeakKeyDictionary[Utterance, Array]] = WeakKeyDictionary()


def embed(network: SoundsNetwork, utterance: Utterance) -> Array:
    """A row of unit length for each frame, so that the product of two rows is their likeness."""
    known = _known.setdefault(network, WeakKeyDictionary())
    if utterance not in known:
        output = network(utterance)
        moments, contexts = output.moments.mean(axis=0), output.contexts.mean(axis=0)
        pixels = utterance.evenly(len(moments)).patches[:, ::2, ::2].reshape(len(moments), -1)
        pixels = _unit_rows(pixels - pixels.mean(axis=1, keepdims=True))
        parts = _centred(moments), _centred(contexts), contexts, _centred(pixels)
        rows = [_unit_rows(part) * float(share) ** 0.5 for part, share in zip(parts, _SHARES)]
        known[utterance] = np.hstack(rows).astype(np.float16)
    return known[utterance].astype(np.float32)


def _centred(rows: Array) -> Array:
    return rows - rows.mean(axis=0)


def _unit_rows(rows: Array) -> Array:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)
