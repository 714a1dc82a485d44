"""Hidden checks for `compare_on_folds`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, expect, expect_inputs_unchanged
from overfit_utils.checks.capstone._comparisons import (
    SLOPES,
    Comparison,
    compare,
    expect_fold_errors,
    expect_same_folds,
    sorted_rows,
)
from overfit_utils.checks.capstone._probes import RowSpy
from overfit_utils.checks.cross_validation._mistakes import ROWS_DROPPED


@pytest.fixture(scope="module")
def uneven(answer: Answer, seed: int) -> Comparison:
    """A comparison on rows that do not divide evenly into the folds."""
    rng = np.random.default_rng(seed)
    n_folds = int(rng.integers(6, 9))
    n_rows = n_folds * int(rng.integers(5, 9)) + int(rng.integers(2, n_folds))
    return compare(answer, *sorted_rows(rng, n_rows), n_folds, int(rng.integers(2**31 - 10**6)))


@pytest.mark.points(3)
def test_the_folds_are_shared_on_other_data(uneven: Comparison) -> None:
    expect_same_folds(uneven)


@pytest.mark.points(3)
def test_the_errors_are_right_on_other_data(uneven: Comparison) -> None:
    expect_fold_errors(uneven)


@pytest.mark.points(2)
def test_every_row_is_held_out_once(uneven: Comparison) -> None:
    n_rows = len(uneven.y)
    for folds in uneven.folds:
        sizes = [len(rows) for rows in folds.values()]
        expect(sizes and len(sizes) == uneven.n_folds, f"A model met {len(sizes)} folds.")
        covered = len(frozenset().union(*folds.values()))
        expect(covered == sum(sizes), "Some rows were held out in more than one fold.")
        only_leftovers = n_rows - covered == n_rows % uneven.n_folds
        seen = f"Of {n_rows} rows, only {covered} were ever held out."
        expect(covered == n_rows, seen, ROWS_DROPPED if only_leftovers else None)
        expect(max(sizes) - min(sizes) <= 1, f"The folds had {min(sizes)} to {max(sizes)} rows.")
        expect(
            all(len(fitted | rows) == n_rows for fitted, rows in folds.items()),
            "A model was not fitted on all the rows outside its fold.",
        )


@pytest.mark.points(0.5)
def test_leaves_its_inputs_unchanged(answer: Answer, rng: np.random.Generator) -> None:
    expect_inputs_unchanged(answer, *map(RowSpy, SLOPES), *sorted_rows(rng, 12), 2, 7)
