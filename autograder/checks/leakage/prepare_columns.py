"""Hidden checks for `prepare_columns`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pytest

from autograder.references import expect_reference
from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, AnswerError, Mistake, fail, or_named, remembered, same
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checks.leakage import prepare_columns as public
from overfit_utils.checks.leakage._tables import passes
from overfit_utils.checks.leakage.prepare_columns import GAPS_LEFT, NEW_LEVEL, in_any_order, text

OTHER_FILL = Mistake(
    "gaps-not-filled-with-median",
    "A gap among the numbers should get the median of that column's training rows. `SimpleImputer` "
    "takes the mean unless you say otherwise.",
    "The strategies of SimpleImputer.",
    "slip",
)
GAP_NOT_A_LEVEL = Mistake(
    "text-gap-not-a-level",
    "That a value is missing is often news in itself, so a gap in a text column should get an "
    "indicator of its own.",
    "Treating missing text as a level.",
    "slip",
)
LEVEL_DROPPED = Mistake(
    "first-level-dropped",
    "Every training level should have a column. With one dropped, a level that was never seen "
    "looks just like that one.",
    "`drop='first'` and unknown levels.",
    "slip",
)
SCALED = Mistake(
    "numbers-rescaled-unasked",
    "Apart from their gaps, the numbers should stay as they are: not scaled, and not rounded.",
    "Reading what a function is asked to return.",
    "slip",
)
NUMBERED = Mistake(
    "levels-numbered",
    "Numbering the levels puts them in an order that means nothing. Each should get a column of 0s "
    "and 1s.",
    "One-hot against ordinal encoding.",
    "concept",
)
KIND_DROPPED = Mistake(
    "columns-left-out-of-preparation",
    "Some columns never reach the result. Might they be missing from a ColumnTransformer, which "
    "drops those that you do not list? Whole numbers count as numbers too.",
    "`remainder` in a ColumnTransformer, and choosing columns by type.",
    "slip",
)
OTHER_INDICATORS = Mistake(
    "indicators-not-one-per-level",
    "The numbers are right, and the indicators are not. Each level of the training rows gets one, "
    "with 1 in just the rows of that level. A level that they lack gets 0 in all of them.",
    "Checking indicators against a small table by hand.",
    "slip",
)


def one_hot(train: pd.Series, both: pd.Series, skip: int = 0) -> list[Array]:
    return [both.fillna("~") == level for level in sorted(set(train.fillna("~")))[skip:]]


@remembered
def reference(
    X_train: pd.DataFrame,
    X_test: pd.DataFrame,
    fill: Callable[[pd.Series], float] = pd.Series.median,
    encode: Callable[[pd.Series, pd.Series], list[Array]] = one_hot,
    scale: bool = False,
    kinds: str = "if",
) -> tuple[pd.DataFrame, ...]:
    columns, n_train = [], len(X_train)
    for name, train in X_train.items():
        both = pd.concat([train, X_test[name]])
        if train.dtype.kind not in "if":
            columns += encode(train, both)
        elif train.dtype.kind in kinds:
            both = both.fillna(fill(train)).to_numpy()
            columns.append((both - both[:n_train].mean()) / both[:n_train].std() if scale else both)
    Z = np.column_stack(columns).astype(float)
    return in_any_order([Z[:n_train], Z[n_train:]], (X_train, X_test))


def numbered(train: pd.Series, both: pd.Series, gap: str, gap_code: int | None) -> list[Array]:
    levels = sorted(set(train.dropna() if gap_code else train.fillna(gap)))
    codes = {gap: gap_code} | {level: n for n, level in enumerate(levels)}
    return [both.fillna(gap).map(codes).fillna(-1)]


def with_each(name: str, *values: Any) -> list[Any]:
    return [partial(reference, **{name: value}) for value in values]


LOOKALIKES = {
    OTHER_FILL: with_each("fill", pd.Series.mean, lambda _: 0, lambda train: train.mode()[0]),
    GAP_NOT_A_LEVEL: with_each(
        "encode",
        lambda train, both: one_hot(train.dropna(), both),
        lambda train, both: one_hot(train.dropna(), both.fillna(train.mode()[0])),
    ),
    LEVEL_DROPPED: with_each("encode", partial(one_hot, skip=1)),
    SCALED: with_each("scale", True),
    NUMBERED: with_each(
        "encode",
        partial(numbered, gap="missing", gap_code=None),
        partial(numbered, gap="~", gap_code=None),
        partial(numbered, gap="~", gap_code=-1),
        partial(numbered, gap="~", gap_code=-2),
    ),
    KIND_DROPPED: with_each("kinds", "f", "") + with_each("encode", lambda train, both: []),
}


@remembered
def table(rng: np.random.Generator, n_rows: int, towns: list[Any]) -> pd.DataFrame:
    def words(levels: list[Any]) -> pd.Series:
        return text(*(levels[at] for at in rng.permutation(np.arange(n_rows) % len(levels))))

    def numbers() -> Array:
        return np.where(rng.permutation(n_rows) < 2, np.nan, rng.lognormal(3, 1, n_rows).round(1))

    columns = {"town": words(towns), "age": numbers(), "rooms": rng.integers(1, 9, n_rows)}
    return pd.DataFrame(columns | {"let": words(["no", "yes"]), "price": numbers()})


def by_kind_of_column(answer: Answer, args: Args, seed: int) -> Mistake | None:
    """Whether it is the indicators, the filled gaps or the other numbers that are wrong."""
    train, test = in_any_order(answer(*args), args)
    if train.shape[1] != test.shape[1]:
        return None
    got, want = np.vstack([train, test]), np.vstack(reference(*args))
    if np.isnan(got).any():
        return GAPS_LEFT
    if not passes(public.test_learns_from_the_training_rows_alone, answer, seed):
        return None
    (flags, numbers), (right_flags, right_numbers) = (
        (Z[:, is_flag], Z[:, ~is_flag])
        for Z in (got, want)
        for is_flag in [np.isin(Z, [0, 1]).all(axis=0)]
    )
    if same(numbers, right_numbers):
        return OTHER_INDICATORS
    if not same(flags, right_flags) or numbers.shape != right_numbers.shape:
        return None
    given = pd.concat(args).select_dtypes("number").to_numpy(float)
    are_kept = all(
        any(np.allclose(own[known], column[known]) for own in numbers.T)
        for column, known in zip(given.T, ~np.isnan(given.T), strict=True)
    )
    return OTHER_FILL if are_kept else SCALED


def expect_prepared(answer: Answer, args: Args, seed: int) -> None:
    with or_named(lambda: by_kind_of_column(answer, args, seed)):
        expect_reference(answer, reference, [args], LOOKALIKES, read=in_any_order)


@pytest.mark.points(8)
def test_fills_and_encodes_any_table(answer: Answer, seed: int, rng: np.random.Generator) -> None:
    towns = ["bay", "cove", np.nan, "ash"]
    X_train, X_test = table(rng, 8, towns), table(rng, 4, towns)
    X_train["price"] = X_train["price"].fillna(7.5)  # a column whose only gaps are in test rows
    expect_prepared(answer, (X_train, X_test), seed)


@pytest.mark.points(2)
def test_a_new_level_gets_zeros(answer: Answer, seed: int, rng: np.random.Generator) -> None:
    """Gets every value right in a second pair of tables"""
    X_train, X_test = table(rng, 9, ["bay", "cove", np.nan]), table(rng, 3, ["ash", "cove"])
    answer(X_train, X_train)
    try:
        expect_prepared(answer, (X_train, X_test), seed)
    except AnswerError as error:
        fail(f"A test row had a level that no training row has. {error}", NEW_LEVEL)
