"""Hidden checks for `target_encode`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import KFold, LeaveOneOut

from autograder.references import expect_reference
from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, Mistake, draw_seed, or_named, remembered, same
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checks.leakage import target_encode as public
from overfit_utils.checks.leakage._mistakes import OTHER_FOLDS
from overfit_utils.checks.leakage._tables import passes
from overfit_utils.checks.leakage.target_encode import OWN_LABEL, PRIOR_OF_ALL, as_codes

ONE_ROW_LEFT_OUT = Mistake(
    "leave-one-out-codes",
    "Leaving out only the row itself still leaks: within a level, the higher its label, the lower "
    "its code, and a tree can read that. Leave out the row's whole fold of `cv`.",
    "Why leave-one-out target encoding leaks.",
    "concept",
)
SMOOTHING = Mistake(
    "codes-smoothed-otherwise",
    "No code holds its own label, but the formula is not the statement's. Where do `m`, the sum "
    "and the count stand, and is the overall mean the plain mean of the labels?",
    "Smoothing as m imaginary rows at the overall mean.",
    "slip",
)
NEW_LEVEL_CODE = Mistake(
    "new-level-not-given-the-mean",
    "A level with no rows to learn from should get the overall mean. Such a level can turn up "
    "among the test rows, and also within a fold.",
    "`map` leaves NaN for a key that it lacks.",
    "slip",
)
TEST_CODES = Mistake(
    "test-codes-not-from-all-rows",
    "The training codes are right. The test rows have no label to leak, so their codes should be "
    "learnt once, by the same formula, from all the training rows.",
    "`fit_transform` cross-fits, and `transform` does not.",
    "slip",
)
FOLD_ORDER = Mistake(
    "codes-in-fold-order",
    "The codes are right, but in the order of the folds. Might you join them end to end? Write "
    "each into its own row's place.",
    "Out-of-fold values must be put back by position.",
    "slip",
)
TRUNCATED = Mistake(
    "codes-cut-to-whole-numbers",
    "The training codes have lost their fractions. An array made like `y` holds whole numbers if "
    "`y` does, so start from one of floats.",
    "An array's dtype decides what can be stored in it.",
    "slip",
)
FOLD_CODES = Mistake(
    "training-codes-not-from-their-round",
    "The test codes are right, and so is your formula. In each round of `cv`, do the sum, the "
    "count and the mean all come from its training rows, and go to its validation rows?",
    "Cross-fitting, one round at a time.",
    "slip",
)


@remembered
def reference(
    levels: pd.Series,
    y: pd.Series,
    test_levels: pd.Series,
    cv: Any,
    m: float,
    *,
    code: Callable[..., float] = lambda total, n, m, mean: (total + m * mean) / (n + m),
    new: tuple[float | None, float | None] = (None, None),
    overall: Callable[[Array, Array], float] = lambda labels, rows: labels[rows].mean(),
    source: Callable[[Array, Array], Any] = lambda train, val: train,
    place: bool = True,
) -> tuple[pd.Series, pd.Series]:
    names, labels = levels.to_numpy(), y.to_numpy()

    def encode(rows: Any, wanted: Any, unseen: float | None) -> list[float]:
        mean = overall(labels, rows)
        owns = [labels[rows][names[rows] == level] for level in wanted]
        unseen = mean if unseen is None else unseen
        return [code(own.sum(), len(own), m, mean) if len(own) else unseen for own in owns]

    folds = list(cv.split(names))
    codes = np.concatenate([encode(source(t, val), names[val], new[0]) for t, val in folds])
    codes = codes[np.argsort(np.concatenate([val for _, val in folds]))] if place else codes
    return pd.Series(codes), pd.Series(encode(slice(None), test_levels, new[1]))


def with_each(name: str, *values: Any) -> list[Any]:
    return [partial(reference, **{name: value}) for value in values]


def with_folds(cv: Any, **options: Any) -> Any:
    return lambda levels, y, test, _, m: reference(levels, y, test, cv, m, **options)


def mean_of_all(labels: Array, rows: Array) -> float:
    return labels.mean()


LOOKALIKES = {
    OWN_LABEL: with_each("source", lambda train, val: slice(None), lambda train, val: val),
    PRIOR_OF_ALL: [
        partial(reference, overall=mean_of_all),
        lambda levels, y, *rest: reference(levels, y, *rest, new=(y.mean(), None)),
    ],
    SMOOTHING: with_each(
        "code",
        lambda total, n, m, mean: total / n,
        lambda total, n, m, mean: (total / n + m * mean) / (n + m),
        lambda total, n, m, mean: (total + mean) / (n + m),
        lambda total, n, m, mean: (total + m) / (n + m),
        lambda total, n, m, mean: total / (n + m),
        lambda total, n, m, mean: (total + m * mean) / n + m,
        lambda total, n, m, mean: (total + m * mean) / n,
        lambda total, n, m, mean: (total + m * mean) / (n + 1),
        lambda total, n, m, mean: (m * total / n + n * mean) / (n + m),
    ),
    NEW_LEVEL_CODE: with_each(
        "new", *(pair for v in (np.nan, 0) for pair in [(v, v), (v, None), (None, v)])
    ),
    FOLD_ORDER: with_each("place", False),
    ONE_ROW_LEFT_OUT: [with_folds(LeaveOneOut()), with_folds(LeaveOneOut(), overall=mean_of_all)],
    OTHER_FOLDS: [
        with_folds(cv)
        for cv in (KFold(3), KFold(5), *(KFold(5, shuffle=True, random_state=s) for s in (0, 42)))
    ],
}


def by_what_differs(answer: Answer, problems: list[Args], seed: int) -> Mistake | None:
    """For an answer that does not leak: which of its codes are wrong."""
    if not passes(public.test_no_code_depends_on_its_own_rows_label, answer, seed):
        return None
    got, want, is_new = [], [], []
    for levels, y, test_levels, cv, m in problems:
        args = levels, y, test_levels, cv, m
        got.append(as_codes(answer(*args), args))
        want.append(reference(*args))
        is_lacking = np.zeros(len(y), bool)
        for train, val in cv.split(levels):
            is_lacking[val] = ~levels.iloc[val].isin(levels.iloc[train])
        is_new.append((is_lacking, ~test_levels.isin(levels)))
    (train, test), (right_train, right_test), (new_train, new_test) = (
        [np.concatenate(part) for part in zip(*pairs, strict=True)] for pairs in (got, want, is_new)
    )
    known_train = same(train[~new_train], right_train[~new_train])
    known_test = same(test[~new_test], right_test[~new_test])
    if known_train and known_test:
        return NEW_LEVEL_CODE
    if same(train, right_train):
        return TEST_CODES
    if same(train, np.trunc(right_train), atol=1) and same(train, np.trunc(train)):
        return TRUNCATED
    if known_test:
        return FOLD_CODES
    # Codes that rise with the right ones come from the labels of the right level.
    return SMOOTHING if np.corrcoef(test[~new_test], right_test[~new_test])[0, 1] > 0.3 else None


@pytest.mark.points(8)
def test_is_the_smoothed_mean_from_the_other_folds(
    answer: Answer, seed: int, rng: np.random.Generator
) -> None:
    problems = []
    for counts, m in [((5, 3, 1), 3), ((12, 7, 4, 2, 1, 1), 0.5)]:
        names = np.array(["mill", "dock", "yard", "ford", "green", "cross"])[: len(counts)]
        levels = pd.Series(rng.permutation(np.repeat(names, counts)))
        y = pd.Series(rng.integers(10, 99, len(levels)))
        cv = KFold(3, shuffle=True, random_state=draw_seed(rng))
        problems.append((levels, y, pd.Series(rng.permutation([*names, "new"])), cv, m))
    parts = ["train_codes", "test_codes"]
    with or_named(lambda: by_what_differs(answer, problems, seed)):
        expect_reference(answer, reference, problems, LOOKALIKES, read=as_codes, parts=parts)
