"""Public checks and hints for `scale_train_test`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, expect_inputs_unchanged

from ._scaling import (
    Scaled,
    expect_columns_rescaled,
    expect_one_treatment_for_both,
    expect_test_rows_have_no_say,
    expect_training_rows_standardised,
    run_scaling,
)

HINTS = [
    "Imagine that the test rows arrive next week, one at a time. What can you work out today?",
    "Scaling has two steps: measure each column, then apply the measurements. Only one of the "
    "steps may involve the test rows.",
    "`StandardScaler` keeps the steps apart, as `fit` and `transform`. In NumPy, `axis=0` gives "
    "one statistic for each column.",
]


@pytest.fixture(scope="module")
def scaled(answer: Answer, seed: int) -> Scaled:
    X = np.random.default_rng(seed).normal([70, 3, 1100], [25, 0.4, 300], (28, 3))
    return run_scaling(answer, X[:20], X[20:] * 1.5)


@pytest.mark.gate
def test_returns_both_sets_with_their_columns_rescaled(answer: Answer, scaled: Scaled) -> None:
    expect_columns_rescaled(answer, scaled)


@pytest.mark.points(2)
def test_the_test_rows_have_no_say_in_the_scaling(answer: Answer, scaled: Scaled) -> None:
    expect_test_rows_have_no_say(answer, scaled)


@pytest.mark.points(1)
def test_training_columns_have_mean_0_and_deviation_1(answer: Answer, scaled: Scaled) -> None:
    expect_training_rows_standardised(answer, scaled)


@pytest.mark.points(2)
def test_both_sets_get_the_same_treatment(answer: Answer, scaled: Scaled) -> None:
    expect_one_treatment_for_both(answer, scaled)


@pytest.mark.points(1)
def test_leaves_its_inputs_unchanged(answer: Answer, scaled: Scaled) -> None:
    expect_inputs_unchanged(answer, scaled.X_train, scaled.X_test)
