"""Public checks and hints for `fit_ridge`."""

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    Mistake,
    expect_close,
    expect_inputs_unchanged,
    fail,
    is_close,
)

from ._mistakes import ALPHA_OFF_BY_N, INTERCEPT_PENALISED, PENALTY_MISSING
from ._slopes import as_parameters, show

HINTS = [
    "Deal with the intercept separately. Once every column of `X`, and `y` too, has a mean of "
    "zero, the best intercept is zero and only the weights are left to find.",
    "`np.linalg.solve(A, v)` solves A w = v, and `np.eye(d)` is the d × d identity. "
    "Here d is the number of columns, not of rows.",
    "The fitted plane passes through the point of means: at the average row of `X` it predicts "
    "the average of `y`. With the weights known, that leaves one possible intercept.",
]

INTERCEPT_MISSING = Mistake(
    "ridge-intercept-missing",
    "Your fit is forced through the origin. What should it predict for an average row?",
    "Fitting an intercept by centring, and recovering it afterwards.",
)
INTERCEPT_IS_MEAN = Mistake(
    "ridge-intercept-is-mean-of-y",
    "The mean of `y` is the intercept only when every column of `X` has a mean of zero. "
    "Your weights and intercept will be used on `X` as it was handed in.",
    "Centring moves the origin, so the intercept has to be moved back.",
)
RESCALED = Mistake(
    "ridge-weights-in-other-units",
    "Those are the weights of standardised columns. Scaling changes the objective, so it is "
    "the caller's job: this function fits `X` as it comes.",
    "Centring leaves ridge's weights as they are; scaling does not.",
)
ALPHA_EVERYWHERE = Mistake(
    "alpha-added-to-every-entry",
    "Adding a number to a matrix adds it to every entry, which ties the weights to one another. "
    "In the equations, alpha belongs on the diagonal alone.",
    "The identity matrix in ridge's equations, and how NumPy broadcasts a number.",
)

TOLERANCE = {"rtol": 2e-3, "atol": 2e-3}  # an optimiser stops a little short of the minimum
PLANE_X = np.array([[1.0, 4.0], [2.0, 1.0], [4.0, 5.0], [6.0, 2.0], [7.0, 7.0]])
PLANE_Y = PLANE_X @ [2.0, -3.0] + 5


def fitted(answer: Answer, X: Array, y: Array, alpha: float) -> Array:
    """The answer's weights, followed by its intercept."""
    return as_parameters(answer(X, y, alpha), X.shape[1], ("weights", "intercept"))


@pytest.mark.gate
def test_returns_a_weight_for_each_column_and_an_intercept(answer: Answer) -> None:
    fitted(answer, PLANE_X, PLANE_Y, 1.0)


@pytest.mark.points(1)
def test_recovers_an_exact_plane_when_alpha_is_zero(answer: Answer) -> None:
    got = fitted(answer, PLANE_X, PLANE_Y, 0.0)
    if is_close(got, [2, -3, 5], **TOLERANCE):
        return
    seen = (
        f"On points that lie exactly on y = 2 x₁ - 3 x₂ + 5, alpha = 0 gave the weights "
        f"{show(got[:-1])} and the intercept {got[-1]:.4g}."
    )
    if any(is_close(got[:-1], [2, -3] * PLANE_X.std(axis=0, ddof=ddof)) for ddof in (0, 1)):
        fail(seen, RESCALED)
    expect_close(got[-1], 5, seen, {INTERCEPT_MISSING: 0, INTERCEPT_IS_MEAN: PLANE_Y.mean()})
    fail(seen)


@pytest.mark.points(1)
def test_shrinks_a_slope_by_the_right_amount(answer: Answer) -> None:
    x = np.array([-1.0, -1.0, 0.0, 1.0, 1.0])
    got = fitted(answer, x[:, None], 7 * x, 3.0)[0]
    seen = (
        "For x = [-1, -1, 0, 1, 1], y = 7 x and alpha = 3, the objective is 4 (7 - w)² + 3 w². "
        f"That is lowest at w = 4, but your weight was {got:.4g}."
    )
    off_by_n = 28 / (4 + 3 * 5) if got < 4 else 28 / (4 + 3 / 5)
    lookalikes = {ALPHA_OFF_BY_N: off_by_n}
    if is_close(*(fitted(answer, PLANE_X, PLANE_Y, alpha) for alpha in (0.0, 3.0))):
        lookalikes[PENALTY_MISSING] = 7
    expect_close(got, 4, seen, lookalikes, **TOLERANCE)


@pytest.mark.points(0.5)
def test_an_unrelated_column_gets_no_weight(answer: Answer) -> None:
    X = np.array([[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]])
    got = fitted(answer, X, 7 * X[:, 0], 3.0)[1]
    seen = (
        "With y = 7 x₁, and a column x₂ that is unrelated to both, alpha = 3 gave x₂ a weight "
        f"of {got:.4g} in place of 0."
    )
    expect_close(got, 0, seen, {ALPHA_EVERYWHERE: -2.1}, **TOLERANCE)


@pytest.mark.points(1)
def test_adding_a_constant_to_y_moves_only_the_intercept(answer: Answer) -> None:
    def shift(alpha: float) -> Array:
        return fitted(answer, PLANE_X, PLANE_Y + 100, alpha) - fitted(
            answer, PLANE_X, PLANE_Y, alpha
        )

    got, want = shift(5.0), [0, 0, 100]
    if not is_close(got, want, **TOLERANCE):
        fail(
            f"At alpha = 5, adding 100 to every `y` moved the intercept by {got[-1]:.4g} and the "
            f"weights by {show(got[:-1])}. It should move the intercept by 100, and nothing else.",
            INTERCEPT_PENALISED if got[-1] < 99 and is_close(shift(0.0), want, atol=0.1) else None,
        )


@pytest.mark.points(0.5)
def test_leaves_its_inputs_unchanged(answer: Answer) -> None:
    expect_inputs_unchanged(answer, PLANE_X, PLANE_Y, 1.0)
