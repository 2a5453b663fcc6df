"""A corpus widened with variants of each take, ready to fit on or to be scored."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from joblib import Parallel, delayed

from lipread.arrays import Array
from lipread.corpus.take import Take
from lipread.errors import CorpusError
from lipread.recognition.backbone import Backbone
from lipread.recognition.classifiers.base import LinearClassifier
from lipread.tracking.utterance import Utterance
from lipread.training.data.variants import garbled, loosened, mirrored, slowed
from lipread.vocabulary import COMMANDS

OTHER = -1
"""The truth of an example that is no command."""

_ENOUGH, _MOST_VARIANTS = 400, 4  # a corpus of fewer takes gets more variants of each
_CHUNK = 500  # utterances that a worker describes at a time


@dataclass(frozen=True, eq=False)
class Examples:
    """The takes themselves come first, in order."""

    takes: Sequence[Take]
    labels: tuple[str, ...]
    utterances: list[Utterance]
    truths: Array
    """Indices into `labels`, or `OTHER`."""
    origins: Array
    """(examples, 3): the takes that each was made from."""

    @classmethod
    def of(cls, takes: Sequence[Take], seed: int) -> "Examples":
        found = {take.label for take in takes}
        if len(found) < 2:
            raise CorpusError("It takes at least two labels with readable takes.")
        labels = (*(name for name in COMMANDS if name in found), *sorted(found - set(COMMANDS)))
        rounds = defaultdict(list)
        for at, take in enumerate(takes):
            rounds[take.speaker, take.number].append(at)
        rows = [(t.utterance, labels.index(t.label), [at] * 3) for at, t in enumerate(takes)]
        rng = np.random.default_rng(seed)
        for turn in range(np.clip(_ENOUGH // len(takes), 1, _MOST_VARIANTS)):
            for at, (utterance, truth, alone) in enumerate(rows[: len(takes)]):
                loose = slowed(loosened(utterance, [utterance], rng), rng)
                rows.append((loose if turn % 2 else mirrored(loose), truth, alone))
                # Some come from one take alone, so that every way to split leaves a few whole.
                fellows = rounds[takes[at].speaker, takes[at].number] if (at + turn) % 4 else [at]
                three = [at, *rng.choice(fellows, 2)]
                other = garbled([takes[index].utterance for index in three], rng)
                rows.append((slowed(other, rng), OTHER, three))
        utterances, truths, origins = zip(*rows)
        return cls(takes, labels, list(utterances), np.array(truths), np.array(origins))

    def made_from(self, takes: Array) -> Array:
        """The indices of the examples that hold no frame from outside a mask of takes."""
        return np.flatnonzero(takes[self.origins].all(axis=1))

    @property
    def fingerprint(self) -> str:
        digest = hashlib.sha256()
        for take in self.takes:
            digest.update(repr((take.speaker, take.label, take.number)).encode())
            for values in vars(take.utterance).values():
                digest.update(np.asarray(values).tobytes())
        return digest.hexdigest()


def describe_all(
    kind: type[LinearClassifier], backbone: Backbone, utterances: Sequence[Utterance]
) -> Array:
    """One row for each utterance, in half precision: LBP-TOP's rows are long."""
    return np.array([kind.describe(each, backbone).astype(np.float16) for each in utterances])


def describe_in_parallel(
    kind: type[LinearClassifier], backbone: Backbone, utterances: Sequence[Utterance]
) -> Array:
    chunks = [utterances[first : first + _CHUNK] for first in range(0, len(utterances), _CHUNK)]
    jobs = (delayed(describe_all)(kind, backbone, chunk) for chunk in chunks)
    return np.concatenate(Parallel(-1 if len(chunks) > 2 else 1, max_nbytes=None)(jobs))
