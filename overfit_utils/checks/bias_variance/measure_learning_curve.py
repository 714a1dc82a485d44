"""Public checks and hints for `measure_learning_curve`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, leaves_inputs_unchanged, shared_problem
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checks.bias_variance._subsets import (
    WatchedCurve,
    draw_problem,
    expect_seed_decides_the_subsets,
)

HINTS = [
    "Print the x values that the draft fits to when the size is 10. What part of the sine do they "
    "cover?",
    "A training error is measured on rows that the model has seen. Which rows has it seen when "
    "the size is 10, and which does the draft score it on?",
    "Choose row numbers at random, with none twice, and use the same numbers for `X_train` and "
    "`y_train`, both to fit and to score.",
]


def problem(rng: np.random.Generator) -> Args:
    return draw_problem(rng, 80, 1, [10, 20, 35], seed=3)


@pytest.mark.gate
def test_fits_the_model_and_is_not_the_draft(answer: Answer, seed: int) -> None:
    WatchedCurve(answer.shared, shared_problem(problem, seed)).expect_not_the_draft()


@pytest.mark.points(2)
def test_fits_to_a_fair_subset_of_each_size(answer: Answer, seed: int) -> None:
    WatchedCurve(answer.shared, shared_problem(problem, seed)).expect_fair_subsets()


@pytest.mark.points(2)
def test_both_curves_hold_the_errors_of_the_fits(answer: Answer, rng: np.random.Generator) -> None:
    WatchedCurve(answer, problem(rng)).expect_the_errors_of_those_fits()


@pytest.mark.points(1)
def test_the_seed_decides_the_subsets(answer: Answer, seed: int) -> None:
    expect_seed_decides_the_subsets(answer, shared_problem(problem, seed))


test_leaves_its_inputs_unchanged = leaves_inputs_unchanged(problem)
