"""Stand-ins that are handed to an answer, and note how it uses them."""

import random
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from overfit_utils.arrays import Array
from overfit_utils.checking import record


class RecordedEvaluation:
    """An `evaluate` that gives each combination of settings an arbitrary but fixed error."""

    def __init__(self, salt: int, scale: float = 1.0) -> None:
        self.salt, self.scale = salt, scale

    def __call__(self, params: Mapping[str, Any]) -> float:
        record("trial", params=dict(params))
        return self.error(params)

    def error(self, params: Mapping[str, Any]) -> float:
        """The error of `params`, between `scale` and twice that."""
        settings = sorted((str(name), float(value)) for name, value in params.items())
        return self.scale * (1 + random.Random(repr((self.salt, settings))).random())


class WeightedSum:
    """A fitted linear model that notes how the rows that it is shown differ from `X`."""

    def __init__(self, weights: Array, X: Array, y: Array) -> None:
        self._weights, self._X, self._y = weights, X.copy(), y.copy()

    def predict(self, X: ArrayLike) -> Array:
        """The weighted sum of each row. Several copies of the table may be stacked."""
        X = np.asarray(X, dtype=float)
        if X.shape[1:] == self._X.shape[1:] and len(X) % len(self._X) == 0:
            for table in X.reshape(-1, *self._X.shape):
                self._note(table)
        return X @ self._weights

    def _note(self, table: Array) -> None:
        columns = np.flatnonzero((table != self._X).any(axis=0))
        if not len(columns):
            return
        new, old = table[:, columns], self._X[:, columns]
        errors = table @ self._weights - self._y
        record(
            "table",
            columns=columns.tolist(),
            same_values=np.array_equal(np.sort(new, axis=0), np.sort(old, axis=0)),
            same_rows=np.array_equal(new[new[:, 0].argsort()], old[old[:, 0].argsort()]),
            order=zlib.crc32(new.tobytes()),
            mae=np.mean(np.abs(errors)),
            mse=np.mean(errors**2),
        )
