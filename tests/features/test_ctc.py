from itertools import groupby, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread.features.ctc import BLANK, log_likelihoods
from lipread.features.warp import open_ended_costs

sequences = st.lists(st.integers(1, 2), min_size=1, max_size=6).map(
    lambda symbols: tuple(symbol for symbol, _ in groupby(symbols))
)


@given(st.integers(0, 999), st.integers(1, 5), st.lists(sequences, min_size=1, max_size=3))
def test_the_forward_algorithm_sums_every_path(seed, steps, wanted):
    chances = np.random.default_rng(seed).dirichlet(np.ones(3), steps)
    sums = dict.fromkeys(wanted, 0.0)
    for path in product(range(3), repeat=steps):
        written = tuple(symbol for symbol, _ in groupby(path) if symbol != BLANK)
        if written in sums:
            sums[written] += chances[range(steps), path].prod()
    found = np.exp(log_likelihoods(np.log(chances), wanted))
    assert found == pytest.approx([sums[sequence] for sequence in wanted], abs=1e-12)


@given(st.integers(0, 999), st.integers(2, 9), st.integers(2, 9))
def test_open_ended_warping_treats_both_sides_alike(seed, rows, columns):
    costs = np.random.default_rng(seed).random((1, rows, columns))
    there = open_ended_costs(costs, np.array([columns]), 0.8)
    back = open_ended_costs(costs.swapaxes(1, 2), np.array([rows]), 0.8)
    assert there == pytest.approx(back, abs=1e-5)


def test_open_ended_warping_pays_only_for_the_idle_frames():
    word, slow_and_idle = np.array([1, 2, 3]), np.array([9, 9, 1, 2, 2, 2, 3, 9])
    costs = 5.0 * (slow_and_idle[:, None] != np.r_[word, 0, 0])
    steep_step, idle = 0.1, 3 * 0.8
    assert open_ended_costs(costs[None], np.array([3]), 0.8) == pytest.approx(
        (idle + steep_step) / 11
    )
