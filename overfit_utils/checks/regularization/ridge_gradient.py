"""Public checks and hints for `ridge_gradient`."""

from functools import partial

import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, expect_inputs_unchanged

from ._slopes import (
    B,
    W,
    X,
    Y,
    as_parameters,
    expect_error_term,
    expect_free_intercept,
    expect_penalty_term,
)

HINTS = [
    "Differentiate the two terms separately, and add the results. Start with one row and one "
    "weight: what is the derivative of (y - x w - b)² with respect to w? And to b?",
    "Compute the residuals once. The slope for weight j adds up each residual times that row's "
    "value in column j, and a product with `X.T` forms that sum for every j at once.",
    "Test yourself: nudge one parameter by 1e-6, and divide the change in the objective by 1e-6.",
]

NAMES = ("grad_w", "grad_b")


def slopes(answer: Answer, alpha: float) -> Array:
    """The answer's gradient on the worked example."""
    return as_parameters(answer(X, Y, W, B, alpha), len(W), NAMES)


@pytest.mark.gate
def test_returns_a_slope_for_each_weight_and_one_for_the_intercept(answer: Answer) -> None:
    slopes(answer, 1.0)


@pytest.mark.points(1)
def test_the_squared_errors_contribute_their_slope(answer: Answer) -> None:
    expect_error_term(partial(slopes, answer), "your gradient was")


@pytest.mark.points(1)
def test_the_penalty_contributes_its_slope(answer: Answer) -> None:
    expect_penalty_term(partial(slopes, answer), "`grad_w`")


@pytest.mark.points(0.5)
def test_the_penalty_leaves_the_intercept_alone(answer: Answer) -> None:
    expect_free_intercept(partial(slopes, answer), "`grad_b`")


@pytest.mark.points(0.5)
def test_leaves_its_inputs_unchanged(answer: Answer) -> None:
    expect_inputs_unchanged(answer, X, Y, W, B, 1.0)
