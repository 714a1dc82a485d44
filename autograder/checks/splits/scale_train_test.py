"""Hidden checks for `scale_train_test`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer
from overfit_utils.checks.splits._scaling import (
    Scaled,
    expect_one_treatment_for_both,
    expect_training_rows_standardised,
    run_scaling,
)


def expect_standardised_by_training_rows(answer: Answer, scaled: Scaled) -> None:
    expect_training_rows_standardised(answer, scaled)
    expect_one_treatment_for_both(answer, scaled)


@pytest.mark.points(5)
def test_scales_a_test_set_that_lies_far_from_the_training_rows(
    answer: Answer, rng: np.random.Generator
) -> None:
    centres, spreads = np.array([-300, 2, 50_000, 9]), np.array([20, 0.2, 9_000, 4])
    X_train = rng.normal(centres, spreads, (rng.integers(12, 30), 4))
    X_test = rng.normal(centres + 6 * spreads, 3 * spreads, (41, 4))
    expect_standardised_by_training_rows(answer, run_scaling(answer, X_train, X_test))


@pytest.mark.points(3)
def test_scales_a_single_test_row(answer: Answer, rng: np.random.Generator) -> None:
    X = rng.normal([5, -80], [3, 40], (15, 2))
    expect_standardised_by_training_rows(answer, run_scaling(answer, X[1:], X[:1] + 50))
