"""Public checks and hints for `scale_train_test`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    CheckFailed,
    Mistake,
    as_array,
    as_parts,
    depends_on_its_inputs,
    expect,
    expect_inputs_unchanged,
    expect_unmoved,
    fail,
    is_close,
    leaves_inputs_unchanged,
)
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checking.mistakes import IGNORES_INPUTS, REORDERED, ROUNDED, SIGN
from overfit_utils.checks._mistakes import REFITTED

HINTS = [
    "Imagine that the test rows arrive next week, one at a time. What can you work out today?",
    "Scaling has two steps: measure each column, then apply the measurements. Only one of the "
    "steps may involve the test rows.",
    "`StandardScaler` keeps the steps apart, as `fit` and `transform`. In NumPy, `axis=0` gives "
    "one statistic for each column.",
]

SAW_TEST_ROWS = Mistake(
    "scaler-saw-test-rows",
    "So the scaler has seen the test set, and the test rows are no longer new to whatever is "
    "trained on its output. Which rows do you compute the mean and the deviation from?",
    "Preprocessing is part of the model: fit it on the training rows alone.",
    "concept",
)
TEST_UNSCALED = Mistake(
    "test-rows-unscaled",
    "A model trained on scaled rows would be tested on raw ones. Treat both sets alike. If you "
    "meant to, had you already overwritten `X_train` when you measured it for the test rows?",
    "Whatever is done to the training rows must be done to every later row.",
    "concept",
)
TREATED_DIFFERENTLY = Mistake(
    "sets-scaled-differently",
    "A model would take the same value for two different ones. Do you apply the very same "
    "steps, with the very same numbers, to both sets?",
    "Measure once, and put every row through one and the same transformation.",
    "concept",
)
TWO_DEVIATIONS = Mistake(
    "sets-scaled-slightly-differently",
    "The two treatments are close, but should be identical. Work out the mean and the deviation "
    "once, and use those for both sets.",
    "NumPy's and pandas' deviations differ: either will do, but not one for each set.",
    "slip",
)
NOT_BY_COLUMN = Mistake(
    "not-scaled-by-column",
    "All the values in a column should be shifted by one number and divided by one number, so "
    "that rows stay comparable. Do you measure columns, or rows?",
    "Standardising treats each feature on its own, and every row alike.",
    "concept",
)
WRONG_AXIS = Mistake(
    "scaled-over-wrong-axis",
    "Each column has its own units, so each needs its own mean and deviation. Look at `axis`.",
    "axis=0 gives one statistic for each column.",
    "slip",
)
NOT_CENTRED = Mistake(
    "columns-not-centred",
    "Standardising subtracts each column's mean, and then divides. What do you subtract, and "
    "does that happen before the division?",
    "Standardising centres on the mean. Brackets matter.",
    "slip",
)
MIN_MAX = Mistake(
    "min-max-for-standardising",
    "That is min-max scaling, which goes by a column's two most extreme values. Standardising "
    "goes by its mean and its standard deviation.",
    "Standardising and min-max scaling are different transformations.",
    "concept",
)
WRONG_SPREAD = Mistake(
    "spread-not-standardised",
    "The columns are centred but still on different scales. What do you divide by?",
    "Standardising divides by the standard deviation, not by the variance or the range.",
    "slip",
)
TRUNCATED = Mistake(
    "scaled-values-truncated",
    "An array of integers cannot hold decimals, and a copy of one is still an array of "
    "integers. Look at `astype`.",
    "Assigning into an integer array truncates without a warning.",
    "slip",
)


@dataclass(frozen=True)
class Scaled:
    """What an answer was given, and what it returned."""

    X_train: Array
    X_test: Array
    Z_train: Array
    Z_test: Array

    def alike(self, X: Array) -> Array:
        """`X` under whatever shift and stretch the answer gave to the training rows."""
        columns = zip(self.X_train.T, self.Z_train.T, X.T, strict=True)
        return np.transpose([np.polyval(np.polyfit(x, z, 1), new) for x, z, new in columns])


def as_sets(result: Any, args: Args) -> tuple[Array, Array]:
    train, test = (
        as_array(Z, "Each set", finite=False) for Z in as_parts(result, "Z_train", "Z_test")
    )
    if (test.shape, train.shape) == (args[0].shape, args[1].shape) != (train.shape, test.shape):
        fail("`Z_test` came back before `Z_train`.", REORDERED, lambda result, args: result[::-1])
    return as_array(train, "`Z_train`", args[0].shape), as_array(test, "`Z_test`", args[1].shape)


def run_scaling(answer: Answer, X_train: Array, X_test: Array) -> Scaled:
    return Scaled(X_train, X_test, *as_sets(answer(X_train, X_test), (X_train, X_test)))


def agree(got: Any, want: Any) -> bool:
    return is_close(got, want, rtol=1e-4, atol=1e-4)  # room for a tiny term against division by 0


def expect_no_leak(answer: Answer, scaled: Scaled) -> None:
    expect_unmoved(
        answer,
        (scaled.X_train, scaled.X_test),
        lambda X_train, X_test: (X_train, X_test * 7 + 100),
        "Changing only the test rows changed how the training rows were scaled.",
        SAW_TEST_ROWS,
        read=lambda result, args: as_sets(result, args)[0],
    )


def expect_scaled_by_training_columns(answer: Answer, scaled: Scaled) -> None:
    """Rule out the faults that would break every other property."""
    expect_no_leak(answer, scaled)
    is_rounded = np.array_equal(scaled.Z_train, scaled.Z_train.round(3))
    expect(not is_rounded, "No value in `Z_train` has more than three decimals.", ROUNDED)
    seen = "The columns of `Z_train` are not those of `X_train`, each shifted and stretched."
    misfit = abs(scaled.Z_train - scaled.alike(scaled.X_train))
    expect(np.all(misfit <= 0.03 * np.ptp(scaled.Z_train, axis=0)), seen, NOT_BY_COLUMN)


def expect_standardised(answer: Answer, scaled: Scaled) -> None:
    Z, ones = scaled.Z_train, np.ones(scaled.Z_train.shape[1])
    is_centred = agree(Z.mean(axis=0), 0 * ones)
    if not (is_centred and any(agree(Z.std(axis=0, ddof=ddof), ones) for ddof in (0, 1))):
        expect_scaled_by_training_columns(answer, scaled)
        seen = "Each column of `Z_train` runs from 0 to 1."
        expect(not agree([Z.min(axis=0) + 1, Z.max(axis=0)], [ones, ones]), seen, MIN_MAX)
        seen = f"The columns of `Z_train` should have a mean of 0, not {Z.mean(axis=0).round(4)}."
        expect(is_centred, seen, WRONG_AXIS if agree(Z.mean(), 0) else NOT_CENTRED)
        seen = (
            f"The columns of `Z_train` should have a deviation of 1, not {Z.std(axis=0).round(4)}."
        )
        fail(seen, WRONG_SPREAD)
    seen = "In `Z_train`, large values have become small and small ones large."
    expect(np.all(np.sum(Z * scaled.X_train, axis=0) > 0), seen, SIGN)


def expect_one_treatment(answer: Answer, scaled: Scaled) -> None:
    X_test, Z_test, alike = scaled.X_test, scaled.Z_test, scaled.alike(scaled.X_test)
    if agree(Z_test, alike):
        return
    expect(not agree(Z_test, X_test), "`Z_test` is just `X_test`.", TEST_UNSCALED)
    expect_scaled_by_training_columns(answer, scaled)
    crowded = run_scaling(answer, scaled.X_train, np.r_[X_test, X_test * 7 + 100])
    seen = "Adding more test rows changed how the first ones were scaled."
    expect(agree(crowded.Z_test[: len(X_test)], Z_test), seen, REFITTED)
    seen = "The test rows were not shifted and stretched by the same amounts as the training rows."
    fail(
        seen, TWO_DEVIATIONS if is_close(Z_test, alike, rtol=0.1, atol=0.1) else TREATED_DIFFERENTLY
    )


def sets(rng: np.random.Generator) -> Args:
    X = rng.normal([70, 3, 1100], [25, 0.4, 300], (16, 3))
    return X[:12].round(2), (X[12:] * 1.5).round(2)


@pytest.fixture(scope="module")
def scaled(answer: Answer, seed: int) -> Scaled:
    return run_scaling(answer, *sets(np.random.default_rng(seed)))


test_returns_two_sets_that_depend_on_the_rows = depends_on_its_inputs(sets, as_sets, tries=1)


@pytest.mark.gate
def test_the_scaling_suits_the_data(answer: Answer, scaled: Scaled) -> None:
    other = run_scaling(answer, scaled.X_train * 3 + 7, scaled.X_test * 3 + 7)
    seen = "Quite different rows were shifted and stretched by the same amounts, or not at all."
    expect(not agree(other.Z_train, scaled.alike(other.X_train)), seen, IGNORES_INPUTS)


@pytest.mark.points(3)
def test_the_test_rows_have_no_say_in_the_scaling(answer: Answer, scaled: Scaled) -> None:
    # A few rows first, which make a call that is short enough to read.
    X_train, X_test = np.array([[1.0, 10], [2, 30], [6, 20]]), np.array([[4.0, 50], [3, 15]])
    expect_no_leak(answer, run_scaling(answer.shared, X_train, X_test))
    expect_no_leak(answer, scaled)


@pytest.mark.points(2)
def test_training_columns_have_mean_0_and_deviation_1(answer: Answer, scaled: Scaled) -> None:
    expect_standardised(answer, scaled)


@pytest.mark.points(3)
def test_both_sets_get_the_same_treatment(answer: Answer, scaled: Scaled) -> None:
    expect_one_treatment(answer, scaled)


@pytest.mark.points(1)
def test_integers_are_scaled_like_other_numbers(answer: Answer, scaled: Scaled) -> None:
    whole = np.round(scaled.X_train * 10), np.round(scaled.X_test * 10)
    seen = "The same values gave one result as floats and another as integers."
    try:
        expect_unmoved(
            answer, whole, lambda *both: tuple(X.astype(int) for X in both), seen, atol=1e-4
        )
    except CheckFailed as failure:  # or the code raised, as `/=` does on integers
        expect_inputs_unchanged(answer, *whole)
        failure.mistake = TRUNCATED
        raise


test_leaves_its_inputs_unchanged = leaves_inputs_unchanged(sets)
