"""Reads and judges what `sweep_min_norm` returns."""

from collections.abc import Mapping, Sequence

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    AnswerError,
    Mistake,
    as_parts,
    as_vector,
    fail,
    is_close,
)

NAMES = ("train_mse", "val_mse", "weight_norms")

NO_INVERSE = Mistake(
    "matrix-has-no-inverse",
    "ZᵀZ has no inverse when there are more columns than rows, and ZZᵀ has none when there are "
    "fewer. Look for a least-squares routine that copes with any shape.",
    "The normal equations have no unique solution once features outnumber rows.",
)
NOT_SHORTEST = Mistake(
    "weights-not-the-shortest",
    "These weights fit the training rows exactly, but so do shorter ones. Which exact fit you "
    "take decides what happens on new rows.",
    "Past the interpolation threshold, the rule that picks among exact fits is the model.",
)
INTERCEPT = Mistake(
    "intercept-in-min-norm-fit",
    "That is the fit with an intercept, which is one more weight than the width allows. "
    "scikit-learn's linear models add one unless told not to.",
    "Counting parameters: an intercept moves the interpolation threshold by one.",
)
PENALISED = Mistake(
    "min-norm-fit-penalised",
    "Your weights give up some training error in order to be shorter, as under a penalty. Here "
    "the training error comes first, and length only breaks ties.",
    "The minimum-norm fit is the limit of ridge as the penalty goes to zero.",
)
NORM_SQUARED = Mistake(
    "weight-norm-squared",
    "That is the sum of the squared weights. The length is its square root.",
    "A norm and a squared norm.",
)


def sweep(answer: Answer, data: Sequence[Array], widths: list[int]) -> Array:
    """What came back: a row for each of `NAMES`, and a column for each width."""
    try:
        parts = as_parts(answer(*data, widths), *NAMES)
    except AnswerError as error:
        if error.kind == "LinAlgError" and "singular" in error.message.lower():
            fail(str(error), NO_INVERSE)
        raise
    return np.array(
        [as_vector(p, f"`{name}`", len(widths)) for name, p in zip(NAMES, parts, strict=True)]
    )


def agree(got: Array | float, want: Array | float) -> bool:
    """Whether they are equal, allowing for a solver that is stabilised by a tiny penalty."""
    return is_close(got, want, rtol=1e-4, atol=1e-6)


def expect_sweep(
    got: Array, want: Array, widths: list[int], n_rows: int, signs: Mapping[Mistake, bool]
) -> None:
    """Fail at the first value that differs. `signs` says which mistakes would explain it."""
    squared = np.vstack([want[:2], want[2] ** 2])
    shown = [m for m, holds in {**signs, NORM_SQUARED: agree(got, squared)}.items() if holds]
    for (part, column), value in np.ndenumerate(want):
        if not agree(got[part, column], value):
            wanted, seen = np.round([value, got[part, column]], 9)  # so that 1e-30 reads as 0
            fail(
                f"With {n_rows} training rows and widths {widths}, `{NAMES[part]}[{column}]` "
                f"should be {wanted:.5g}, but it was {seen:.5g}.",
                shown[0] if len(shown) == 1 else None,
            )
