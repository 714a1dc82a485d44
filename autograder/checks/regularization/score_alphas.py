"""Hidden checks for `score_alphas`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pytest
from sklearn.linear_model import Lasso

from autograder.references import Error, expect_reference, mse
from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, expect_close
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checks._mistakes import (
    ONE_MODEL_THROUGHOUT,
    REFITTED,
    VALIDATED_ON_TRAINING_ROWS,
    VALIDATION_ROWS_FITTED,
)
from overfit_utils.checks.regularization._mistakes import NOT_RIDGE
from overfit_utils.checks.regularization._variants import Knobs, each, variants
from overfit_utils.checks.regularization.score_alphas import (
    PENALTY_IN_ERROR,
    alphas_of,
    errors_of,
    expect_grid,
)

from ._problems import LOOP_CUT_SHORT, draw_linear, ridge, standardised


def lasso(X: Array, y: Array, alpha: float) -> tuple[Array, float]:
    fit = Lasso(alpha).fit(X, y)
    return fit.coef_, fit.intercept_


def reference(
    X_train: Array,
    y_train: Array,
    X_val: Array,
    y_val: Array,
    *grid: Any,
    alphas: Array,
    used: Callable[[Array], Any] = list,
    fit: Callable[[Array, Array, float], tuple[Array, float]] = ridge,
    fitted_on: tuple[int, ...] = (0,),
    scored_on: int = 1,
    rescale: Callable[[Array], Array] = np.asarray,
    penalty: Callable[[Array, float], Any] = lambda w, alpha: 0,
    intercept: bool = True,
    error: Error = mse,
) -> Array:
    Xs, ys, errors = (X_train, rescale(X_val)), (y_train, y_val), []
    X, y = (np.concatenate([parts[at] for at in fitted_on]) for parts in (Xs, ys))
    for alpha in used(alphas):
        w, b = fit(X, y, alpha)  # on centred columns, the intercept leaves the weights as they are
        errors.append(error(ys[scored_on], Xs[scored_on] @ w + intercept * b) + penalty(w, alpha))
    return np.array(errors)


N_TRAIN, N_VAL = 8, 5
KNOBS: Knobs = {
    PENALTY_IN_ERROR: each(
        "penalty",
        *(lambda w, a, k=k: k * a * w @ w for k in (1, -1, 0.5, 1 / N_VAL, 1 / N_TRAIN)),
        lambda w, alpha: w @ w,
        lambda w, alpha: alpha * np.mean(w**2),
        lambda w, alpha: alpha * np.abs(w).sum(),
    ),
    VALIDATED_ON_TRAINING_ROWS: each("scored_on", 0),
    VALIDATION_ROWS_FITTED: each("fitted_on", (1,), (0, 1)),
    REFITTED: each("rescale", standardised, partial(standardised, ddof=1)),
    NOT_RIDGE: each("fit", lasso),
    ONE_MODEL_THROUGHOUT: each(
        "used", np.ones_like, np.zeros_like, lambda a: a[0] + 0 * a, lambda a: a[-1] + 0 * a
    ),
    LOOP_CUT_SHORT: each("used", lambda alphas: alphas[:1], lambda alphas: alphas[-1:]),
}


def problem(rng: np.random.Generator) -> Args:
    """The rows are standardised by the training rows, as the statement promises."""
    X, y = draw_linear(rng, N_TRAIN + N_VAL, 3)
    Z = (X - X[:N_TRAIN].mean(axis=0)) / X[:N_TRAIN].std(axis=0)
    low, high = round(rng.uniform(0.002, 0.008), 4), round(rng.uniform(20, 80), 1)
    return Z[:N_TRAIN], y[:N_TRAIN], Z[N_TRAIN:], y[N_TRAIN:], low, high, int(rng.integers(5, 8))


@pytest.mark.points(1)
def test_the_alphas_are_a_constant_factor_apart(answer: Answer, rng: np.random.Generator) -> None:
    args = problem(rng)
    expect_grid(alphas_of(answer(*args)), np.geomspace(*args[4:]))


@pytest.mark.points(4)
def test_gives_the_validation_error_of_ridge_at_each_of_those_alphas(
    answer: Answer, rng: np.random.Generator
) -> None:
    args = problem(rng)
    # The errors are judged at the answer's own alphas first, so that each fault is named.
    alphas = alphas_of(answer.shared(*args))
    at_alphas = partial(reference, alphas=alphas)
    lookalikes = variants(at_alphas, KNOBS)
    expect_reference(answer.shared, at_alphas, [args], lookalikes, read=errors_of, rtol=1e-4)
    expect_close(alphas, np.geomspace(*args[4:]), "The errors are those of other alphas.")
