"""Hidden checks for `nested_errors`."""

from collections import defaultdict
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pytest
from sklearn.model_selection import KFold, ParameterGrid

from autograder.references import Error, expect_reference, mse, r2
from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, CheckFailed, remembered
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checking.mistakes import OTHER_MEASURE, R2_FOR_ERROR, RMSE_FOR_MSE
from overfit_utils.checks.cross_validation._folds import draw_splitter
from overfit_utils.checks.cross_validation._mistakes import (
    FOLDS_AVERAGED,
    MISCOUNTED,
    SEARCHED_BY_R2,
)
from overfit_utils.checks.cross_validation.nested_errors import NOT_NESTED, expect_nesting
from overfit_utils.models.polynomial import PolynomialRegressor

from ..curves import draw_curve
from ._searches import (
    OTHER_CRITERIA,
    Criterion,
    is_clear,
    mean_mse,
    mean_unexplained,
    misses_of,
    most_telling,
)

GRIDS = [{"degree": [5, 3], "alpha": [0.003, 1.0]}, {"alpha": [3.0, 0.001, 0.1]}]


@remembered
def searches(
    model: Any, grid: Any, X: Array, y: Array, inner: KFold, outer: KFold
) -> list[tuple[Array, Array]]:
    """For each outer fold, the candidates' misses on the inner folds, and those folds' labels."""
    settings, found = [model.get_params() | one for one in ParameterGrid(grid)], []
    for train, _ in outer.split(X):
        folds = [(train[a], train[b]) for a, b in inner.split(train)]
        misses = [misses_of(one["degree"], one["alpha"], X, y, folds) for one in settings]
        found.append((np.array(misses), np.array([y[val] for _, val in folds])))
    return found


@remembered
def reference(
    *args: Any, error: Error = mse, by: Criterion = mean_mse, shared: Any = None
) -> Array:
    """`shared` makes one winner for all the outer folds, out of their scores."""
    model, grid, X, y, _, outer = args
    scores = np.array([by(*search) for search in searches(*args)])
    winners = [shared(scores)] * len(scores) if shared else scores.argmin(axis=1)
    errors = []
    for winner, (train, val) in zip(winners, outer.split(X), strict=True):
        best = PolynomialRegressor(**model.get_params() | ParameterGrid(grid)[winner])
        errors.append(error(y[val], best.fit(X[train], y[train]).predict(X[val])))
    return np.array(errors)


SHARED_WINNERS = [
    lambda scores: scores.mean(axis=0).argmin(),
    lambda scores: scores.min(axis=0).argmin(),
    lambda scores: scores[-1].argmin(),
    lambda scores: np.bincount(scores.argmin(axis=1)).argmax(),
]
LOOKALIKES: dict[Any, list[Any]] = defaultdict(list)
for mistake, criterion in OTHER_CRITERIA:
    LOOKALIKES[mistake].append(partial(reference, by=criterion))
LOOKALIKES[NOT_NESTED] = [partial(reference, shared=shared) for shared in SHARED_WINNERS]
LOOKALIKES[FOLDS_AVERAGED] = [lambda *args, s=s: s * reference(*args).mean() for s in (1, -1)]
LOOKALIKES[MISCOUNTED] = [lambda *args, at=at: reference(*args)[at] for at in (0, -1)]
LOOKALIKES[R2_FOR_ERROR] = [
    lambda *args, s=s: s * reference(*args, by=mean_unexplained, error=r2) for s in (1, -1)
]


@lru_cache(maxsize=32)
def problems(seed: int) -> list[Args]:
    rng, chosen = np.random.default_rng(seed), []
    criteria = [mean_mse, *(criterion for _, criterion in OTHER_CRITERIA)]
    names = [None, *(mistake for mistake, _ in OTHER_CRITERIA)]
    by_r2, by_mae = names.index(SEARCHED_BY_R2), names.index(OTHER_MEASURE)
    for grid, n_folds in zip(GRIDS, [(3, 4), (4, 3)], strict=True):
        pool, picks = list[Args](), []
        while len(pool) < 6:
            rows = draw_curve(rng, noise=0.6).sample(rng, 24)
            splitters = [draw_splitter(rng, k) for k in n_folds]
            args: Args = PolynomialRegressor(4), grid, *rows, *splitters
            found = searches(*args)
            row = [[by(*search).argmin() for search in found] for by in criteria]
            is_telling = len(set(row[0])) > 1 and row[0] != row[by_r2] != row[by_mae]
            if is_telling and all(is_clear(mean_mse(*search)) for search in found):
                pool.append(args)
                picks.append(row)
        chosen += [pool[at] for at in most_telling(picks, 1)]
    return [*chosen, misleading_to_the_rmse(rng, chosen)]


def misleading_to_the_rmse(rng: np.random.Generator, others: list[Args]) -> Args:
    """The mean RMSE so seldom picks another winner that it needs a problem of its own.

    Together with the `others`, that problem tells it from every other wrong criterion too.
    """
    by_rmse = dict(OTHER_CRITERIA)[RMSE_FOR_MSE]
    earlier = [search for args in others for search in searches(*args)]
    rivals = [by for _, by in OTHER_CRITERIA if by is not by_rmse]
    alike = [by for by in rivals if pick_alike(by, by_rmse, earlier)]
    while True:
        rows = draw_curve(rng, noise=0.6).sample(rng, 24)
        args = PolynomialRegressor(4), GRIDS[1], *rows, draw_splitter(rng, 4), draw_splitter(rng, 2)
        found = searches(*args)
        differs = not any(pick_alike(by, by_rmse, found) for by in [mean_mse, *alike])
        if differs and all(is_clear(mean_mse(*search)) for search in found):
            return args


def pick_alike(one: Criterion, other: Criterion, found: list[tuple[Array, Array]]) -> bool:
    return all(one(*search).argmin() == other(*search).argmin() for search in found)


@pytest.mark.points(7)
def test_is_the_mse_of_each_outer_folds_own_winner(answer: Answer, seed: int) -> None:
    try:
        expect_reference(answer, reference, problems(seed), LOOKALIKES)
    except CheckFailed:
        # Wrong rows can pick the same winners as a wrong criterion, so rule them out first.
        expect_nesting(answer, *problems(seed)[0])
        raise
