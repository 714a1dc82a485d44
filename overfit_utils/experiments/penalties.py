"""Experiments on penalised linear models. `Z` holds standardised features."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import Ridge, lasso_path

from overfit_utils.arrays import Array
from overfit_utils.datasets.rents import make_rents


def ridge_weights(Z: Array, y: ArrayLike, alphas: ArrayLike) -> Array:
    """Ridge's weights, a row for each alpha."""
    alphas = np.asarray(alphas, dtype=float)
    # Ridge takes a separate alpha for each target, so copies of `y` give the path in one fit.
    targets = np.tile(np.reshape(np.asarray(y), (-1, 1)), len(alphas))
    return Ridge(alpha=alphas).fit(Z, targets).coef_.reshape(len(alphas), -1)


def lasso_weights(Z: Array, y: ArrayLike, alphas: ArrayLike) -> Array:
    """The lasso's weights, a row for each alpha."""
    alphas, y = np.asarray(alphas, dtype=float), np.asarray(y, dtype=float)
    _, strongest_first, _ = lasso_path(Z, y - y.mean(), alphas=alphas, tol=1e-7, max_iter=100_000)
    return strongest_first.T[np.argsort(np.argsort(-alphas))]


def descent_route(
    Z: Array, y: ArrayLike, alpha: float, start: ArrayLike, step_size: float, n_steps: int
) -> Array:
    """The weights after 0 to `n_steps` steps of unguarded descent on the ridge objective.

    No steps are taken: on a quadratic, each one multiplies the offset from the minimum by the
    same matrix.
    """
    (best,) = ridge_weights(Z, y, [alpha])
    rates, axes = np.linalg.eigh(Z.T @ Z)
    remaining = (1 - 2 * step_size * (rates + alpha)) ** np.arange(n_steps + 1)[:, None]
    return best + (remaining * ((np.asarray(start) - best) @ axes)) @ axes.T


def lasso_keep_rates(
    alpha: float, n_draws: int = 200, *, random_state: int = 0
) -> dict[str, float]:
    """For each column of `make_rents`, the share of fresh samples in which the lasso keeps it."""
    kept = []
    for seed in np.random.default_rng(random_state).integers(2**31, size=n_draws):
        flats, rent = make_rents(random_state=int(seed))
        X = flats.to_numpy()
        kept.append(lasso_weights((X - X.mean(axis=0)) / X.std(axis=0), rent, [alpha])[0] != 0)
    return dict(zip(flats.columns, np.mean(kept, axis=0).tolist(), strict=True))
