"""Hidden checks for `errors_without`."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor

from autograder.references import Error, expect_reference, mae
from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    Mistake,
    draw_seed,
    fits_in,
    or_named,
    recording,
    remembered,
    same,
)
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checking.mistakes import OTHER_MEASURE, REORDERED
from overfit_utils.checks._mistakes import PARTS_SWAPPED
from overfit_utils.checks.leakage._mistakes import (
    LAST_STEP,
    NOT_EVERY_FOLD,
    NOT_THE_MEAN,
    OTHER_FOLDS,
    POOLED,
    SCORED_ON_FITTED_ROWS,
)
from overfit_utils.checks.leakage._rounds import ONE_SPLIT
from overfit_utils.checks.leakage.errors_without import by_column

KEPT_ALONE = Mistake(
    "column-kept-not-dropped",
    "Those are the errors with each column alone. A leak that needs two columns would not show.",
    "Leaving one column out, against keeping one column in.",
    "concept",
)
NOTHING_DROPPED = Mistake(
    "column-never-dropped",
    "Every entry is the error with all the columns. Which table reaches the model? If you use "
    "`drop`, it returns a new table, and leaves the old one as it was.",
    "pandas methods return a new table.",
    "concept",
)
NOT_REFITTED = Mistake(
    "column-blanked-not-refitted",
    "That damages a model which was fitted with the column. We want to know how well a model can "
    "do without it, and for that it must be fitted again.",
    "What a fitted model uses, against what the task needs.",
    "concept",
)
RISE_FOR_ERROR = Mistake(
    "rise-for-error-without",
    "That is the change from the error with all the columns. Return the error itself.",
    "Reading what a function is asked to return.",
    "slip",
)
OWN_MODEL = Mistake(
    "audit-of-another-model",
    "Those are the errors of some other model. Use the `model` that is handed in.",
    "Evaluating the estimator that is handed in.",
    "slip",
)
CARRIED_OVER = Mistake(
    "fold-errors-carried-over",
    "Each column's mean also holds the folds of the columns before it. Start a new list of errors "
    "for each column.",
    "What belongs inside the outer loop, and what before it.",
    "slip",
)
OTHER_COLUMNS = Mistake(
    "other-columns-dropped",
    "Each column should be left out once, by itself, with all the others kept. Print the columns "
    "that reach the model in each turn.",
    "Dropping one column at a time, from the whole table.",
    "slip",
)


@remembered
def predicted(model: Any, X: Array, y: Array, train: Any, val: Any) -> Array:
    """Most lookalikes fit the very models that the reference does."""
    return clone(model).fit(X[train], y[train]).predict(X[val])


@remembered
def reference(
    model: Any,
    X: pd.DataFrame,
    y: pd.Series,
    cv: Any,
    error: Error = mae,
    kept: Callable[[Array, int], Array] = np.not_equal,
    folds: Callable[[list[Any]], list[Any]] = list,
    combine: Callable[[list[float]], Any] = np.mean,
) -> Array:
    labels, errors = y.to_numpy(), []
    for column in range(X.shape[1]):
        part = X.to_numpy()[:, kept(np.arange(X.shape[1]), column)]
        each = [
            error(labels[val], predicted(model, part, labels, train, val))
            for train, val in folds(list(cv.split(X)))
        ]
        errors.append(combine(each))
    return np.array(errors)


@remembered
def blanked(model: Any, X: pd.DataFrame, y: pd.Series, cv: Any) -> Array:
    each = []
    for train, val in cv.split(X):
        fitted = clone(model).fit(X.iloc[train], y.iloc[train])
        each.append([mae(y.iloc[val], fitted.predict(X.iloc[val].assign(**{c: 0}))) for c in X])
    return np.mean(each, axis=0)


@remembered
def pooled(model: Any, X: pd.DataFrame, y: pd.Series, cv: Any) -> list[float]:
    return [mae(y, cross_val_predict(model, X.drop(columns=c), y, cv=cv)) for c in X]


with_all = partial(reference, kept=lambda columns, column: columns >= 0)
EVERY_ROW = slice(None)
LOOKALIKES: dict[Mistake, Any] = {
    KEPT_ALONE: partial(reference, kept=np.equal),
    NOTHING_DROPPED: with_all,
    NOT_REFITTED: blanked,
    SCORED_ON_FITTED_ROWS: [
        partial(reference, folds=lambda folds: [(EVERY_ROW, EVERY_ROW)]),
        partial(reference, folds=lambda folds: [(train, train) for train, _ in folds]),
        partial(reference, folds=lambda folds: [(EVERY_ROW, val) for _, val in folds]),
    ],
    RISE_FOR_ERROR: [
        lambda *args: reference(*args) - with_all(*args),
        lambda *args: with_all(*args) - reference(*args),
    ],
    OTHER_FOLDS: [
        lambda model, X, y, cv: reference(model, X, y, KFold(5)),
        lambda model, X, y, cv: reference(model, X, y, KFold(cv.n_splits)),
        lambda model, X, y, cv: reference(model, X, y, KFold(5, shuffle=True, random_state=0)),
    ],
    PARTS_SWAPPED: partial(reference, folds=lambda folds: [pair[::-1] for pair in folds]),
    OWN_MODEL: [lambda _, *rest, m=m: reference(m, *rest) for m in (LinearRegression(), Ridge())],
    OTHER_MEASURE: partial(reference, error=lambda y, p: float(np.median(abs(y - p)))),
    CARRIED_OVER: lambda *args: pd.Series(reference(*args)).expanding().mean().to_numpy(),
    NOT_EVERY_FOLD: [partial(reference, combine=itemgetter(at)) for at in (0, -1)],
    POOLED: pooled,
    NOT_THE_MEAN: [partial(reference, combine=f) for f in (sum, np.median, min, max)],
}


def by_its_fits(answer: Answer, args: Args) -> Mistake | None:
    """Which step goes wrong, to judge by what the model is given."""
    model, X, y, cv = args
    if same(np.sort(by_column(answer(*args), args)), np.sort(reference(*args))):
        return REORDERED
    X = X + np.arange(X.size).reshape(X.shape) / 1e5  # so that a value tells its row and column
    place = {value: at for at, value in np.ndenumerate(X.to_numpy())}
    rounds, kept = set(), set()
    for fit in fits_in(answer.observe(recording(clone(model)), X, y, cv)):
        for asked in fit.asked:
            if not all(value in place for value in [*fit.X.flat, *asked.flat]):
                return NOT_REFITTED if fit.X.shape[1] == X.shape[1] else None
            train, val = (frozenset(place[v][0] for v in part.flat) for part in (fit.X, asked))
            if train & val:
                return SCORED_ON_FITTED_ROWS
            rounds.add((train, val))
            kept.add(frozenset(place[value][1] for value in fit.X.flat))
    columns = frozenset(range(X.shape[1]))
    if not rounds:
        return None
    if kept == {columns}:
        return NOT_REFITTED
    if max(map(len, kept)) == 1:
        return KEPT_ALONE
    if kept != {columns - {column} for column in columns}:
        return None if columns in kept else OTHER_COLUMNS
    given = {(frozenset(train), frozenset(val)) for train, val in cv.split(X)}
    if rounds == given:
        return LAST_STEP
    return NOT_EVERY_FOLD if rounds < given else ONE_SPLIT if len(rounds) == 1 else OTHER_FOLDS


@pytest.mark.points(6)
def test_is_the_cross_validated_mae_without_each_column(
    answer: Answer, rng: np.random.Generator
) -> None:
    problems = []
    for model, n_rows, names in [(Ridge(30), 11, "cab"), (KNeighborsRegressor(2), 24, "wzxy")]:
        X = pd.DataFrame(rng.normal(0, 5, (n_rows, len(names))).round(2), columns=list(names))
        y = (X @ rng.uniform(1, 3, len(names)) + rng.normal(0, 3, n_rows)).round(1)
        problems.append((model, X, y, KFold(3, shuffle=True, random_state=draw_seed(rng))))
    with or_named(lambda: by_its_fits(answer, problems[1])):
        expect_reference(answer, reference, problems, LOOKALIKES, read=by_column, rtol=1e-4)
