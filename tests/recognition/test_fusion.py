from math import prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from lipread.recognition.fusion import bayes_product, confusion_rule
from lipread.training.calibrating import fit_weights

scores = arrays(float, (3, 4), elements=st.floats(-20, 20))


@given(scores, arrays(float, 3, elements=st.floats(0, 3)))
def test_the_product_is_that_of_weighted_probabilities(rows, weights):
    chances = np.exp(rows) / np.exp(rows).sum(axis=1, keepdims=True)
    plain = (chances ** weights[:, None]).prod(axis=0)
    fused = bayes_product(dict(zip("abc", rows)), dict(zip("abc", weights)))
    assert fused == pytest.approx(plain / plain.sum(), abs=1e-9)


@given(scores, st.integers(0, 1000))
def test_the_papers_rule_is_equation_7_and_no_empty_cell_vetoes(rows, seed):
    rng, counts = np.random.default_rng(seed), [3, 5, 8, 4]
    matrices = [np.array([rng.multinomial(n, [0.25] * 4) for n in counts]) for _ in rows]
    votes = rows.argmax(axis=1)
    plain = [
        n / sum(counts) * prod((m[k, vote] + 1 / 4) / (n + 1) for m, vote in zip(matrices, votes))
        for k, n in enumerate(counts)
    ]
    fused = confusion_rule(dict(zip("abc", rows)), dict(zip("abc", matrices)))
    assert fused == pytest.approx(np.array(plain) / sum(plain))
    assert fused.min() > 0


def test_a_member_that_knows_nothing_gets_no_weight():
    rng = np.random.default_rng(0)
    truths = rng.integers(5, size=2000)
    members = {"good": rng.normal(2 * np.eye(5)[truths]), "noise": rng.normal(size=(2000, 5))}
    weights = fit_weights(members, list(members), truths)
    assert weights == pytest.approx({"good": 2, "noise": 0}, abs=0.15)
