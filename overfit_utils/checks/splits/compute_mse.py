"""Public checks and hints for `compute_mse`."""

import numpy as np
import pytest

from overfit_utils.checking import (
    Answer,
    Mistake,
    as_number,
    expect_close,
    expect_inputs_unchanged,
)

HINTS = [
    "There are three steps: the error of each row, its square, and the average over rows.",
    "Print the shape of `y_true - y_pred` when one is a column and the other is flat.",
    "`np.ravel` makes a list, a column or a flat array into a flat array.",
]

ROOT_TAKEN = Mistake(
    "rmse-for-mse",
    "That is the square root of the mean squared error, which is a different measure.",
    "MSE and RMSE, and the units of each.",
)
SUMMED = Mistake(
    "sum-for-mean",
    "That is the total over the rows, so it grows with the data set however good the model is.",
    "Why errors are averaged: sets of different sizes must be comparable.",
)
BROADCAST = Mistake(
    "column-broadcast",
    "A column minus a flat array is an n × n table: every truth minus every prediction. "
    "What shapes do you subtract?",
    "NumPy broadcasting: shape (n, 1) minus shape (n,) gives (n, n), silently.",
)

TRUE, PREDICTED = np.array([3.0, 0.0, 2.0]), np.array([1.0, 1.0, 7.0])


@pytest.mark.gate
def test_returns_one_number(answer: Answer) -> None:
    as_number(answer(TRUE, PREDICTED))


@pytest.mark.points(1)
def test_matches_a_worked_example(answer: Answer) -> None:
    got = as_number(answer(TRUE, PREDICTED))
    seen = f"For errors of 2, -1 and -5 the result should be 10, but it was {got:.4g}."
    expect_close(got, 10, seen, {ROOT_TAKEN: 10**0.5, SUMMED: 30})


@pytest.mark.points(2)
def test_a_column_gives_the_same_result(answer: Answer, rng: np.random.Generator) -> None:
    y_true, y_pred = rng.normal(size=(2, 7))
    flat = as_number(answer(y_true, y_pred))
    got = as_number(answer(y_true, y_pred[:, None]))
    all_pairs = as_number(answer(np.tile(y_true, 7), np.repeat(y_pred, 7)))
    seen = f"With `y_pred` as a column the result went from {flat:.4g} to {got:.4g}."
    expect_close(got, flat, seen, {BROADCAST: all_pairs})


@pytest.mark.points(1)
def test_leaves_its_inputs_unchanged(answer: Answer, rng: np.random.Generator) -> None:
    expect_inputs_unchanged(answer, *rng.normal(size=(2, 7)))
