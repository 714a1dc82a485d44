"""Hidden checks for `random_search`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer
from overfit_utils.checks.boosting.random_search import (
    Search,
    Space,
    expect_best_returned,
    expect_budget_kept,
    expect_whole_space_sampled,
    run,
)

N_TRIALS = 277


@pytest.fixture(scope="module")
def space(seed: int) -> Space:
    """Other names than the notebook's, and lists of unequal lengths, out of order."""
    rng = np.random.default_rng(seed)
    return {
        "max_bin": (rng.permutation(60)[:11] + 2).tolist(),
        "learning_rate": rng.uniform(0.01, 0.3, 9).tolist(),
        "max_depth": (rng.permutation(12)[:7] + 1).tolist(),
    }


@pytest.fixture(scope="module")
def search(answer: Answer, space: Space, seed: int) -> Search:
    student_seed = int(np.random.default_rng([seed, 1]).integers(2**31 - 10**6))
    return run(answer, space, N_TRIALS, student_seed, scale=1e12)


@pytest.mark.points(3)
def test_samples_lists_of_any_length(search: Search, space: Space) -> None:
    expect_whole_space_sampled(search, space)


@pytest.mark.points(3)
def test_returns_the_best_trial_when_errors_are_large(search: Search) -> None:
    expect_best_returned(search)


@pytest.mark.points(2)
def test_works_with_a_budget_of_one(answer: Answer, space: Space, rng: np.random.Generator) -> None:
    single = run(answer, space, 1, int(rng.integers(2**31 - 10**6)))
    expect_budget_kept(single, 1)
    expect_best_returned(single)
