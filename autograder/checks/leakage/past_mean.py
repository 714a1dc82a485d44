"""Hidden checks for `past_mean`."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pytest

from autograder.references import expect_reference
from overfit_utils.checking import Answer, Mistake, or_named, remembered, same
from overfit_utils.checks.leakage import past_mean as public
from overfit_utils.checks.leakage._tables import days, passes
from overfit_utils.checks.leakage.past_mean import by_row

SHORT_HISTORY = Mistake(
    "short-history-filled",
    "A row with fewer than `window` earlier rows should get NaN. Yours gets a number.",
    "What `min_periods` does, and why a gap is not a zero.",
    "slip",
)
NEEDLESS_GAP = Mistake(
    "full-history-left-empty",
    "On a test with one shop, your numbers are right, but a row with enough history gets NaN. "
    "Exactly `window` earlier rows are enough. Might you ask for one more, as with `>` in place of "
    "`>=`?",
    "Checking the first row that has a full window.",
    "slip",
)
OTHER_WINDOW = Mistake(
    "window-misplaced",
    "Your features use only the past, but some are not the mean of the `window` rows just before. "
    "The window may start or end in the wrong place, or have another length.",
    "Checking the ends of a window on a small example.",
    "slip",
)
BY_CALENDAR = Mistake(
    "window-counted-in-days",
    "Your window counts days of the calendar. It should count rows, and skip days that have none.",
    "`rolling(3)` against `rolling('3D')`.",
    "slip",
)
OTHER_SUMMARY = Mistake(
    "window-not-averaged",
    "The features depend on the right rows, but are not their mean. Might you take a sum or a "
    "median, round, or divide by another number?",
    "Reading what a function is asked to return.",
    "slip",
)


@remembered
def reference(sales: pd.DataFrame, window: int) -> pd.Series:
    by_shop = sales.sort_values("date").groupby("shop")["sold"]
    return by_shop.transform(lambda sold: sold.shift(1).rolling(window).mean()).sort_index()


@remembered
def by_calendar(sales: pd.DataFrame, window: int, whole: bool) -> pd.Series:
    def mean(row: Any) -> float:
        days_back = (row.date - sales["date"]).dt.days
        past = sales["sold"][(sales["shop"] == row.shop) & days_back.between(1, window)]
        return past.mean() if len(past) == window or not whole else np.nan

    return pd.Series(map(mean, sales.itertuples()))


def by_its_window(answer: Answer) -> Mistake | None:
    """Raise one day's sales at a time, to see which days the last row's feature is made of."""
    sold = np.arange(1.0, 15) ** 2

    def feature(values: Any) -> pd.Series:
        table = pd.DataFrame({"date": days(range(len(sold))), "shop": "mill", "sold": values})
        return by_row(answer(table, 4), (table,))

    got, want = feature(sold), pd.Series(sold).shift(1).rolling(4).mean()
    if same(got, want):
        return None
    if same(got[4:], want[4:]):
        return SHORT_HISTORY
    if got.notna().any() and same(got.dropna(), want[got.notna()]):
        return NEEDLESS_GAP
    # A median or an extreme heeds only a large change, and only in one direction.
    lags = {
        lag
        for lag, spike in enumerate(np.eye(len(sold))[::-1] * 1000)
        if any(not same(feature(sold + way * spike)[-1:], got[-1:]) for way in (1, -1))
    }
    if not lags:
        return None
    is_the_mean = same(got[-1:], want[-1:])
    return OTHER_SUMMARY if lags == {1, 2, 3, 4} and not is_the_mean else OTHER_WINDOW


@remembered
def draw_problems(rng: np.random.Generator) -> list[tuple[pd.DataFrame, int]]:
    problems = []
    for lengths, window in [((6, 4), 3), ((9, 3, 12), 4), ((5, 5), 2)]:
        shops = [
            pd.DataFrame(
                {
                    "date": days(np.cumsum(rng.integers(1, 4, length))),
                    "shop": shop,
                    "sold": rng.integers(10, 200, length),
                }
            )
            for shop, length in zip(["mill", "dock", "yard"], lengths, strict=False)
        ]
        sales = pd.concat(shops).sample(frac=1, random_state=rng, ignore_index=True)
        problems.append((sales, window))
    return problems


@pytest.mark.points(8)
def test_is_the_mean_of_the_shops_previous_rows(answer: Answer, rng: np.random.Generator) -> None:
    problems = draw_problems(rng)

    def diagnose() -> Mistake | None:
        is_honest = passes(public.test_uses_only_that_shops_earlier_days, answer, rng)
        return by_its_window(answer) if is_honest else None

    lookalikes: dict[Mistake, Any] = {
        BY_CALENDAR: [partial(by_calendar, whole=whole) for whole in (False, True)],
        OTHER_SUMMARY: [lambda sales, window: reference(sales, window) * window],
    }
    with or_named(diagnose):
        expect_reference(answer, reference, problems, lookalikes, read=by_row)
