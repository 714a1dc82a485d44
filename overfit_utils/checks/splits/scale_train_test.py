"""Public checks and hints for `scale_train_test`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, Mistake, expect, expect_inputs_unchanged, is_close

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

TRUNCATED = Mistake(
    "scaled-values-truncated",
    "An array of integers drops the decimals of whatever you store in it, and a copy of one is "
    "still an array of integers. Look at `astype`.",
    "Assigning into an integer array truncates without a warning.",
)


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
def test_integers_are_scaled_like_other_numbers(answer: Answer, scaled: Scaled) -> None:
    sets = np.round(scaled.X_train * 10), np.round(scaled.X_test * 10)
    floats = run_scaling(answer, *sets)
    integers = run_scaling(answer, *(X.astype(int) for X in sets))
    for got, want in [(integers.Z_train, floats.Z_train), (integers.Z_test, floats.Z_test)]:
        expect(
            is_close(got, want, atol=1e-4),
            "The same values gave one result as floats and another as integers.",
            TRUNCATED if is_close(got, np.round(got)) else None,
        )


@pytest.mark.points(1)
def test_leaves_its_inputs_unchanged(answer: Answer, scaled: Scaled) -> None:
    expect_inputs_unchanged(answer, scaled.X_train, scaled.X_test)
