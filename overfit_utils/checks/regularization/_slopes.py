"""Checks of a gradient, one term at a time. A step of descent reveals a gradient too."""

from collections.abc import Callable
from typing import Any

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking import as_number, as_parts, as_vector, expect_close, is_close

from ._mistakes import (
    ALPHA_OFF_BY_N,
    FACTOR_TWO_MISSING,
    GRADIENT_OF_MEAN,
    INTERCEPT_PENALISED,
    PENALTY_MISSING,
    SIGN_FLIPPED,
)

# The residuals are (5, -2, 6).
X = np.array([[1.0, 0.0], [2.0, 1.0], [0.0, 3.0]])
Y, W, B = np.array([11.0, 5.0, 7.0]), np.array([2.0, -1.0]), 4.0
SLOPES_WITHOUT_PENALTY = np.array([-2.0, -32.0, -18.0])
EXAMPLE = "With X = [[1, 0], [2, 1], [0, 3]], y = [11, 5, 7], w = [2, -1] and b = 4"
TOLERANCE = {"rtol": 1e-4, "atol": 1e-3}  # finite differences are a fair way to a gradient

# Gives the slopes for w and then b on the example, at the given alpha.
Slopes = Callable[[float], Array]


def as_parameters(value: Any, n_features: int, names: tuple[str, str]) -> Array:
    """A pair of results, one for the weights and one for the intercept, as a single vector."""
    first, second = as_parts(value, *names)
    return np.append(
        as_vector(first, f"`{names[0]}`", n_features), as_number(second, f"`{names[1]}`")
    )


def show(values: Array) -> str:
    """A short list of numbers, for a message."""
    return "[" + ", ".join(f"{value + 0:.4g}" for value in np.round(values, 8)) + "]"


def expect_error_term(slopes: Slopes, subject: str) -> None:
    """Fail unless the slopes without a penalty are those of the summed squared errors."""
    got, want, n_rows = slopes(0.0), SLOPES_WITHOUT_PENALTY, len(Y)
    seen = f"{EXAMPLE}, at alpha = 0, {subject} {show(got)} for (w, b), not {show(want)}."
    lookalikes = {FACTOR_TWO_MISSING: want / 2, GRADIENT_OF_MEAN: want / n_rows}
    averaged = [want / (2 * n_rows), want / [1, 1, n_rows], want / [n_rows, n_rows, 1]]
    if any(is_close(got, value, **TOLERANCE) for value in averaged):
        lookalikes = {GRADIENT_OF_MEAN: got}
    expect_close(got, want, seen, lookalikes | {SIGN_FLIPPED: -want}, **TOLERANCE)


def expect_penalty_term(slopes: Slopes, subject: str) -> None:
    """Fail unless alpha adds the penalty's slope to that of each weight."""
    plain = slopes(0.0)
    got, want = (slopes(1.5) - plain)[:-1], np.array([6.0, -3.0])
    errors_are_summed = is_close(plain, SLOPES_WITHOUT_PENALTY, **TOLERANCE)
    lookalikes = {
        PENALTY_MISSING: 0 * want,
        FACTOR_TWO_MISSING: want / 2,
        SIGN_FLIPPED: -want,
        ALPHA_OFF_BY_N if errors_are_summed else GRADIENT_OF_MEAN: want / len(Y),
    }
    seen = (
        f"With w = [2, -1], raising alpha from 0 to 1.5 should add {show(want)} to {subject}, "
        f"but it added {show(got)}."
    )
    expect_close(got, want, seen, lookalikes, **TOLERANCE)


def expect_free_intercept(slopes: Slopes, subject: str) -> None:
    """Fail if alpha has any say in the intercept's slope."""
    before, after = slopes(0.0)[-1], slopes(1.5)[-1]
    seen = f"Raising alpha from 0 to 1.5 changed {subject} from {before:.4g} to {after:.4g}."
    penalised = [before + share * 1.5 * B for share in (2, 1, 2 / len(Y), 1 / len(Y))]
    nearest = min(penalised, key=lambda value: abs(value - after))
    expect_close(after, before, seen, {INTERCEPT_PENALISED: nearest}, **TOLERANCE)
