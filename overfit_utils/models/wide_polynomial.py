"""A polynomial that may have far more coefficients than it has training rows."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin

from overfit_utils.arrays import Array


def polynomial_columns(X: ArrayLike, width: int, domain: tuple[float, float]) -> Array:
    """`width` columns: polynomials of degree 0, 1, 2, ... in a feature that lies in `domain`.

    Column k is the Chebyshev polynomial of degree k, divided by k + 1. A quick wiggle therefore
    takes a larger weight than a slow one of the same height.
    """
    low, high = domain
    x = np.ravel(X)
    if np.any((x < low) | (x > high)):
        raise ValueError(f"X must lie between {low:g} and {high:g}.")
    degrees = np.arange(width)
    return np.cos(np.outer(np.arccos(2 * (x - low) / (high - low) - 1), degrees)) / (degrees + 1)


class WidePolynomial(RegressorMixin, BaseEstimator):
    """A linear model on `width` of the `polynomial_columns`, with a penalty of `alpha` ‖w‖².

    With `alpha=0` it is the minimum-norm least-squares fit. `coef_` holds the weights.
    """

    def __init__(
        self, width: int = 4, alpha: float = 0.0, domain: tuple[float, float] = (0, 2 * np.pi)
    ) -> None:
        self.width = width
        self.alpha = alpha
        self.domain = domain

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to a one-column `X` and return the model."""
        columns = polynomial_columns(X, self.width, self.domain)
        left, strengths, right = np.linalg.svd(columns, full_matrices=False)
        real = strengths > 1e-13 * strengths[0]  # the others are rounding error
        gains = strengths[real] / (strengths[real] ** 2 + self.alpha)
        self.coef_ = (np.ravel(y) @ left[:, real] * gains) @ right[real]
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The fitted polynomial's value at each row of `X`."""
        return polynomial_columns(X, self.width, self.domain) @ self.coef_
