"""Fits the head of a `LinearClassifier`."""

from functools import reduce

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression

from lipread.arrays import Array
from lipread.recognition.classifiers.base import HeadFit, quadratic_terms, unit_vector
from lipread.training.data.examples import OTHER
from lipread.training.feature_table import FeatureTable

# Penalties, in units of the features' total variance. Chosen on MIRACL-VC1's folds 1 and 2.
_RIDGE, _QUADRATIC_RIDGE = 2.0, 0.5
_COMPONENTS = 72  # their products are 2,700 features
_LOGISTIC_ALPHA = 10
_ABSENT = -30.0  # the log odds of a label with no training takes
_LEAST_VARIANCE = 1e-3  # where all takes are alike, the penalty must still outweigh rounding


def fit_head(
    how: HeadFit, features: FeatureTable | Array, truths: Array, label_count: int
) -> tuple[Array, ...]:
    """The fields of a `LinearClassifier` that follow its backbone."""
    fit = {"ridge": _ridge, "quadratic": _quadratic, "logistic": _logistic, "centroid": _centroid}
    table = features if isinstance(features, FeatureTable) else FeatureTable.of(features)
    return fit[how](table, truths, label_count)


def _ridge(
    table: FeatureTable, truths: Array, label_count: int, penalty: float = _RIDGE
) -> tuple[Array, ...]:
    """Least squares onto one column for each label.

    It is solved in the dual form, which needs only the rows' products. Folds can share those.
    """
    targets = np.eye(label_count, dtype=np.float32)[truths]
    duals, offsets = _dual_solution(table.products(), targets - targets.mean(axis=0), penalty)
    weights = reduce(np.add, (duals[part].T @ block for part, block in table.blocks())).T
    return weights, targets.mean(axis=0) + offsets


def _dual_solution(kernel: Array, targets: Array, penalty: float) -> tuple[Array, Array]:
    """Each row's share in the weights, and the bias, for centred targets. Overwrites `kernel`."""
    with_mean = kernel.mean(axis=1)  # each row's product with the mean row
    kernel -= with_mean[:, None]
    kernel -= with_mean - with_mean.mean()
    variance = max(float(kernel.diagonal().mean()), _LEAST_VARIANCE)
    kernel[np.diag_indices_from(kernel)] += penalty * variance
    # The transpose is the same matrix, in the order that LAPACK can overwrite.
    factor = cho_factor(kernel.T, overwrite_a=True, check_finite=False)
    duals = cho_solve(factor, targets, check_finite=False)
    duals -= duals.mean(axis=0)  # so that the rows themselves need not be centred
    return duals, -with_mean @ duals


def _quadratic(table: FeatureTable, truths: Array, label_count: int) -> tuple[Array, ...]:
    """Ridge with the fusion paper's degree-2 kernel, written out on the principal components."""
    count = min(_COMPONENTS, len(table) - 1)
    pca = PCA(count, copy=False, svd_solver="randomized", random_state=0).fit(table.whole())
    axes = pca.components_.T / np.sqrt(pca.explained_variance_.sum() + 1e-9)
    basis = np.vstack([axes, -pca.mean_ @ axes]).astype(np.float32)
    terms = np.concatenate([quadratic_terms(block, basis) for _, block in table.blocks()])
    return *_ridge(FeatureTable.of(terms), truths, label_count, _QUADRATIC_RIDGE), basis


def _centroid(table: FeatureTable, truths: Array, label_count: int) -> tuple[Array, ...]:
    sums = np.eye(label_count, dtype=np.float32)[truths].T @ table.whole()
    return np.array([unit_vector(row) for row in sums]).T, np.zeros(label_count, np.float32)


def _logistic(table: FeatureTable, truths: Array, label_count: int) -> tuple[Array, ...]:
    """Its scores are log odds against the `OTHER` examples."""
    features = table.whole()
    mean, scale = features.mean(axis=0), features.std(axis=0) + 0.1 * features.std() + 1e-6
    regression = LogisticRegression(alpha=_LOGISTIC_ALPHA, max_iter=300)
    fitted = regression.fit((features - mean) / scale, truths)
    assert fitted.classes_[0] == OTHER
    weights, bias = np.zeros((len(mean), label_count)), np.full(label_count, _ABSENT)
    # With only two classes, scikit-learn keeps one row, which is the difference already.
    rows = np.column_stack([fitted.coef_, fitted.intercept_])
    rows = rows[1:] - rows[0] if len(rows) > 1 else rows
    weights[:, fitted.classes_[1:]] = (rows[:, :-1] / scale).T
    bias[fitted.classes_[1:]] = rows[:, -1] - rows[:, :-1] @ (mean / scale)
    return weights.astype(np.float32), bias.astype(np.float32)
