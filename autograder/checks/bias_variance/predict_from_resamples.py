"""Hidden checks for `predict_from_resamples`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer
from overfit_utils.checks.bias_variance._probes import RecordingSampler
from overfit_utils.checks.bias_variance._refits import Refits, expect_the_seed_to_decide, refit


def refit_a_curve(answer: Answer, problem: int, seed: int) -> Refits:
    rng = np.random.default_rng(problem)
    sampler = RecordingSampler(int(rng.integers(14, 20)), rng.uniform(0, 6))
    X_grid = rng.uniform(-2, 2, (7, 1))
    return refit(answer, sampler, int(rng.integers(4, 7)), X_grid, int(rng.integers(9, 13)), seed)


@pytest.fixture(scope="module")
def refits(answer: Answer, seed: int) -> Refits:
    """A call with seed 0, which is false in an `if` and wipes out a product."""
    return refit_a_curve(answer, seed, 0)


@pytest.mark.gate
def test_works_with_another_model_and_grid(refits: Refits) -> None:
    refits.expect_a_fit_in_each_row()


@pytest.mark.points(4)
def test_the_samples_differ_whatever_the_seed(refits: Refits) -> None:
    refits.expect_a_fresh_sample_for_each_row()


@pytest.mark.points(2)
def test_any_seed_can_be_repeated(
    answer: Answer, refits: Refits, seed: int, rng: np.random.Generator
) -> None:
    again = refit_a_curve(answer, seed, 0)
    other = refit_a_curve(answer, seed, int(rng.integers(1, 10**6)))
    expect_the_seed_to_decide(refits.table, again.table, other.table)
