"""Public checks and hints for `engineer_features`."""

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    Feedback,
    Mistake,
    expect,
    expect_inputs_unchanged,
    is_close,
)
from overfit_utils.checking.mistakes import IGNORES_INPUTS
from overfit_utils.checks.bias_variance._towns import TIERS, Readings, features_of
from overfit_utils.datasets.demand import Town

HINTS = [
    "Deal with one shape at a time. Add a column, run `try_features(engineer_features)`, and see "
    "what pattern is left in the residuals.",
    "A parabola with its lowest point anywhere is a weighted sum of 1, t and t². In the same way, "
    "a wave with its peak anywhere is a weighted sum of two fixed waves of the same period.",
    "Multiplying a column by `workday` switches it off on days off, which lets the model give it "
    "a different weight on each kind of day.",
]

OTHER_ROWS = Mistake(
    "features-depend-on-other-rows",
    "Training rows and new rows go through your function separately, so a column would mean one "
    "thing in training and another in use. Look for a mean, a maximum or a fitted transformer.",
    "A feature must be computed in the same way for training rows and for new ones.",
)


@pytest.fixture(scope="module")
def readings(seed: int) -> Readings:
    towns = [Town(peak_hour=2 + 4 * k, comfort=11 + 1.5 * k) for k in range(6)]
    return Readings(towns, np.random.default_rng(seed))


@pytest.fixture(scope="module")
def features(answer: Answer, readings: Readings) -> Array:
    return features_of(answer, readings.X)


@pytest.mark.gate
def test_returns_up_to_25_columns_for_each_row(features: Array) -> None:
    expect(np.any(features != features[0]), "Every row has the same features.", IGNORES_INPUTS)


@pytest.mark.gate
def test_the_features_of_a_row_depend_on_that_row_alone(
    answer: Answer, readings: Readings, features: Array
) -> None:
    rows = np.arange(0, len(features), 15)
    alone = features_of(answer, readings.X[rows])
    seen = f"The features of {len(rows)} rows changed when the other rows were taken away."
    expect(is_close(alone, features[rows]), seen, OTHER_ROWS)


@pytest.mark.points(1)
def test_reaches_the_final_target_and_leaves_its_input_unchanged(
    answer: Answer, readings: Readings, features: Array, feedback: Feedback
) -> None:
    readings.expect_within(TIERS[-1], features, feedback)
    expect_inputs_unchanged(answer, readings.X)
