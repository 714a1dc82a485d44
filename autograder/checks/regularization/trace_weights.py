"""Hidden checks for `trace_weights`."""

from typing import Any

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import ElasticNet, Lasso, Ridge

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, expect, fail, is_close
from overfit_utils.checking.mistakes import IGNORES_INPUTS
from overfit_utils.checks.regularization._slopes import show
from overfit_utils.checks.regularization.trace_weights import MODEL_IGNORED, path

from ._problems import alignment, draw_linear, ridge, standardised


def matches(got: Array, model: Any, X: Array, y: Array, alphas: Any) -> bool:
    """Whether `got` is the model's path, with either kind of standard deviation."""

    def reference(Z: Array) -> list[Array]:
        return [clone(model).set_params(alpha=alpha).fit(Z, y).coef_ for alpha in alphas]

    return any(is_close(got, reference(standardised(X, ddof)), atol=2e-3) for ddof in (0, 1))


def expect_path(answer: Answer, model: Any, rng: np.random.Generator, alphas: Any) -> None:
    X, y = draw_linear(rng, int(rng.integers(20, 40)), 5, (0.01, 300))
    got = path(answer, model, X, y, alphas)
    if not matches(got, model, X, y, alphas):
        fail(
            f"For `{model}` at alphas of {show(np.array(alphas))}, the rows were not that model's "
            "weights on the standardised features.",
            MODEL_IGNORED if matches(got, type(model)(), X, y, alphas) else None,
        )


@pytest.mark.gate
def test_depends_on_the_data(answer: Answer, rng: np.random.Generator) -> None:
    first, second = (path(answer, Ridge(), *draw_linear(rng, 12, 2), [1, 2, 3]) for _ in range(2))
    expect(not is_close(first, second), "Two data sets gave the same path.", IGNORES_INPUTS)


@pytest.mark.gate
def test_the_rows_resemble_fitted_weights(answer: Answer, rng: np.random.Generator) -> None:
    X, y = draw_linear(rng, 40, 8)
    Z = standardised(X)
    got = path(answer, Ridge(), Z, y, [0.01, 0.02])[0]
    seen = "Even with a tiny alpha, your weights are unlike least squares'."
    expect(alignment(got, ridge(Z, y, 0.01)[:-1]) > 0.9, seen)


@pytest.mark.points(3)
def test_traces_a_ridge_path(answer: Answer, rng: np.random.Generator) -> None:
    expect_path(answer, Ridge(), rng, np.array([0.1, 4, 30, 900]) * rng.uniform(0.5, 2))


@pytest.mark.points(3)
def test_traces_a_lasso_path(answer: Answer, rng: np.random.Generator) -> None:
    expect_path(answer, Lasso(tol=1e-8), rng, [rng.uniform(0.5, 1), 40.0, 0.05])


@pytest.mark.points(1)
def test_keeps_the_other_settings_of_the_model(answer: Answer, rng: np.random.Generator) -> None:
    expect_path(answer, ElasticNet(l1_ratio=0.9, tol=1e-8), rng, [0.2, rng.uniform(0.5, 1)])
