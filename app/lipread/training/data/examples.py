"""A corpus widened with variants of each take, ready to fit on or to be scored."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lipread.arrays import Array
from lipread.corpus.take import Take
from lipread.errors import CorpusError
from lipread.tracking.utterance import Utterance
from lipread.training.data.variants import garbled, loosened, mirrored, slowed
from lipread.vocabulary import COMMANDS

OTHER = -1
"""The truth of an example that is no command."""

_ENOUGH, _MOST_VARIANTS = 400, 4  # a corpus of fewer takes gets more variants of each
# Variants are slowed, and so take longer to describe than takes. On MIRACL-VC1's folds, half as
# many varied takes cost over half a point, and half as many others made the threshold unsteady.
_SAMPLED_TAKES, _SAMPLED_OTHERS = 800, 400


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
    def of(cls, takes: Sequence[Take], seed: int, varies_all: bool = True) -> Examples:
        """Unless it `varies_all`, only a random sample of a large corpus's takes gets variants."""
        found = {take.label for take in takes}
        if len(found) < 2:
            raise CorpusError("It takes at least two labels with readable takes.")
        labels = (*(name for name in COMMANDS if name in found), *sorted(found - set(COMMANDS)))
        rounds = defaultdict(list)
        for at, take in enumerate(takes):
            rounds[take.speaker, take.number].append(at)
        rows = [(t.utterance, labels.index(t.label), [at] * 3) for at, t in enumerate(takes)]
        rng = np.random.default_rng(seed)
        is_sampled = not varies_all and len(takes) > _SAMPLED_TAKES
        every = np.arange(len(takes))
        varied = (rng.permutation(every)[:_SAMPLED_TAKES] if is_sampled else every).tolist()
        for turn in range(np.clip(_ENOUGH // len(takes), 1, _MOST_VARIANTS)):
            for count, at in enumerate(varied):
                utterance, truth, alone = rows[at]
                loose = slowed(loosened(utterance, [utterance], rng), rng)
                rows.append((loose if turn % 2 else mirrored(loose), truth, alone))
                if is_sampled and count >= _SAMPLED_OTHERS:
                    continue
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
        digest = hashlib.sha256(self.origins.tobytes())
        for take in self.takes:
            digest.update(repr((take.speaker, take.label, take.number)).encode())
            for values in vars(take.utterance).values():
                digest.update(np.asarray(values).tobytes())
        return digest.hexdigest()
