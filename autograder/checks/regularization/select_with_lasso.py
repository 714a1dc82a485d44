"""Hidden checks for `select_with_lasso`."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pytest
from sklearn.linear_model import Lasso

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, expect, expect_close
from overfit_utils.checking.mistakes import IGNORES_INPUTS
from overfit_utils.checks.regularization._slopes import show
from overfit_utils.checks.regularization.select_with_lasso import selection

from ._problems import ridge, standardised


@dataclass(frozen=True)
class Problem:
    X: Array
    y: Array
    alpha: float
    kept: list[int]


def draw_problem(rng: np.random.Generator, n_real: int, n_features: int, unit: float) -> Problem:
    """A problem on which the lasso keeps the same columns for any alpha near the one given."""
    while True:
        Z = rng.normal(size=(60, n_features)) + 0.4 * rng.normal(size=(60, 1))
        effects = np.zeros(n_features)
        effects[:n_real] = rng.uniform(2, 5, n_real) * (-1) ** np.arange(n_real)
        y = unit * (Z @ rng.permutation(effects) + rng.normal(size=60) + 20)
        X = (Z + 3) * rng.permutation(np.geomspace(0.03, 30, n_features))
        alpha = unit * rng.uniform(0.4, 0.8)
        weaker, stronger = (
            np.flatnonzero(Lasso(alpha * factor).fit(standardised(X), y).coef_).tolist()
            for factor in (0.8, 1.25)
        )
        if weaker == stronger and len(weaker) == n_real:
            return Problem(X, y, alpha, weaker)


@lru_cache(maxsize=32)
def problems(seed: int) -> list[Problem]:
    rng = np.random.default_rng(seed)
    return [draw_problem(rng, *kind) for kind in [(1, 5, 40.0), (3, 8, 1.0), (5, 11, 0.002)]]


@pytest.fixture(scope="module")
def results(answer: Answer, seed: int) -> list[tuple[list[int], Array]]:
    return [selection(answer, problem.X, problem.y, problem.alpha) for problem in problems(seed)]


@pytest.mark.gate
def test_depends_on_the_data(results: list[tuple[list[int], Array]]) -> None:
    distinct = {(*kept, *weights) for kept, weights in results}
    constant = len(distinct) == 1 and results[0][0]
    expect(not constant, "Three different data sets gave the same result.", IGNORES_INPUTS)


@pytest.mark.points(4)
def test_keeps_the_columns_that_the_lasso_keeps(
    results: list[tuple[list[int], Array]], seed: int
) -> None:
    for problem, (kept, _) in zip(problems(seed), results, strict=True):
        expect(
            kept == problem.kept,
            f"At alpha = {problem.alpha:.3g}, the standardised columns with a non-zero weight "
            f"are {problem.kept}, but you kept {kept}.",
        )


@pytest.mark.points(3)
def test_the_weights_are_the_least_squares_fit_on_those_columns(
    results: list[tuple[list[int], Array]], seed: int
) -> None:
    expect(any(kept for kept, _ in results), "You kept no column, so there was nothing to refit.")
    for problem, (kept, got) in zip(problems(seed), results, strict=True):
        want = ridge(problem.X[:, kept], problem.y, 0.0)[:-1]
        seen = (
            f"Least squares with an intercept gives your columns the weights {show(want)}, "
            f"but yours were {show(got)}."
        )
        expect_close(got, want, seen, rtol=1e-4)
