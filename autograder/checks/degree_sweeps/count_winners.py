"""Hidden checks for `count_winners`. The public ones name the mistakes; these vary the data."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, as_vector, expect
from overfit_utils.checks.degree_sweeps._diagnosis import agrees, show

from ..curves import draw_curve


@dataclass(frozen=True)
class Problem:
    X: Array
    y: Array
    degrees: list[int]
    seeds: list[int]
    counts: list[int]


def _validation_errors(X: Array, y: Array, degrees: list[int], seed: int) -> Array:
    """On the split that `train_test_split` makes, without the cost of its input checks."""
    order = np.random.RandomState(seed).permutation(len(y))
    val, train = np.split(order, [int(np.ceil(0.3 * len(y)))])
    fits = (np.polyfit(X[train, 0], y[train], degree) for degree in degrees)
    return np.array([np.mean((np.polyval(fit, X[val, 0]) - y[val]) ** 2) for fit in fits])


def _draw_problem(
    rng: np.random.Generator, degrees: list[int], n_seeds: int, *, close_race: bool
) -> Problem:
    """Either a race that three or more degrees win at times, or one that the cubic always wins."""
    while True:
        if close_race:
            X, y = draw_curve(rng).sample(rng, int(rng.integers(27, 38)))
        else:
            X = np.linspace(-1, 1.2, 14).reshape(-1, 1)
            y = rng.uniform(5, 9) * X[:, 0] ** 3 + rng.normal(4, 0.2, len(X))
        seeds = rng.integers(2**31 - 10**6, size=n_seeds).tolist()
        errors = np.array([_validation_errors(X, y, degrees, seed) for seed in seeds])
        counts = np.bincount(errors.argmin(axis=1), minlength=len(degrees))
        best, runner_up = np.sort(errors).T[:2]
        suits = np.count_nonzero(counts) >= 3 if close_race else counts[degrees.index(3)] == n_seeds
        if suits and np.all(runner_up > 1.001 * best):
            return Problem(X, y, degrees, seeds, counts.tolist())


@lru_cache(maxsize=32)
def _problems(seed: int) -> list[Problem]:
    rng = np.random.default_rng(seed)
    return [
        _draw_problem(rng, [8, 3, 1], 2, close_race=False),
        _draw_problem(rng, [3, 1, 8], 1, close_race=False),
        _draw_problem(rng, [4, 7, 3, 5, 1], 9, close_race=True),
    ]


def _expect_counts(answer: Answer, problem: Problem) -> None:
    got = as_vector(answer(problem.X, problem.y, problem.degrees, problem.seeds), "The result")
    seen = f"For degrees {problem.degrees} the counts were {show(got[:9])}, not {problem.counts}."
    expect(agrees(got, problem.counts), seen)


@pytest.mark.points(2)
def test_a_clear_favourite_wins_every_split(answer: Answer, seed: int) -> None:
    for problem in _problems(seed)[:2]:
        _expect_counts(answer, problem)


@pytest.mark.points(4)
def test_counts_each_win_in_a_close_race(answer: Answer, seed: int) -> None:
    _expect_counts(answer, _problems(seed)[2])
