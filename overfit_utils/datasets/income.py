"""Made-up incomes that depend on age alone, beside columns that mean nothing."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from overfit_utils.arrays import Array

FEATURE_NAMES = ("age", "years from 60", "uniform noise", "normal noise", "random category")
OLDEST = 90


def true_income(ages: ArrayLike) -> Array:
    """The noiseless income at each age.

    It is 0 up to 12, grows as a cubic to 55,000 at 30, gains 350 a year to 65,500 at 60, and
    falls in a line to 50,000 at 90.
    """
    ages = np.asarray(ages, dtype=float)
    growth = 55_000 * np.clip((ages - 12) / 18, 0, 1) ** 3
    return growth + np.interp(ages, [30, 60, OLDEST], [0, 10_500, -5_000])


def income_spread(ages: ArrayLike) -> Array:
    """The noise's standard deviation at each age: 0 up to 10, and at most 20,000, at 55."""
    return 20_000 * np.maximum(0, 1 - ((np.asarray(ages, dtype=float) - 55) / 45) ** 2)


def make_income(
    n_samples: int = 1000, *, noise: float = 1.0, random_state: int | None = 0
) -> tuple[Array, Array]:
    """People and their incomes: `X` of shape (n_samples, 5), and `y`.

    The columns are `FEATURE_NAMES`. Ages are normal (40, 18) within [0, 90]. Income is
    `true_income` plus normal noise of deviation `noise * income_spread`, floored at 0.
    """
    rng = np.random.default_rng(random_state)
    ages = draw_ages(rng, n_samples)
    X = income_features(ages, rng)
    return X, np.maximum(0, rng.normal(true_income(ages), noise * income_spread(ages)))


def make_income_grid(n_ages: int = 200, *, random_state: int | None = 0) -> tuple[Array, Array]:
    """Rows at evenly spaced ages from 0 to 90, with their noiseless incomes."""
    ages = np.linspace(0, OLDEST, n_ages)
    return income_features(ages, np.random.default_rng(random_state)), true_income(ages)


def curve_error(predict: Callable[[Array], ArrayLike]) -> float:
    """The MAE of a model's `predict` against the noiseless curve, on `make_income_grid()`."""
    X, truth = make_income_grid()
    return float(np.mean(np.abs(np.ravel(predict(X)) - truth)))


def draw_ages(rng: np.random.Generator, n_samples: int) -> Array:
    """Normal (40, 18) ages, redrawn until all lie within [0, 90]."""
    ages = rng.normal(40, 18, n_samples)
    while (outside := (ages < 0) | (ages > OLDEST)).any():
        ages[outside] = rng.normal(40, 18, outside.sum())
    return ages


def income_features(ages: Array, rng: np.random.Generator) -> Array:
    """The columns `FEATURE_NAMES` for people of these ages. The category is a code, 0 to 8."""
    n = len(ages)
    meaningless = [rng.random(n), rng.normal(size=n), rng.integers(9, size=n)]
    return np.column_stack([ages, np.abs(60 - ages), *meaningless])
