"""Each feature against a slow, plain version written straight from its definition."""

from itertools import combinations, product
from math import cos, dist, floor, pi, sin

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lipread.features import sif
from lipread.features.lbp import lbp_top, uniform_bins
from lipread.features.length import pad_closed, path_graph
from lipread.features.mip import OFFSETS, THRESHOLD, mip
from lipread.features.warp import warp_costs

seeds = st.integers(0, 1000)


def block_of(place, shape, grid):
    return np.ravel_multi_index([p * g // s for p, s, g in zip(place, shape, grid)], grid)


@given(seeds, st.floats(-3, 3))
def test_sif_is_the_plain_distances_wherever_the_mouth_is(seed, angle):
    shape = np.random.default_rng(seed).random((20, 2))
    centre = shape.mean(axis=0)
    contours = [*shape[:12], centre], [*shape[12:], centre]
    plain = [dist(a, b) for contour in contours for a, b in combinations(contour, 2)]
    turn = np.array([[cos(angle), -sin(angle)], [sin(angle), cos(angle)]])
    assert sif.distances(shape @ turn + 7) == pytest.approx(plain)


def test_sif_equations_2_and_3():
    matrices = np.array([[1.0, 1.0], [4.0, -3.0]])
    assert sif.changes(matrices).tolist() == [[3, 4]]
    assert sif.intensity(*matrices) == pytest.approx(5 / 2**0.5)


@given(seeds, st.integers(2, 20), st.integers(2, 30))
def test_path_graph_is_the_sum_of_cosines(seed, n, m):
    frames = np.random.default_rng(seed).random(n)

    def weight(j, i):
        s = j * (n - 1) / (m - 1)
        terms = (cos(pi * k * (s + 0.5) / n) * cos(pi * k * (i + 0.5) / n) for k in range(1, n))
        return 1 / n + 2 / n * sum(terms)

    plain = [sum(weight(j, i) * frames[i] for i in range(n)) for j in range(m)]
    assert path_graph(frames, m) == pytest.approx(plain, abs=1e-4)
    assert path_graph(frames, n) == pytest.approx(frames, abs=1e-4)


def test_short_takes_are_padded_and_long_ones_keep_both_ends():
    assert pad_closed(np.array([1, 2, 3]), np.array(9), 7).tolist() == [9, 9, 1, 2, 3, 9, 9]
    assert pad_closed(np.arange(9), np.array(9), 3).tolist() == [0, 4, 8]


@pytest.mark.parametrize(("points", "radius", "bins"), [(8, 3, 59), (16, 4, 243)])
def test_lbp_top_matches_the_plain_version(points, radius, bins):
    volume, grid = np.random.default_rng(0).integers(0, 255, (11, 12, 13)).astype(float), (2, 1, 2)

    def value(place):
        corners = product(*({floor(v), -floor(-v)} for v in place))
        return sum(volume[c] * np.prod([1 - abs(v - w) for v, w in zip(place, c)]) for c in corners)

    def is_uniform(code):
        bits = f"{code:0{points}b}"
        return sum(a != b for a, b in zip(bits, bits[1:] + bits[0])) <= 2

    uniform = [code for code in range(1 << points) if is_uniform(code)]
    inside = [side - 2 * radius for side in volume.shape]
    plain = np.zeros((3, 4, bins), int)
    for place, (index, plane) in product(np.ndindex(*inside), enumerate([(1, 2), (0, 2), (0, 1)])):
        centre, code = np.array(place) + radius, 0
        for bit in range(points):
            angle, around = 2 * pi * bit / points, centre.astype(float)
            around[list(plane)] += round(-radius * sin(angle), 6), round(radius * cos(angle), 6)
            code |= int(value(around) >= volume[tuple(centre)] - 1e-3) << bit
        column = uniform.index(code) if code in uniform else -1
        plain[index, block_of(place, inside, grid), column] += 1
    assert uniform_bins(points).max() + 1 == bins
    assert (lbp_top(volume, points, radius, grid) == plain).all()


def test_mip_matches_the_plain_version():
    volume, grid = np.random.default_rng(0).integers(0, 70, (4, 14, 15)), (2, 2, 2)

    def difference(t, y, x, step, offset):
        v, u = y + OFFSETS[offset][0], x + OFFSETS[offset][1]
        there = volume[t + step, v - 1 : v + 2, u - 1 : u + 2]
        return ((volume[t, y - 1 : y + 2, x - 1 : x + 2] - there) ** 2).sum()

    def digit(place, i, j):
        change = difference(*place, -1, i) - difference(*place, 1, j)
        return int(change > THRESHOLD) - int(change < -THRESHOLD)

    inside, plain = (2, 4, 5), np.zeros((2, 2, 8, 256), int)
    for (t, y, x), (index, channel) in product(np.ndindex(inside), enumerate((0, 3))):
        place, pairs = (t + 1, y + 5, x + 5), [(i, (i + channel) % 8) for i in range(8)]
        digits = [
            digit(place, i, j) * (digit(place, i, j) * digit(place, j, i) >= 0) for i, j in pairs
        ]
        for row, sign in enumerate((1, -1)):
            code = sum(1 << i for i in range(8) if digits[i] == sign)
            plain[index, row, block_of((t, y, x), inside, grid), code] += 1
    assert plain[..., 1:].any()
    assert (mip(volume, (0, 3), grid) == plain[..., 1:]).all()


@given(seeds, st.integers(2, 6), st.integers(2, 7))
def test_time_warping_finds_the_best_of_all_paths(seed, frames, length):
    costs = np.random.default_rng(seed).random((frames, 7))
    paths = (np.cumsum([0, *steps]) for steps in product(range(3), repeat=frames - 1))
    totals = [costs[range(frames), path].mean() for path in paths if path[-1] == length - 1]
    found = warp_costs(costs[None], np.array([length]))[0]
    assert found == pytest.approx(min(totals, default=np.inf), abs=1e-5)
