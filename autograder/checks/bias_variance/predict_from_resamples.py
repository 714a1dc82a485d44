"""Hidden checks for `predict_from_resamples`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, expect_moved, expect_seed_decides
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checking.mistakes import SEED_IGNORED
from overfit_utils.checks.bias_variance._refits import SEEDS_REPEAT, Refits, Sampler
from overfit_utils.models.polynomial import PolynomialRegressor


@pytest.fixture(scope="module")
def problem(seed: int) -> Args:
    """Every argument but the seed. The penalty is lost if the model is rebuilt from its degree."""
    rng = np.random.default_rng(seed)
    model = PolynomialRegressor(int(rng.integers(4, 7)), alpha=0.1)
    sampler = Sampler(int(rng.integers(14, 20)), rng.uniform(0, 6))
    return model, sampler, rng.uniform(-2, 2, (7, 1)).round(2), int(rng.integers(9, 13))


@pytest.mark.gate
def test_draws_other_samples(answer: Answer, problem: Args) -> None:
    Refits(answer.shared, (*problem, 7))


@pytest.mark.points(5)
def test_works_with_another_model_and_grid(answer: Answer, problem: Args) -> None:
    Refits(answer.shared, (*problem, 7)).expect_a_fit_in_each_row()


@pytest.mark.points(2)
def test_the_samples_differ_whatever_the_seed(answer: Answer, problem: Args) -> None:
    Refits(answer.shared, (*problem, 7)).expect_fresh_samples()
    # A seed of 0 wipes out a product, and is false in an `if`.
    Refits(answer.shared, (*problem, 0)).expect_fresh_samples(if_all_one=SEEDS_REPEAT)


@pytest.mark.points(1)
def test_a_seed_of_0_is_like_any_other(answer: Answer, problem: Args) -> None:
    expect_seed_decides(answer, (*problem, 0))
    seen = "Seeds 0 and 1 gave the same result."
    expect_moved(answer, (*problem, 0), lambda *_: (*problem, 1), seen, SEED_IGNORED)
