"""Public checks and hints for `predict_from_resamples`."""

import pytest

from overfit_utils.checking import Answer
from overfit_utils.checks.bias_variance._probes import RecordingSampler
from overfit_utils.checks.bias_variance._refits import Refits, expect_the_seed_to_decide, refit
from overfit_utils.datasets.curves import grid

HINTS = [
    "Each turn of your loop does three things: draw a sample, fit to it, predict at `X_grid`.",
    "`draw_sample(7)` is always the same sample. Each turn needs a number of its own, and all of "
    "those numbers should follow from `seed`.",
    "You can work the numbers out from `seed` and the loop counter, or draw them from a generator "
    "that you make from `seed` once, before the loop.",
]


def refit_a_line(answer: Answer, seed: int, n_fits: int = 8) -> Refits:
    return refit(answer, RecordingSampler(9, 0.0), 1, grid(-2, 2, 5), n_fits, seed)


@pytest.fixture(scope="module")
def refits(answer: Answer) -> Refits:
    return refit_a_line(answer, 3)


@pytest.mark.gate
def test_each_row_holds_the_predictions_of_one_fit(refits: Refits) -> None:
    refits.expect_a_fit_in_each_row()


@pytest.mark.points(2)
def test_each_fit_has_a_sample_of_its_own(answer: Answer, refits: Refits) -> None:
    refits.expect_a_fresh_sample_for_each_row()
    # Only a long run exhausts a small range of seeds.
    refit_a_line(answer, 3, n_fits=200).expect_a_fresh_sample_for_each_row()


@pytest.mark.points(1)
def test_the_seed_decides_the_samples(answer: Answer, refits: Refits) -> None:
    again, other = refit_a_line(answer, 3), refit_a_line(answer, 40)
    expect_the_seed_to_decide(refits.table, again.table, other.table)
