"""Splitters and seeds to hand to an answer, and the reading of what it makes of them."""

from typing import Any

import numpy as np
from sklearn.model_selection import KFold

from overfit_utils.arrays import Array
from overfit_utils.checking import as_vector, expect
from overfit_utils.checks.cross_validation._mistakes import FOLDS_AVERAGED, SPLITTER_IGNORED


def draw_seed(rng: np.random.Generator) -> int:
    """A seed that every library accepts, even after a small number is added to it."""
    return int(rng.integers(2**31 - 10**6))


def draw_splitter(rng: np.random.Generator, k: int) -> KFold:
    """Shuffled folds that come out the same each time they are asked for."""
    return KFold(k, shuffle=True, random_state=draw_seed(rng))


def as_fold_errors(value: Any, k: int) -> Array:
    """`value` as one number for each of `k` folds."""
    errors = as_vector(value, "The result")
    expect(
        len(errors) == k,
        f"With {k} folds there should be {k} errors, but the result holds {len(errors)}.",
        {1: FOLDS_AVERAGED, 5: SPLITTER_IGNORED}.get(len(errors)),
    )
    return errors
