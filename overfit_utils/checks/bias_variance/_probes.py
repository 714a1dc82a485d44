"""Stand-ins that are handed to an answer, and note how it uses them."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin

from overfit_utils.arrays import Array
from overfit_utils.checking import record


@dataclass
class RecordingSampler:
    """A `draw_sample`: noisy rows of a wave, at x values that differ from sample to sample."""

    n_rows: int
    phase: float

    def __call__(self, random_state: Any) -> tuple[Array, Array]:
        rng = np.random.default_rng(random_state)
        x = np.linspace(-2, 2, self.n_rows) + rng.uniform(-0.1, 0.1, self.n_rows)
        X, y = x.reshape(-1, 1), 3 * np.sin(x + self.phase) + rng.normal(size=self.n_rows)
        record("draw", X=X, y=y)
        return X, y


class RecordingRegressor(RegressorMixin, BaseEstimator):
    """Least squares with an intercept, which notes the rows that it is fitted to."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float).ravel()
        self.weights_ = np.linalg.lstsq(_with_ones(X), y, rcond=None)[0]
        record("fit", X=X, y=y, weights=self.weights_)
        return self

    def predict(self, X: ArrayLike) -> Array:
        return predict_with(self.weights_, np.asarray(X, dtype=float))


def predict_with(weights: Array, X: Array) -> Array:
    """What a `RecordingRegressor` with these weights predicts."""
    return _with_ones(X) @ weights


def _with_ones(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X])
