"""Public checks and hints for `sweep_min_norm`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, Feedback
from overfit_utils.checks.bias_variance import _widths
from overfit_utils.checks.bias_variance._widths import agree, expect_sweep, sweep

HINTS = [
    "For each width, cut both `Z_train` and `Z_val` down to their first `width` columns. A "
    "prediction is such a matrix times the weights.",
    "You need not search for the shortest weights yourself. Read what NumPy's least-squares "
    "solver, or its pseudo-inverse, returns when there are many solutions.",
    "Both are in `np.linalg`, as is a function for the length of a vector. Avoid `solve` and "
    "`inv`, which need there to be exactly one solution.",
]

EXAMPLE = (
    "The example has `Z_train` [[1, 0, 1], [0, 1, 1]], `y_train` [3, 6], "
    "`Z_val` [[1, 1, 0], [2, 0, 1]] and `y_val` [1, 2]."
)
DATA = [
    np.array([[1.0, 0.0, 1.0], [0.0, 1.0, 1.0]]),
    np.array([3.0, 6.0]),
    np.array([[1.0, 1.0, 0.0], [2.0, 0.0, 1.0]]),
    np.array([1.0, 2.0]),
]
# For widths 1, 2 and 3 the weights are [3], [3, 6] and [0, 3, 3].
WORKED = np.array([[18, 0, 0], [10, 40, 2.5], [3, 45**0.5, 18**0.5]])


@pytest.mark.gate
def test_returns_three_values_for_each_width(answer: Answer, feedback: Feedback) -> None:
    feedback.note(EXAMPLE)
    sweep(answer, DATA, [2])


@pytest.mark.points(1)
def test_is_least_squares_while_columns_are_few(answer: Answer) -> None:
    got = sweep(answer, DATA, [1, 2])
    train_mse, _, norm = got[:, 0]
    # An intercept may be fitted and used, or fitted and then left out of the predictions.
    with_intercept = np.array([[0, 4], [36, 40]])
    signs = {
        _widths.INTERCEPT: any(agree(got[:2, 0], errors) for errors in with_intercept),
        _widths.PENALISED: 0 < norm < 2.9999 and agree(train_mse, 18 + (3 - norm) ** 2 / 2),
    }
    expect_sweep(got, WORKED[:, :2], [1, 2], 2, signs)


@pytest.mark.points(1)
def test_takes_the_shortest_of_many_exact_fits(answer: Answer) -> None:
    got = sweep(answer, DATA, [2, 3])
    longer = agree(got[0, 1], 0) and got[2, 1] > WORKED[2, 2] + 1e-3
    signs = {_widths.NOT_SHORTEST: agree(got[:, 0], WORKED[:, 1]) and longer}
    expect_sweep(got, WORKED[:, 1:], [2, 3], 2, signs)
