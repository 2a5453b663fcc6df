"""The scikit-learn classifier on each member's features."""

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge

from lipread.arrays import Array
from lipread.recognition.linear import Linear
from lipread.training.data.examples import OTHER

_RIDGE = 2.0  # in units of the features' total variance
_ABSENT = -30.0  # the log odds of a label with no training takes


def fit_classical_head(features: Array, truths: Array, label_count: int) -> Linear:
    """Least squares onto one column for each label: seconds, where the features are this long."""
    features = features.astype(np.float32)
    alpha = _RIDGE * max(float(features[:: max(len(features) // 500, 1)].var(axis=0).sum()), 1e-9)
    ridge = Ridge(alpha, copy_X=False).fit(features, np.eye(label_count, dtype=np.float32)[truths])
    return Linear(ridge.coef_.T, ridge.intercept_)


def fit_cnn_head(features: Array, truths: Array, label_count: int) -> Linear:
    """A new last layer for an encoder. Its scores are log odds against the `OTHER` examples."""
    features = features.astype(np.float32)
    mean, scale = features.mean(axis=0), features.std(axis=0) + 0.1 * features.std() + 1e-6
    fitted = LogisticRegression(C=0.1, max_iter=300).fit((features - mean) / scale, truths)
    assert fitted.classes_[0] == OTHER
    weights, bias = np.zeros((len(mean), label_count)), np.full(label_count, _ABSENT)
    # With only two classes, scikit-learn keeps one row, which is the difference already.
    rows = np.column_stack([fitted.coef_, fitted.intercept_])
    rows = rows[1:] - rows[0] if len(rows) > 1 else rows
    weights[:, fitted.classes_[1:]] = (rows[:, :-1] / scale).T
    bias[fitted.classes_[1:]] = rows[:, -1] - rows[:, :-1] @ (mean / scale)
    return Linear(weights.astype(np.float32), bias.astype(np.float32))
