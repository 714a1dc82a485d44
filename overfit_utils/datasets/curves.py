"""Noisy samples of three curves in one feature. Rows come sorted by x."""

import numpy as np
from numpy.typing import ArrayLike

from overfit_utils.arrays import Array


def true_line(X: ArrayLike) -> Array:
    """The noiseless line, 1.5 x."""
    return 1.5 * np.ravel(X)


def true_cubic(X: ArrayLike) -> Array:
    """The noiseless cubic, x³."""
    return np.ravel(X) ** 3


def true_sine(X: ArrayLike) -> Array:
    """The noiseless sine, sin x."""
    return np.sin(np.ravel(X))


def make_line(
    n_samples: int = 20, *, noise: float = 0.15, random_state: int | None = 0
) -> tuple[Array, Array]:
    """Evenly spaced points of `true_line` on [0, 1], plus normal noise of that deviation."""
    X = grid(0, 1, n_samples)
    return X, _add_noise(true_line(X), noise, random_state)


def make_cubic(
    n_samples: int = 25, *, noise: float = 2.0, random_state: int | None = 0
) -> tuple[Array, Array]:
    """Evenly spaced points of `true_cubic` on [-2, 2], plus normal noise of that deviation."""
    X = grid(-2, 2, n_samples)
    return X, _add_noise(true_cubic(X), noise, random_state)


def make_sine(
    n_samples: int = 30, *, noise: float = 0.3, random_state: int | None = 0
) -> tuple[Array, Array]:
    """Evenly spaced points of `true_sine` on [0, 2π], plus normal noise of that deviation."""
    X = grid(0, 2 * np.pi, n_samples)
    return X, _add_noise(true_sine(X), noise, random_state)


def grid(low: float, high: float, n_points: int = 300) -> Array:
    """A column of evenly spaced x values, to draw or judge a fit on."""
    return np.linspace(low, high, n_points).reshape(-1, 1)


def _add_noise(y: Array, noise: float, random_state: int | None) -> Array:
    return y + np.random.default_rng(random_state).normal(0, noise, len(y))
