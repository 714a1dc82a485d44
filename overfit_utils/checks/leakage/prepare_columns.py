"""Public checks and hints for `prepare_columns`."""

from typing import Any

import numpy as np
import pandas as pd
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    AnswerError,
    Handle,
    Mistake,
    as_array,
    depends_on_its_inputs,
    expect_agrees,
    fail,
    leaves_inputs_unchanged,
    same,
    shared_problem,
)
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checks.leakage._tables import fail_as_cause, index_has_no_say, train_and_test

HINTS = [
    '`X_train.select_dtypes("number").columns` names the columns of numbers. The rest are text.',
    'Give `SimpleImputer(strategy="median")` the first kind and `OneHotEncoder` the second. The '
    "encoder already counts a gap as a level. Look up its `handle_unknown`.",
    "`fit_transform` on the training rows, then `transform` alone on the test rows.",
]

SAW_TEST = Mistake(
    "preparation-saw-test-rows",
    "The medians and the list of levels are learnt, so they must come from the training rows "
    "alone. Do you join the two tables, fit on the wrong one, or add columns for levels that only "
    "the test rows have?",
    "Imputers and encoders are fitted, and so belong after the split.",
    "concept",
)
TEST_APART = Mistake(
    "test-rows-prepared-by-themselves",
    "A column must mean the same in both tables, and a new row may arrive alone. Whose medians and "
    "levels do you apply to the test rows? `pd.get_dummies` remembers none.",
    "fit_transform on the training rows, but transform alone on the test rows.",
    "concept",
)
NEW_LEVEL = Mistake(
    "new-level-raises",
    "Sooner or later a row arrives with a level that training never saw. It should get 0 in all of "
    "that column's indicators.",
    "`handle_unknown` in OneHotEncoder.",
    "slip",
)
GAPS_LEFT = Mistake(
    "gaps-not-filled",
    "Most models refuse a table with gaps. Is every column filled, in both tables? `fillna` "
    "returns a new table, which you must keep, and `reindex` makes new gaps unless it has a "
    "`fill_value`.",
    "Imputing both sets.",
    "slip",
)


def text(*values: Any) -> pd.Series:
    """Of one dtype in every version of pandas, so that `check` and the grader agree."""
    return pd.Series(values, dtype=object)


def flats(rng: np.random.Generator) -> Args:
    def table(heating: list[Any]) -> pd.DataFrame:
        area = rng.permutation(60)[: len(heating)] + 30.0
        area[1] = np.nan
        return pd.DataFrame({"fuel": text(*heating), "size": area})

    return table(["gas", "oil", np.nan, "gas", "wood", "gas"]), table(
        ["oil", "gas", np.nan, "wood"]
    )


def as_tables(result: Any, args: Args) -> list[Array]:
    tables = []
    names = "Z_train", "Z_test"
    parts = train_and_test(result, names, [len(X) for X in args])
    for part, name, X in zip(parts, names, args, strict=True):
        if isinstance(part, Handle) and part.get("toarray") is not None:  # a sparse matrix
            part = part.call("toarray")
        if isinstance(part, pd.DataFrame):
            part = part.infer_objects()
        tables.append(as_array(part, f"`{name}`", (len(X), None), finite=False))
    return tables


def in_any_order(result: Any, args: Args) -> tuple[pd.DataFrame, ...]:
    """The two tables with their columns sorted alike, less any that are 0 throughout."""
    train, test = as_tables(result, args)
    if train.shape[1] == test.shape[1]:
        both = np.vstack([train, test])
        order = [at for at in np.lexsort(both[::-1].round(6))[::-1] if both[:, at].any()]
        train, test = train[:, order], test[:, order]
    elif train.size:  # so that a right `Z_train` is not blamed for the width of `Z_test`
        train = train[:, np.lexsort(train[::-1].round(6))[::-1]]
    return pd.DataFrame(train), pd.DataFrame(test)


test_returns_two_tables_of_numbers = depends_on_its_inputs(flats, in_any_order)


@pytest.mark.points(3)
def test_learns_from_the_training_rows_alone(answer: Answer, seed: int) -> None:
    """Fills every gap, and learns from the training rows alone"""
    X_train, X_test = shared_problem(flats, seed)

    def prepared(test: pd.DataFrame) -> list[pd.DataFrame]:
        parts = as_tables(answer.shared(X_train, test), (X_train, test))
        if any(np.isnan(part).any() for part in parts):
            fail_as_cause(answer, "The result has gaps.", GAPS_LEFT)
        return [pd.DataFrame(part) for part in parts]

    train, test = prepared(X_test)
    others = X_test.assign(size=X_test["size"] + 500, fuel=text("oil", "gas", "gas", "gas"))
    for other in (others, X_test.assign(fuel=text("oil", "gas", np.nan, "coal"))):
        try:
            new_train, new_test = prepared(other)
        except AnswerError as error:
            if other is others:
                raise
            fail(f"A test row had a level that no training row has. {error}", NEW_LEVEL)
        if not same(new_train, train):
            fail_as_cause(answer, "Changing the test rows changed `Z_train`.", SAW_TEST)
        if not same(new_test[1:2], test[1:2]):
            seen = "Row 1 of `Z_test` changed when only the other test rows did."
            fail_as_cause(answer, seen, TEST_APART)


@pytest.mark.points(3)
def test_matches_a_worked_example(answer: Answer) -> None:
    """Matches a worked example, in whatever order the columns come"""
    X_train = pd.DataFrame(
        {"size": [30, 40, np.nan, 80], "fuel": text("gas", "oil", "gas", np.nan)}
    )
    X_test = pd.DataFrame({"size": [np.nan, 55, 20], "fuel": text("oil", np.nan, "gas")})
    Z_train = [[30, 1, 0, 0], [40, 0, 1, 0], [40, 1, 0, 0], [80, 0, 0, 1]]
    Z_test = [[40, 0, 1, 0], [55, 0, 0, 1], [20, 1, 0, 0]]
    example = (X_train, X_test), (Z_train, Z_test)
    expect_agrees(answer, [example], read=in_any_order, parts=["Z_train", "Z_test"])


test_takes_any_index = index_has_no_say(flats, in_any_order)
test_leaves_its_inputs_unchanged = leaves_inputs_unchanged(flats)
