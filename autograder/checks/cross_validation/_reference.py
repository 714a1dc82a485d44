"""Cross-validation in plain NumPy, quick enough to redraw a problem until it is well posed."""

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.models.polynomial import PolynomialRegressor

from ..curves import draw_curve

Folds = list[tuple[Array, Array]]


def draw_rows(rng: np.random.Generator, n_rows: int, noise: float = 0.3) -> tuple[Array, Array]:
    """Rows of a new hidden curve, sorted by x."""
    return draw_curve(rng, noise=noise).sample(rng, n_rows)


def fold_errors(degree: int, alpha: float, X: Array, y: Array, folds: Folds) -> Array:
    """The polynomial's validation MSE on each fold."""
    model = PolynomialRegressor(degree, alpha)
    return np.array(
        [np.mean((model.fit(X[fit], y[fit]).predict(X[val]) - y[val]) ** 2) for fit, val in folds]
    )


def clear_winner(errors: Array | list[float]) -> int | None:
    """The position of the lowest error, unless rounding could hand the win to another."""
    lowest, runner_up = np.sort(errors)[:2]
    return int(np.argmin(errors)) if runner_up > 1.001 * lowest else None
