"""Hidden checks for `score_alphas`."""

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, expect, expect_close, is_close
from overfit_utils.checking.mistakes import IGNORES_INPUTS
from overfit_utils.checks.regularization._slopes import show
from overfit_utils.checks.regularization.score_alphas import LINEAR_GRID, expect_errors, scores

from ._problems import draw_linear, ridge


def draw_split(rng: np.random.Generator) -> tuple[Array, Array, Array, Array]:
    """Training and validation rows, standardised by the training rows as the statement promises."""
    n_train = int(rng.integers(12, 20))
    X, y = draw_linear(rng, n_train + 9, 6)
    Z = (X - X[:n_train].mean(axis=0)) / X[:n_train].std(axis=0)
    return Z[:n_train], y[:n_train], Z[n_train:], y[n_train:]


@pytest.mark.gate
def test_depends_on_the_data(answer: Answer, rng: np.random.Generator) -> None:
    first, second = (scores(answer, *draw_split(rng), 0.01, 10.0, 4)[1] for _ in range(2))
    expect(not is_close(first, second), "Two data sets gave the same errors.", IGNORES_INPUTS)


@pytest.mark.points(2)
def test_the_alphas_are_a_constant_factor_apart(answer: Answer, rng: np.random.Generator) -> None:
    low, high, n_alphas = rng.uniform(2e-4, 9e-4), rng.uniform(20, 80), int(rng.integers(7, 10))
    got, _ = scores(answer, *draw_split(rng), low, high, n_alphas)
    seen = f"For {n_alphas} alphas from {low:.4g} to {high:.4g}, you tried {show(got)}."
    lookalikes = {LINEAR_GRID: np.linspace(low, high, n_alphas)}
    expect_close(got, np.geomspace(low, high, n_alphas), seen, lookalikes)


@pytest.mark.points(2)
def test_scores_ridge_by_its_validation_error_alone(
    answer: Answer, rng: np.random.Generator
) -> None:
    X_train, y_train, X_val, y_val = split = draw_split(rng)
    alphas, got = scores(answer, *split, rng.uniform(0.02, 0.08), rng.uniform(20, 80), 5)
    expect(np.all(alphas > 0), f"Every alpha should be positive, but you tried {show(alphas)}.")
    fits = np.array([ridge(X_train, y_train, alpha) for alpha in alphas])
    weights, intercepts = fits[:, :-1], fits[:, -1:]

    def mse(X: Array, y: Array) -> Array:
        return np.mean((weights @ X.T + intercepts - y) ** 2, axis=1)

    penalty = alphas * np.sum(weights**2, axis=1)
    expect_errors(got, mse(X_val, y_val), penalty, y_val, mse(X_train, y_train))
