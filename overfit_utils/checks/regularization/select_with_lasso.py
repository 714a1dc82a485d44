"""Public checks and hints for `select_with_lasso`."""

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    AnswerError,
    Mistake,
    as_parts,
    as_vector,
    expect,
    expect_close,
    expect_inputs_unchanged,
    fail,
)

from ._designs import uncorrelated_columns
from ._mistakes import FEATURES_NOT_SCALED
from ._slopes import show

HINTS = [
    "There are two fits. The lasso sees standardised columns, and decides only which ones stay. "
    "Least squares sees the original values of those columns.",
    "`np.flatnonzero` gives the positions of an array's non-zero entries, whatever their sign, "
    "and `X[:, positions]` picks those columns.",
    "`LinearRegression` refuses a matrix with no columns, so deal with that case before the refit.",
]

NEGATIVES_DROPPED = Mistake(
    "negative-weights-dropped",
    "A feature that lowers the prediction matters as much as one that raises it. "
    "Keep every weight that is not zero.",
    "A weight's size says how much a feature matters; its sign says only which way.",
)
NOTHING_DROPPED = Mistake(
    "no-feature-dropped",
    "Ridge makes weights small, and only the lasso makes them zero. "
    "Do you fit a `Lasso`, with this `alpha`, and leave out its zeros?",
    "Why the absolute value gives exact zeros and the square does not.",
)
NOT_REFITTED = Mistake(
    "lasso-weights-not-refitted",
    "Those are the lasso's own weights, which the penalty has shrunk. "
    "Fit the kept columns again, without a penalty.",
    "The lasso both selects and shrinks; a refit keeps the first and undoes the second.",
)
REFITTED_SCALED = Mistake(
    "refit-on-standardised-columns",
    "Those weights are per standard deviation. Refit on the original columns, so that each "
    "weight is per unit of its feature.",
    "Reading a weight: per standard deviation, or per unit.",
)
EMPTY_SELECTION = Mistake(
    "empty-selection-unhandled",
    "A strong enough penalty keeps nothing, and then there is nothing to refit. "
    "Return two empty sequences.",
    "Edge cases: a selection can be empty.",
)

Z = uncorrelated_columns(4)
Y = Z @ [0.2, 5.0, 0.0, 3.0] + 10


def selection(answer: Answer, X: Array, y: Array, alpha: float) -> tuple[list[int], Array]:
    """The answer's columns in ascending order, and their weights. A mask of columns will do."""
    columns, weights = as_parts(answer(X, y, alpha), "kept", "weights")
    kept = as_vector(columns, "`kept`")
    if np.asarray(columns).dtype == bool and len(kept) == X.shape[1]:
        kept = np.flatnonzero(kept)
    expect(
        set(kept) <= set(range(X.shape[1])) and len(set(kept)) == len(kept),
        f"`kept` should hold column numbers from 0 to {X.shape[1] - 1}, each at most once, "
        f"but it was {show(kept[:12])}.",
    )
    weights = as_vector(weights, "`weights`, with one value for each kept column,", len(kept))
    return sorted(int(column) for column in kept), weights[np.argsort(kept)]


@pytest.mark.gate
def test_keeps_the_strong_features_and_drops_the_weak(answer: Answer) -> None:
    kept, _ = selection(answer, Z, Y, 1.0)
    expect(
        kept == [1, 3],
        "On four uncorrelated, standardised columns with effects of 0.2, 5, 0 and 3, a lasso at "
        f"alpha = 1 keeps columns 1 and 3. You kept {kept}.",
        NOTHING_DROPPED if {0, 1, 3} <= set(kept) else None,
    )


@pytest.mark.points(1)
def test_keeps_a_feature_with_a_negative_effect(answer: Answer) -> None:
    kept, _ = selection(answer, Z * [1, 1, 1, -1], Y, 1.0)
    seen = f"With the effect of column 3 turned from 3 to -3, you kept {kept} in place of [1, 3]."
    expect(kept == [1, 3], seen, NEGATIVES_DROPPED if kept == [1] else None)


@pytest.mark.points(1)
def test_the_units_of_a_feature_do_not_decide_whether_it_stays(answer: Answer) -> None:
    kept, _ = selection(answer, Z * [100, 1, 1, 0.01], Y, 1.0)
    seen = f"With columns 0 and 3 in other units, you kept {kept} in place of [1, 3]."
    expect(kept == [1, 3], seen, FEATURES_NOT_SCALED if kept == [0, 1] else None)


@pytest.mark.points(1)
def test_the_weights_are_unshrunk_and_in_the_original_units(answer: Answer) -> None:
    _, got = selection(answer, 2 * Z, Y, 1.0)
    seen = (
        "One unit of column 1 adds 2.5 to `y`, and one unit of column 3 adds 1.5. "
        f"Your weights were {show(got)}."
    )
    shrunk = [np.array([4, 2]), np.array([2, 1]), np.array([2.25, 1.25])]
    nearest = min(shrunk, key=lambda weights: abs(weights.sum() - got.sum()))
    expect_close(got, [2.5, 1.5], seen, {NOT_REFITTED: nearest, REFITTED_SCALED: [5, 3]}, rtol=0.01)


@pytest.mark.points(0.5)
def test_a_very_strong_penalty_keeps_nothing(answer: Answer) -> None:
    try:
        kept, _ = selection(answer, Z, Y, 50.0)
    except AnswerError as error:
        fail(f"At alpha = 50 every lasso weight is zero, and {error}", EMPTY_SELECTION)
    expect(not kept, f"At alpha = 50 every lasso weight is zero, but you kept {kept}.")


@pytest.mark.points(0.5)
def test_leaves_its_inputs_unchanged(answer: Answer) -> None:
    expect_inputs_unchanged(answer, 3 * Z + 1, Y, 1.0)
