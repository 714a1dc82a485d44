"""Hidden checks for `tune_then_test`."""

from collections import defaultdict
from functools import lru_cache
from typing import Any

import numpy as np
import pytest

from overfit_utils.checking import Answer, CheckFailed, Mistake, expect_agrees
from overfit_utils.checks._mistakes import CHOSEN_BY_TRAINING_ERROR
from overfit_utils.checks.cross_validation._degree_trials import PENALISED
from overfit_utils.checks.cross_validation._folds import draw_splitter
from overfit_utils.checks.cross_validation.tune_then_test import (
    Problem,
    as_report,
    choice,
    expect_a_sound_search,
    expect_the_winners_test_error,
    problem,
)

from ..curves import draw_curve
from ._searches import OTHER_CRITERIA, Criterion, is_clear, mean_mse, misses_of, most_telling

OTHER_DEGREE = Mistake(
    "alpha-tuned-at-last-degree",
    "That is the best alpha for another degree than the one that won. Which degree does your "
    "second search use? After a loop, its variable holds the last one tried.",
    "A loop variable keeps its last value, so a second search must name the winner.",
    "slip",
)
ALPHA_ZERO = Mistake(
    "alpha-zero-competes",
    "Alpha must come from `alphas`, even if no penalty did better. Does the second search start "
    "afresh, or does it have to beat the best error of the first?",
    "Each search needs its own best-so-far.",
    "slip",
)
Picks = list[tuple[Mistake | None, list[float]]]


def picks_on(given: Problem) -> Picks | None:
    """The right choice, then that of each mistake. None if the right one is a near tie."""
    X, y, _, _, degrees, alphas, cv = given
    folds, every = list(cv.split(X)), np.arange(len(y))
    labels = np.array([y[val] for _, val in folds])
    misses = lru_cache(None)(lambda degree, alpha: misses_of(degree, alpha, X, y, folds))

    def scores(settings: list[Any], by: Criterion | None = mean_mse) -> Any:
        if by is None:
            return [np.sum(misses_of(d, a, X, y, [(every, every)]) ** 2) for d, a in settings]
        return by(np.array([misses(*one) for one in settings]), labels)

    def reference(
        first: Any = mean_mse, second: Any = mean_mse, penalty: float = 0, at: int | None = None
    ) -> list[float]:
        degree = degrees[np.argmin(scores([(d, penalty) for d in degrees], first))]
        return [degree, alphas[np.argmin(scores([(at or degree, a) for a in alphas], second))]]

    degree, alpha = right = reference()
    by_degree, by_alpha = scores([(d, 0) for d in degrees]), scores([(degree, a) for a in alphas])
    if not (is_clear(by_degree) and is_clear(by_alpha)):
        return None
    grid = [(d, a) for d in degrees for a in alphas]
    picks: Picks = [(None, right), (ALPHA_ZERO, [degree, alpha * (min(by_alpha) < min(by_degree))])]
    for mistake, by in [(CHOSEN_BY_TRAINING_ERROR, None), *OTHER_CRITERIA]:
        picks += [
            (mistake, reference(*pair)) for pair in [(by, by), (by, mean_mse), (mean_mse, by)]
        ]
    picks += [(OTHER_DEGREE, reference(at=at)) for at in (degrees[-1], degrees[0], 1)]
    picks += [(PENALISED, reference(penalty=penalty)) for penalty in (alphas[0], 1)]
    return [*picks, (PENALISED, list(grid[np.argmin(scores(grid))]))]


@lru_cache(maxsize=32)
def cases(seed: int) -> list[tuple[Problem, Picks]]:
    rng, pool = np.random.default_rng(seed), list[tuple[Problem, Picks]]()
    while len(pool) < 50:
        curve = draw_curve(rng, noise=0.5)
        degrees = rng.permutation([2, 4, 5, 7]).tolist()
        alphas = rng.permutation(np.array([1e-3, 0.03, 0.3, 3]) * rng.uniform(0.7, 1.4)).tolist()
        rows = *curve.sample(rng, 24), *curve.sample(rng, 15)
        given = Problem(*rows, degrees, alphas, draw_splitter(rng, 3))
        if picks := picks_on(given):
            pool.append((given, picks))
    return [pool[at] for at in most_telling([[pick for _, pick in p] for _, p in pool], 5)]


@pytest.mark.points(10)
def test_picks_the_lowest_mean_errors_and_reports_that_models_test_error(
    answer: Answer, seed: int, rng: np.random.Generator
) -> None:
    lookalikes: dict[Any, list[Any]] = defaultdict(list)
    picks = {id(given.y_train): found for given, found in cases(seed)}
    for at, (mistake, _) in list(enumerate(cases(seed)[0][1]))[1:]:
        lookalikes[mistake].append(lambda X, y, *_, at=at: picks[id(y)][at][1])
    examples = [(tuple(given), found[0][1]) for given, found in cases(seed)]
    try:
        expect_agrees(answer.shared, examples, lookalikes, read=choice)
        given, _ = cases(seed)[0]
        expect_the_winners_test_error(given, as_report(answer.shared(*given)))
    except CheckFailed:
        # Wrong rows can pick the same winners as a wrong criterion, so rule them out first.
        expect_a_sound_search(answer, problem(rng))
        raise
