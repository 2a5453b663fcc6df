"""Describes many utterances on all cores. Worker processes import this, so it imports little.

The features are many short steps, which threads would take in turn. This process describes too,
where a pool would leave it waiting, and so there is one copy fewer of the networks in memory.
"""

import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue

import numpy as np
from joblib import effective_n_jobs
from joblib.externals.loky import ProcessPoolExecutor

from lipread.arrays import Array
from lipread.recognition.backbone import Backbone
from lipread.recognition.classifiers.base import LinearClassifier
from lipread.tracking.utterance import Utterance
from lipread.training.feature_table import halved

type Describers = Mapping[str, Callable[[Utterance], Array]]
"""By name, functions that give a row of numbers. They must be fit to pickle."""
type _Core = Callable[[Sequence[Utterance]], dict[str, Array]]

_CHUNK = 40  # utterances at a time: under a second, which is how long Ctrl+C may have to wait
_UTTERANCES_PER_CORE = 300  # starting a worker takes about as long as describing a third of these
_IDLE_SECONDS = 60  # after which a worker ends, in case this process was killed

_workers_describers: dict[str, Callable[[Utterance], Array]] = {}


def describe(kind: type[LinearClassifier], backbone: Backbone, utterance: Utterance) -> Array:
    return halved(kind.describe(utterance, backbone))


def describe_all(describers: Describers, utterances: Sequence[Utterance]) -> dict[str, Array]:
    """By name, a table with a row for each utterance."""
    tables = {
        name: np.empty((len(utterances), first.shape[1]), first.dtype)
        for name, first in _describe_chunk(describers, utterances[:1]).items()
    }
    count = max(min(effective_n_jobs(-1), len(utterances) // _UTTERANCES_PER_CORE), 1)
    with _cores(describers, count) as free, ThreadPoolExecutor(count) as threads:

        def fill(first: int) -> None:
            chunk, core = slice(first, first + _CHUNK), free.get()
            try:
                for name, rows in core(utterances[chunk]).items():
                    tables[name][chunk] = rows
            finally:
                free.put(core)

        list(threads.map(fill, range(0, len(utterances), _CHUNK)))
    return tables


@contextmanager
def _cores(describers: Describers, count: int) -> Iterator[SimpleQueue[_Core]]:
    """This process, and a worker for each further core."""
    cores = SimpleQueue[_Core]()
    cores.put(partial(_describe_chunk, describers))
    if count == 1:
        yield cores
        return
    with ProcessPoolExecutor(
        count - 1, timeout=_IDLE_SECONDS, initializer=_start_worker, initargs=[describers]
    ) as pool:
        for _ in range(count - 1):
            cores.put(lambda chunk: pool.submit(_describe_in_worker, chunk).result())
        yield cores


def _describe_chunk(describers: Describers, utterances: Sequence[Utterance]) -> dict[str, Array]:
    """All describe one utterance in turn, and so share one run of the sounds network."""
    rows = [[describer(each) for describer in describers.values()] for each in utterances]
    return {name: np.array(column) for name, column in zip(describers, zip(*rows))}


def _start_worker(describers: Describers) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which ends the pool
    _workers_describers.update(describers)


def _describe_in_worker(utterances: Sequence[Utterance]) -> dict[str, Array]:
    return _describe_chunk(_workers_describers, utterances)
