"""A polynomial in one feature that stays numerically right at high degrees."""

from numbers import Integral
from typing import Self

import numpy as np
from numpy.polynomial.chebyshev import chebvander
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.exceptions import NotFittedError

from overfit_utils.arrays import Array


class PolynomialRegressor(RegressorMixin, BaseEstimator):
    """A polynomial of the given `degree`, with an intercept, in a single feature.

    With `alpha=0` this is least squares, solved in a Chebyshev basis: raw powers are so nearly
    collinear that solvers drop some of them, and the fit is then not the least-squares one.
    With `alpha > 0` it is ridge on the standardised powers x, x², ..., the same model as
    `PolynomialFeatures`, `StandardScaler` and `Ridge` in a pipeline.

    After `fit`, `coef_` and `intercept_` hold the weights in that basis.
    """

    centre_: float
    radius_: float
    mean_: Array
    scale_: Array
    coef_: Array
    intercept_: float

    def __init__(self, degree: int = 1, alpha: float = 0.0) -> None:
        self.degree = degree
        self.alpha = alpha

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to a one-column `X` and return the model."""
        x, y = _only_column(X), np.asarray(y, dtype=float).ravel()
        if len(x) != len(y):
            raise ValueError(f"X has {len(x)} rows but y has {len(y)} values.")
        if not len(x) or not np.isfinite([x, y]).all():
            raise ValueError("X and y need at least one row, and no nan or inf.")
        if not isinstance(self.degree, Integral):
            raise ValueError(f"degree must be a whole number, not {self.degree!r}.")
        if self.degree < 0 or self.alpha < 0:
            raise ValueError("degree and alpha cannot be negative.")
        self.n_features_in_ = 1
        self.centre_, self.radius_ = (x.max() + x.min()) / 2, np.ptp(x) / 2 or 1.0
        basis = self._basis(x)
        mean, spread = basis.mean(axis=0), basis.std(axis=0)
        # A column that varies by rounding alone is constant: an infinite scale switches it off.
        self.mean_, self.scale_ = mean, np.where(spread > 1e-12 * np.abs(mean), spread, np.inf)
        # Rows of √alpha turn the penalty into more squared residuals.
        rows = np.vstack([(basis - mean) / self.scale_, np.sqrt(self.alpha) * np.eye(self.degree)])
        self.intercept_ = float(y.mean())
        targets = np.concatenate([y - self.intercept_, np.zeros(self.degree)])
        self.coef_ = np.linalg.lstsq(rows, targets, rcond=None)[0]
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The fitted polynomial's value at each row of `X`."""
        if not hasattr(self, "coef_"):
            raise NotFittedError("Call fit before predict.")
        basis = (self._basis(_only_column(X)) - self.mean_) / self.scale_
        return basis @ self.coef_ + self.intercept_

    def _basis(self, x: Array) -> Array:
        if self.alpha:
            return np.vander(x, self.degree + 1, increasing=True)[:, 1:]
        return chebvander((x - self.centre_) / self.radius_, self.degree)[:, 1:]


def _only_column(X: ArrayLike) -> Array:
    X = np.asarray(X, dtype=float)
    if X.ndim != 2 or X.shape[1] != 1:
        raise ValueError(f"X must have shape (n, 1), not {X.shape}. Try X.reshape(-1, 1).")
    return X[:, 0]
