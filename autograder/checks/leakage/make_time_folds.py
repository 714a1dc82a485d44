"""Hidden checks for `make_time_folds`."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import TimeSeriesSplit

from autograder.references import expect_reference
from overfit_utils.checking import Answer, Mistake, or_named
from overfit_utils.checking.mistakes import REORDERED
from overfit_utils.checks.leakage import make_time_folds as public
from overfit_utils.checks.leakage._mistakes import NOT_EVERY_FOLD
from overfit_utils.checks.leakage._tables import days, passes
from overfit_utils.checks.leakage.make_time_folds import as_folds

GAP_WRONG = Mistake(
    "time-gap-not-kept",
    "Exactly `gap` of the distinct dates should lie between the training and the validation rows, "
    "and they come off the end of the training rows.",
    "The gap stands for the time that labels take to arrive.",
    "slip",
)
SLIDING = Mistake(
    "early-dates-dropped",
    "Your rounds do run forwards, but each should train on all the dates from the very first.",
    "Expanding against sliding windows.",
    "slip",
)
OTHER_BLOCKS = Mistake(
    "time-blocks-cut-otherwise",
    "Your rounds do run forwards, but their blocks hold other dates than those of "
    "`TimeSeriesSplit`. If you use it, might its positions, which start at 0, be matched with "
    "ranks that start at 1? If you cut by hand, the validation blocks should be equal, with the "
    "spare dates in the first training block.",
    "How TimeSeriesSplit sizes its blocks.",
    "slip",
)
BLOCK_END = Mistake(
    "validation-block-ends-wrong",
    "The training rows are right, and each validation block starts on the right date, but it does "
    "not hold the right dates from there on. Is its last date included, and nothing after it?",
    "`<` against `<=` at the end of a range of dates.",
    "slip",
)
ROWS_MISSING = Mistake(
    "rows-of-a-date-left-out",
    "Several rows may share a date, and each of them should go where that date goes, once.",
    "Mapping a date back to all of its rows.",
    "slip",
)
ROUND_COUNT = Mistake(
    "time-rounds-miscounted",
    "Your rounds do run forwards, but there should be `n_splits` of them. Does that argument reach "
    "the splitter as it is, and do you keep every round?",
    "`n_splits` rounds need `n_splits + 1` blocks.",
    "slip",
)
Folds = list[list[list[int]]]


def rows_for(dates: pd.Series, pairs: Any) -> Folds:
    rank = np.unique(dates, return_inverse=True)[1]
    return [[np.flatnonzero(np.isin(rank, part)).tolist() for part in pair] for pair in pairs]


def reference(dates: pd.Series, n_splits: int, gap: int) -> Folds:
    return rows_for(dates, TimeSeriesSplit(n_splits, gap=gap).split(range(dates.nunique())))


def by_their_shape(dates: pd.Series, got: Folds, want: Folds) -> Mistake | None:
    """What is amiss with rounds that leak nothing. The public checks name those that do."""
    rank = np.unique(dates, return_inverse=True)[1]
    own, right = ([[set(rank[part]) for part in pair] for pair in folds] for folds in (got, want))
    if not all(train and val and max(train) < min(val) for train, val in own):
        return None
    if got != rows_for(dates, [[list(part) for part in pair] for pair in own]):
        return ROWS_MISSING
    if len(got) != len(want):
        return NOT_EVERY_FOLD if len(got) == 1 and got[0] in want else ROUND_COUNT
    if sorted(got) == sorted(want):
        return REORDERED
    if any(min(train) > 0 for train, _ in own):
        return SLIDING

    def differ(measure: Callable[[set[int], set[int]], int]) -> bool:
        return [measure(*pair) for pair in own] != [measure(*pair) for pair in right]

    if differ(lambda train, val: min(val) - max(train)):
        is_gap_alone = not differ(lambda train, val: max(val))
        return GAP_WRONG if is_gap_alone or not differ(lambda t, val: len(val)) else OTHER_BLOCKS
    return OTHER_BLOCKS if differ(lambda train, val: min(val)) else BLOCK_END


@pytest.mark.points(8)
def test_cuts_the_distinct_dates_as_time_series_split_does(
    answer: Answer, rng: np.random.Generator
) -> None:
    problems = []
    for n_dates, n_splits, gap in [(11, 2, 1), (14, 3, 0), (33, 4, 3)]:
        distinct = np.cumsum(rng.integers(1, 4, n_dates))
        numbers = rng.permutation([*distinct, *rng.choice(distinct, n_dates // 2)])
        problems.append((days(numbers), n_splits, gap))

    def diagnose() -> Mistake | None:
        # With a gap, a cut through a date leaks nothing, and would pass for rows left out.
        if not passes(public.test_trains_on_earlier_dates_only, answer, rng):
            return None
        results = [(p[0], as_folds(answer(*p), p), reference(*p)) for p in problems[::-1]]
        found = [by_their_shape(*one) for one in results if one[1] != one[2]]
        return found[0] if found and all(found) else None

    with or_named(diagnose):
        expect_reference(answer, reference, problems, read=as_folds)
