"""Connectionist temporal classification (Graves et al.): how likely a sequence of symbols is."""

from collections.abc import Sequence

import numpy as np

from lipread.arrays import Array

BLANK = 0


def log_likelihoods(log_probabilities: Array, sequences: Sequence[Sequence[int]]) -> Array:
    """The forward algorithm, for all sequences at once.

    `log_probabilities` is (..., steps, symbols), and the result is (..., sequences). No symbol may
    follow itself in a sequence. One that has more symbols than there are steps gets about -708.
    """
    lengths = np.array([len(sequence) for sequence in sequences])
    symbols = np.zeros((len(sequences), lengths.max()), int)
    for row, sequence in zip(symbols, sequences):
        row[: len(sequence)] = sequence
    # Place k holds the paths that have written k symbols, and are on the last one or on a blank.
    on_symbol = np.zeros((*log_probabilities.shape[:-2], len(sequences), lengths.max() + 1))
    on_blank = on_symbol.copy()
    on_blank[..., 0] = 1
    for step in np.moveaxis(np.exp(log_probabilities, dtype=float), -2, 0):
        either = on_symbol + on_blank
        on_symbol[..., 1:] = (on_symbol[..., 1:] + either[..., :-1]) * step[..., symbols]
        on_blank = either * step[..., BLANK, None, None]
    complete = (on_symbol + on_blank)[..., np.arange(len(sequences)), lengths]
    return np.log(np.maximum(complete, np.finfo(float).tiny))
