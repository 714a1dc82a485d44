"""Hidden checks for `fit_ridge`."""

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, expect, expect_close, is_close
from overfit_utils.checking.mistakes import IGNORES_INPUTS
from overfit_utils.checks.regularization.fit_ridge import fitted

from ._problems import alignment, draw_linear, objective, ridge, standardised


def expect_minimum(answer: Answer, X: Array, y: Array, alpha: float) -> None:
    got, want = fitted(answer, X, y, alpha), ridge(X, y, alpha)
    reached, lowest = objective(X, y, got, alpha), objective(X, y, want, alpha)
    seen = (
        f"With `X` of shape {X.shape} and alpha = {alpha:.3g}, your result has an objective of "
        f"{reached:.7g}, where the minimum is {lowest:.7g}."
    )
    expect_close(reached, lowest, seen, rtol=1e-5)


@pytest.mark.gate
def test_depends_on_the_data(answer: Answer, rng: np.random.Generator) -> None:
    first, second = (fitted(answer, *draw_linear(rng, 12, 2), 1.0)[:-1] for _ in range(2))
    expect(not is_close(first, second), "Two data sets gave the same weights.", IGNORES_INPUTS)


@pytest.mark.gate
def test_the_weights_resemble_a_fit(answer: Answer, rng: np.random.Generator) -> None:
    X, y = draw_linear(rng, 40, 8)
    Z, y = standardised(X), y - y.mean()
    resemblance = alignment(fitted(answer, Z, y, 0.01)[:-1], ridge(Z, y, 0.01)[:-1])
    expect(resemblance > 0.9, "Even with a tiny alpha, your weights are unlike least squares'.")


@pytest.mark.points(1)
def test_finds_the_minimum_on_centred_data(answer: Answer, rng: np.random.Generator) -> None:
    X, y = draw_linear(rng, 23, 4)
    expect_minimum(answer, X - X.mean(axis=0), y - y.mean(), rng.uniform(5, 20))


@pytest.mark.points(4)
def test_finds_the_minimum_on_data_off_centre(answer: Answer, rng: np.random.Generator) -> None:
    for n_features, alpha in [(1, 3.0), (3, 0.3), (5, 200.0)]:
        X, y = draw_linear(rng, int(rng.integers(11, 40)), n_features)
        expect_minimum(answer, X, y, alpha * rng.uniform(0.7, 1.4))


@pytest.mark.points(2)
def test_works_where_least_squares_has_no_single_answer(
    answer: Answer, rng: np.random.Generator
) -> None:
    expect_minimum(answer, *draw_linear(rng, 6, 9), rng.uniform(2, 5))
    X, y = draw_linear(rng, 15, 2)
    expect_minimum(answer, X[:, [0, 1, 0]], y, rng.uniform(2, 5))
