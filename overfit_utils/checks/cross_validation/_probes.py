"""Models that note, each time they predict, what they were fitted on."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin

from overfit_utils.arrays import Array
from overfit_utils.checking import record
from overfit_utils.models.polynomial import PolynomialRegressor


class RecordingClassifier(ClassifierMixin, BaseEstimator):
    """Predicts the class whose mean row is nearest."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = np.asarray(X), np.asarray(y)
        self.classes_ = np.unique(y)
        self.means_ = np.array([X[y == label].mean(axis=0) for label in self.classes_])
        self.first_row_, self.first_column_ = X[0], X[:, 0]
        return self

    def predict(self, X: ArrayLike) -> Array:
        X = np.asarray(X)
        labels = self.classes_[((X[:, None] - self.means_) ** 2).sum(axis=2).argmin(axis=1)]
        # Every value in the checks' data is unique, so one row and one column identify the rest.
        record(
            "predict",
            fit_row=self.first_row_,
            fit_column=self.first_column_,
            row=X[0],
            column=X[:, 0],
            labels=labels,
        )
        return labels


class RecordingRegressor(PolynomialRegressor):
    """A `PolynomialRegressor` in all else."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.x_ = np.ravel(X)
        return super().fit(X, y)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        record("score")
        return super().score(X, y, sample_weight)

    def predict(self, X: ArrayLike) -> Array:
        predictions = super().predict(X)
        record("predict", fitted=self.x_, x=np.ravel(X), degree=self.degree)
        return predictions
