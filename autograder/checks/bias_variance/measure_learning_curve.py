"""Hidden checks for `measure_learning_curve`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer
from overfit_utils.checks.bias_variance._subsets import WatchedCurve, draw_problem


@pytest.fixture(scope="module")
def curve(answer: Answer, seed: int) -> WatchedCurve:
    """Several features, awkward sizes up to every last row, and a seed of 0."""
    rng = np.random.default_rng(seed)
    n_train = int(rng.integers(71, 98))
    sizes = [int(rng.integers(9, 14)), int(rng.integers(17, 33)), n_train - 7, n_train]
    return WatchedCurve(answer, draw_problem(rng, n_train, 3, sizes), 0)


@pytest.mark.gate
def test_works_with_other_data_and_sizes(curve: WatchedCurve) -> None:
    curve.expect_a_fit_for_each_size()


@pytest.mark.points(3)
def test_sorted_rows_give_fair_subsets(curve: WatchedCurve) -> None:
    curve.expect_random_subsets()


@pytest.mark.points(3)
def test_both_curves_hold_the_errors_of_the_fits(curve: WatchedCurve) -> None:
    curve.expect_the_errors_of_those_fits()


@pytest.mark.points(1)
def test_any_seed_can_be_repeated(
    answer: Answer, curve: WatchedCurve, rng: np.random.Generator
) -> None:
    again = WatchedCurve(answer, curve.problem, 0)
    other = WatchedCurve(answer, curve.problem, int(rng.integers(1, 10**6)))
    curve.expect_the_seed_to_decide(again, other)
