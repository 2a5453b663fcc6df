"""The heads, against scikit-learn's own fit of the same problem."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from lipread.training.feature_table import FeatureTable, halved
from lipread.training.heads import fit_head


@pytest.mark.parametrize(("rows", "columns"), [(12, 40), (700, 30)])
def test_a_fold_that_shares_products_gets_the_ridge_of_its_own_rows(rows, columns):
    rng = np.random.default_rng(0)
    features, truths = halved(rng.random((rows, columns))), np.arange(rows) % 3
    shared = FeatureTable(features, np.arange(1, rows)).sharing_products()
    fold = np.sort(rng.choice(shared.rows, rows * 2 // 3, replace=False))
    own = features[fold].astype(float)
    plain = Ridge(2 * own.var(axis=0).sum()).fit(own, np.eye(3)[truths[fold]])
    for table in (shared.only(fold), own):
        weights, bias = fit_head("ridge", table, truths[fold], 3)
        assert weights == pytest.approx(plain.coef_.T, abs=1e-3)
        assert bias == pytest.approx(plain.intercept_, abs=1e-3)


@pytest.mark.parametrize("how", ["ridge", "quadratic"])
@pytest.mark.filterwarnings("ignore:invalid value")
def test_takes_that_are_all_alike_still_give_a_head(how):
    head = fit_head(how, np.full((300, 100), 0.1), np.arange(300) % 2, 2)
    assert all(np.isfinite(part).all() for part in head)
