"""The family of income-like problems: the curve, its size and the order of the columns vary."""

from dataclasses import dataclass

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checks.boosting._tuning import Problem
from overfit_utils.datasets.income import (
    OLDEST,
    draw_ages,
    income_features,
    income_spread,
    true_income,
)


@dataclass(frozen=True)
class Career:
    """The income curve, shifted, stretched, in another currency, and perhaps with ups and downs."""

    shift: float
    stretch: float
    currency: float
    ripple: float

    def income(self, ages: Array) -> Array:
        """The noiseless income at each age."""
        along = self.stretch * ages + self.shift
        return self.currency * true_income(along) * (1 + self.ripple * np.sin(along / 3))

    def spread(self, ages: Array) -> Array:
        """The noise's standard deviation at each age."""
        return self.currency * income_spread(self.stretch * ages + self.shift)


def draw_noisy_problem(rng: np.random.Generator, n_rows: int = 1000) -> Problem:
    """A problem as noisy as the notebook's, with ages spread as they are there."""
    return _draw(rng, draw_ages(rng, n_rows), noise=rng.uniform(0.9, 1.1), ripple=0)


def draw_detailed_problem(rng: np.random.Generator) -> Problem:
    """A problem with little noise and much detail, which calls for a more flexible model."""
    return _draw(rng, rng.uniform(0, OLDEST, 1000), noise=0.1, ripple=0.25)


def _draw(rng: np.random.Generator, ages: Array, noise: float, ripple: float) -> Problem:
    currency = rng.uniform(2, 3) ** rng.choice([-1, 1])
    career = Career(rng.uniform(-4, 4), rng.uniform(0.9, 1.1), currency, ripple)
    y = np.maximum(0, rng.normal(career.income(ages), noise * career.spread(ages)))
    grid, columns = np.linspace(0, OLDEST, 200), rng.permutation(5)
    X, X_grid = (income_features(these, rng)[:, columns] for these in (ages, grid))
    return Problem(X, y, career.income(ages), grid, X_grid, career.income(grid))
