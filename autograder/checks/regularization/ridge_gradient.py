"""Hidden checks for `ridge_gradient`."""

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, expect, expect_close, is_close
from overfit_utils.checking.mistakes import IGNORES_INPUTS
from overfit_utils.checks.regularization._slopes import as_parameters, show
from overfit_utils.checks.regularization.ridge_gradient import NAMES

from ._problems import alignment, draw_linear, gradient

SHAPES = [(17, 4), (5, 5), (4, 7), (9, 1)]


def attempt(answer: Answer, rng: np.random.Generator, shape: tuple[int, int]) -> list[Array]:
    """The answer's gradient at a random point, and the true one."""
    X, y = draw_linear(rng, *shape)
    point, alpha = rng.normal(0, 3, shape[1] + 1), rng.uniform(5, 30)
    value = answer(X, y, point[:-1], float(point[-1]), alpha)
    return [as_parameters(value, shape[1], NAMES), gradient(X, y, point, alpha)]


@pytest.mark.gate
def test_depends_on_the_data(answer: Answer, rng: np.random.Generator) -> None:
    first, second = (attempt(answer, rng, (8, 2))[0] for _ in range(2))
    expect(not is_close(first, second), "Two data sets gave the same gradient.", IGNORES_INPUTS)


@pytest.mark.gate
def test_resembles_the_slope_of_the_errors(answer: Answer, rng: np.random.Generator) -> None:
    X, y = draw_linear(rng, 30, 8)
    point = rng.normal(0, 3, 9)
    got = as_parameters(answer(X, y, point[:-1], float(point[-1]), 0.0), 8, NAMES)
    resemblance = abs(alignment(got[:-1], gradient(X, y, point, 0.0)[:-1]))
    expect(resemblance > 0.99, "Even at alpha = 0, `grad_w` points in an unrelated direction.")


@pytest.mark.points(4)
def test_is_the_slope_for_every_weight(answer: Answer, rng: np.random.Generator) -> None:
    for shape in SHAPES:
        got, want = (slopes[:-1] for slopes in attempt(answer, rng, shape))
        seen = f"With `X` of shape {shape}, `grad_w` was {show(got)} in place of {show(want)}."
        expect_close(got, want, seen, rtol=1e-4, atol=0.05)


@pytest.mark.points(2)
def test_is_the_slope_for_the_intercept(answer: Answer, rng: np.random.Generator) -> None:
    for shape in SHAPES:
        got, want = (slopes[-1] for slopes in attempt(answer, rng, shape))
        seen = f"With `X` of shape {shape}, `grad_b` was {got:.5g} in place of {want:.5g}."
        expect_close(got, want, seen, rtol=1e-4, atol=0.05)
