"""Public checks and hints for `measure_learning_curve`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer
from overfit_utils.checks.bias_variance._subsets import WatchedCurve, draw_problem

HINTS = [
    "Print the x values that the draft fits to when the size is 10. What part of the sine do they "
    "cover?",
    "A training error is measured on rows that the model has seen. Which rows has it seen when "
    "the size is 10, and which does the draft score it on?",
    "Choose row numbers at random, with none twice, and use the same numbers for `X_train` and "
    "`y_train`, both to fit and to score.",
]


@pytest.fixture(scope="module")
def curve(answer: Answer, seed: int) -> WatchedCurve:
    return WatchedCurve(answer, draw_problem(np.random.default_rng(seed), 60, 1, [10, 25, 50]), 3)


@pytest.mark.gate
def test_fits_the_model_to_training_rows_at_each_size(curve: WatchedCurve) -> None:
    curve.expect_a_fit_for_each_size()


@pytest.mark.points(1)
def test_draws_fair_subsets_and_leaves_the_data_as_it_was(curve: WatchedCurve) -> None:
    curve.expect_random_subsets()


@pytest.mark.points(1)
def test_measures_each_error_on_the_right_rows(curve: WatchedCurve) -> None:
    curve.expect_the_errors_of_those_fits()


@pytest.mark.points(1)
def test_the_seed_decides_the_subsets(answer: Answer, curve: WatchedCurve) -> None:
    again, other = (WatchedCurve(answer, curve.problem, seed) for seed in (3, 40))
    curve.expect_the_seed_to_decide(again, other)
