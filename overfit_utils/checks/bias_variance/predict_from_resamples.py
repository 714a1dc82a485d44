"""Public checks and hints for `predict_from_resamples`."""

import pytest

from overfit_utils.checking import Answer, expect_seed_decides
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checks.bias_variance._refits import Refits, Sampler
from overfit_utils.datasets.curves import grid
from overfit_utils.models.polynomial import PolynomialRegressor

HINTS = [
    "Each turn of your loop does three things: draw a sample, fit to it, predict at `X_grid`.",
    "`draw_sample(7)` is always the same sample. Each turn needs a number of its own, and all of "
    "those numbers should follow from `seed`.",
    "You can work the numbers out from `seed` and the loop counter, or draw them from a generator "
    "that you make from `seed` once, before the loop.",
]


def lines(n_fits: int = 8) -> Args:
    return PolynomialRegressor(1), Sampler(9, 0.0), grid(-2, 2, 5), n_fits, 3


@pytest.mark.gate
def test_draws_samples_and_returns_numbers(answer: Answer) -> None:
    Refits(answer, lines())


@pytest.mark.points(3)
def test_each_row_holds_the_predictions_of_one_fit(answer: Answer) -> None:
    Refits(answer.shared, lines()).expect_a_fit_in_each_row()


@pytest.mark.points(2)
def test_each_fit_has_a_sample_of_its_own(answer: Answer) -> None:
    # Of 300 seeds drawn below 1,000, about 41 repeat. Below 10,000, about 4 do. The limit is 21.
    for n_fits in (8, 300):
        Refits(answer.shared, lines(n_fits)).expect_fresh_samples()


@pytest.mark.points(1)
def test_the_seed_decides_the_samples(answer: Answer) -> None:
    expect_seed_decides(answer, lines())
