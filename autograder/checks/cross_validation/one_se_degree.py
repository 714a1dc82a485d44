"""Hidden checks for `one_se_degree`."""

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, AnswerError, Mistake, as_integer, expect

OWN_ERROR = Mistake(
    "each-degrees-own-standard-error",
    "That degree gets in only because its own folds disagree so much, and being erratic is no "
    "merit. There is one limit for all. Whose standard error sets it?",
    "In the one-standard-error rule, only the best candidate's standard error is used.",
)
LIMIT_EXCLUDED = Mistake(
    "limit-excluded",
    "A mean that equals the limit is within it. Otherwise even the best degree is turned away "
    "when its folds all agree. Look at your comparison.",
    "Boundary cases: `<` against `<=`.",
)

# How many standard errors each degree's mean lies above the best, from the lowest degree up.
# The limit falls between 0.82 and 1.08 with either variance, and the curve crosses it twice.
EXCESS = np.array([40, 1.08, 0.82, 1.6, 0.3, 0, 0.15, 9])
ERRATIC, WANTED, BEST = 0, 2, 5


def _draw_table(rng: np.random.Generator, k: int, scale: float) -> tuple[Array, Array]:
    degrees = np.sort(rng.choice(np.arange(1, 20), len(EXCESS), replace=False))
    scatter = rng.exponential(size=(len(EXCESS), k))
    scatter -= scatter.mean(axis=1, keepdims=True)
    scatter *= np.sqrt(k) / scatter.std(axis=1, ddof=1, keepdims=True)  # a standard error of 1
    return degrees, scale * (rng.uniform(200, 300) + EXCESS[:, None] + scatter)


def _pick(answer: Answer, degrees: Array, errors: Array) -> int:
    return as_integer(answer(degrees.tolist(), errors), "The degree")


def _expect_pick(got: int, want: int, k: int, mistake: Mistake | None = None) -> None:
    seen = f"On a table with {k} folds, the rule picks degree {want}. Your function gave {got}."
    expect(got == want, seen, mistake)


@pytest.mark.points(4)
def test_applies_the_rule_with_any_number_of_folds(
    answer: Answer, rng: np.random.Generator
) -> None:
    for k, scale in [(4, 1e-4), (8, 1.0), (10, 0.02), (25, 300.0)]:
        degrees, errors = _draw_table(rng, k, scale)
        _expect_pick(_pick(answer, degrees, errors), degrees[WANTED], k)


@pytest.mark.points(2)
def test_applies_the_rule_to_degrees_in_any_order(answer: Answer, rng: np.random.Generator) -> None:
    degrees, errors = _draw_table(rng, 5, 0.1)
    order = [BEST, *rng.permutation(np.delete(range(len(degrees)), BEST))]
    _expect_pick(_pick(answer, degrees[order], errors[order]), degrees[WANTED], 5)


@pytest.mark.points(2)
def test_only_the_best_degree_sets_the_limit(answer: Answer, rng: np.random.Generator) -> None:
    degrees, errors = _draw_table(rng, 6, 1.0)
    before = _pick(answer, degrees, errors)
    errors[ERRATIC] = errors[ERRATIC].mean() + np.tile([-150, 150], 3)
    got = _pick(answer, degrees, errors)
    own = before == degrees[WANTED] and got == degrees[ERRATIC]
    _expect_pick(got, degrees[WANTED], 6, OWN_ERROR if own else None)


@pytest.mark.points(1)
def test_a_mean_exactly_at_the_limit_is_within_it(answer: Answer, rng: np.random.Generator) -> None:
    level, degrees = int(rng.integers(2, 9)), np.array([7, 2, 4])
    errors = level + np.array([[0, 0, 0, 0], [5, 7, 5, 7], [0, 0, 0, 0]], dtype=float)
    try:
        got = _pick(answer, degrees, errors)
    except AnswerError:
        got = None
    errors[[0, 2], 0] += 1e-3  # now there is room below the limit
    expect(
        got == 4,
        "Degrees 7 and 4 shared the lowest error, the same on every fold, so both are exactly at "
        f"the limit. Your function {'raised an error' if got is None else f'returned {got}'}.",
        LIMIT_EXCLUDED if got != 4 and _pick(answer, degrees, errors) == 4 else None,
    )
