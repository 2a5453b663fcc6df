"""Fits the head of a `LinearClassifier`, with scikit-learn."""

import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression, Ridge

from lipread.arrays import Array
from lipread.recognition.classifiers.base import HeadFit, quadratic_terms, unit_vector
from lipread.training.data.examples import OTHER

# Penalties, in units of the features' total variance. Chosen on MIRACL-VC1's folds 1 and 2.
_RIDGE, _QUADRATIC_RIDGE = 2.0, 0.5
_COMPONENTS = 72  # their products are 2,700 features
_LOGISTIC_C = 0.1
_ABSENT = -30.0  # the log odds of a label with no training takes
_VARIANCE_SAMPLE = 500  # rows


def fit_head(how: HeadFit, features: Array, truths: Array, label_count: int) -> tuple[Array, ...]:
    """The fields of a `LinearClassifier` that follow its backbone."""
    fit = {"ridge": _ridge, "quadratic": _quadratic, "logistic": _logistic, "centroid": _centroid}
    return fit[how](features.astype(np.float32), truths, label_count)


def _ridge(
    features: Array, truths: Array, label_count: int, penalty: float = _RIDGE
) -> tuple[Array, ...]:
    """Least squares onto one column for each label, which takes seconds even on long features."""
    sample = features[:: max(len(features) // _VARIANCE_SAMPLE, 1)]
    alpha = penalty * max(float(sample.var(axis=0).sum()), 1e-9)
    ridge = Ridge(alpha, copy_X=False).fit(features, np.eye(label_count, dtype=np.float32)[truths])
    return ridge.coef_.T, ridge.intercept_


def _quadratic(features: Array, truths: Array, label_count: int) -> tuple[Array, ...]:
    """Ridge with the fusion paper's degree-2 kernel, written out on the principal components."""
    pca = PCA(min(_COMPONENTS, len(features) - 1), svd_solver="randomized", random_state=0)
    pca.fit(features)
    axes = pca.components_.T / np.sqrt(pca.explained_variance_.sum() + 1e-9)
    basis = np.vstack([axes, -pca.mean_ @ axes]).astype(np.float32)
    return *_ridge(quadratic_terms(features, basis), truths, label_count, _QUADRATIC_RIDGE), basis


def _centroid(features: Array, truths: Array, label_count: int) -> tuple[Array, ...]:
    sums = np.eye(label_count, dtype=np.float32)[truths].T @ features
    return np.array([unit_vector(row) for row in sums]).T, np.zeros(label_count, np.float32)


def _logistic(features: Array, truths: Array, label_count: int) -> tuple[Array, ...]:
    """Its scores are log odds against the `OTHER` examples."""
    mean, scale = features.mean(axis=0), features.std(axis=0) + 0.1 * features.std() + 1e-6
    fitted = LogisticRegression(C=_LOGISTIC_C, max_iter=300).fit((features - mean) / scale, truths)
    assert fitted.classes_[0] == OTHER
    weights, bias = np.zeros((len(mean), label_count)), np.full(label_count, _ABSENT)
    # With only two classes, scikit-learn keeps one row, which is the difference already.
    rows = np.column_stack([fitted.coef_, fitted.intercept_])
    rows = rows[1:] - rows[0] if len(rows) > 1 else rows
    weights[:, fitted.classes_[1:]] = (rows[:, :-1] / scale).T
    bias[fitted.classes_[1:]] = rows[:, -1] - rows[:, :-1] @ (mean / scale)
    return weights.astype(np.float32), bias.astype(np.float32)
