"""Fits a logistic model over evidence that has names."""

from collections.abc import Iterable, Mapping

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from ...chats.network import Logistic


def fit_logistic(rows: Iterable[tuple[Mapping[str, float], float, float]], freedom: float = 1.0) -> Logistic:
    """From each row's evidence, its label from 0 to 1, and its weight."""
    parts = [
        (values, label, weight * (share if label else 1 - share)) for values, share, weight in rows for label in (0, 1)
    ]
    values, labels, weights = zip(*(part for part in parts if part[2]), strict=True)
    columns = DictVectorizer()
    matrix = columns.fit_transform(values)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    model = LogisticRegression(C=freedom, fit_intercept=False, solver="newton-cg").fit(matrix, labels, weights)
    found = zip(columns.feature_names_, model.coef_[0].round(3).tolist(), strict=True)
    return Logistic({name: weight for name, weight in found if weight})
