"""Public checks and hints for `rare_age_weights`."""

import numpy as np
import pytest
from numpy.typing import ArrayLike

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    Mistake,
    as_vector,
    expect,
    expect_close,
    expect_inputs_unchanged,
    is_close,
)
from overfit_utils.checking.mistakes import IGNORES_INPUTS

HINTS = [
    "First find each row's band. Then find how many rows share that band.",
    "If a band of 200 rows is to weigh as much as a band of 10, how must one row's weight depend "
    "on its band's size?",
    "`//` gives the band, and `np.bincount` or `np.unique` counts. Fix the overall scale last.",
]

FAVOURS_COMMON = Mistake(
    "weights-favour-common-ages",
    "Rows in crowded bands got the larger weights, which makes the imbalance worse. Should a "
    "weight grow or shrink with the size of its band?",
    "Balancing weights are inversely proportional to frequency.",
)
WRONG_SCALE = Mistake(
    "weights-not-mean-one",
    "`lambda_l2` is weighed against the total weight in a leaf, so the weights' scale "
    "quietly changes the penalty. Rescale them as a last step.",
    "The scale of sample weights changes the strength of regularisation.",
)
WRONG_EDGE = Mistake(
    "band-edge-on-wrong-side",
    "An age on a boundary starts the next band: with a width of 10, 20 goes with 25, not with 15.",
    "Half-open intervals, and which end each binning function includes.",
)
FROM_YOUNGEST = Mistake(
    "bands-start-at-youngest",
    "Your bands begin at the youngest row, so they move from one sample to the next. They should "
    "begin at 0.",
    "Bins with fixed edges against bins taken from the data.",
)
ROUNDED = Mistake(
    "bands-rounded-to-nearest",
    "Rounding to the nearest band puts 41 and 47.5 apart, though both are in their forties. "
    "Which way should you round?",
    "A value's bin comes from rounding down, not to the nearest.",
)
ORDER_LOST = Mistake(
    "weights-out-of-order",
    "LightGBM pairs weights with rows by position, so these would land on the wrong people.",
    "Per-row results must stay in the order of the rows.",
)


def weights_for(answer: Answer, ages: ArrayLike, band_width: float) -> Array:
    """The answer's weights, which must be positive."""
    ages = np.asarray(ages)
    weights = as_vector(answer(ages, band_width), "The result", len(ages))
    expect(np.all(weights > 0), "Every weight should be above 0.")
    return weights


def relative(weights: ArrayLike) -> Array:
    """Weights without their overall scale, which has a check of its own."""
    weights = np.asarray(weights)
    return weights / weights.mean()


AGES = [41.0, 70.5, 0.5, 45.0, 78.0, 47.5]


@pytest.mark.gate
def test_gives_each_row_a_weight_that_depends_on_the_ages(answer: Answer) -> None:
    first, second = (weights_for(answer, ages, 10) for ages in (AGES, [5.0] * 5 + [55.0]))
    expect(not is_close(first, second), "Other ages gave the same weights.", IGNORES_INPUTS)


@pytest.mark.points(2)
def test_every_band_has_the_same_total_weight(answer: Answer) -> None:
    got = weights_for(answer, AGES, 10)
    seen = (
        f"Of the ages {AGES}, three share a band, two share another and one is alone. "
        f"Their weights were {got.round(3).tolist()}."
    )
    lookalikes = {
        FAVOURS_COMMON: relative([3, 2, 1, 3, 2, 3]),
        ORDER_LOST: relative([6, 2, 2, 2, 3, 3]),
        ROUNDED: relative([1, 2, 2, 1, 2, 2]),
    }
    expect_close(relative(got), relative([2, 3, 6, 2, 3, 2]), seen, lookalikes)


@pytest.mark.points(1)
def test_the_weights_average_one(answer: Answer) -> None:
    mean = weights_for(answer, AGES, 10).mean()
    expect(is_close(mean, 1), f"The mean weight was {mean:.4g}.", WRONG_SCALE)


@pytest.mark.points(1)
def test_bands_start_at_multiples_of_the_width(answer: Answer) -> None:
    ages = [7.0, 12.0, 15.0, 20.0, 22.0, 24.0, 25.0]
    got = weights_for(answer, ages, 10)
    seen = (
        f"The ages {ages} fall in bands of 1, 2 and 4 rows. "
        f"Their weights were {got.round(3).tolist()}."
    )
    lookalikes = {
        WRONG_EDGE: relative([3, 1, 1, 1, 1, 1, 1]),
        FROM_YOUNGEST: relative([4, 4, 4, 3, 3, 3, 3]),
    }
    expect_close(relative(got), relative([4, 2, 2, 1, 1, 1, 1]), seen, lookalikes)


@pytest.mark.points(1)
def test_leaves_the_ages_unchanged(answer: Answer) -> None:
    expect_inputs_unchanged(answer, np.array(AGES), 10)
