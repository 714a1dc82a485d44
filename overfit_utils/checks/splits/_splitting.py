"""Hands a table to one of the splitting exercises, and works out where each row went."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, Mistake, as_array, as_parts, as_vector, expect, fail
from overfit_utils.checking.mistakes import IGNORES_INPUTS

OUT_OF_ORDER = Mistake(
    "split-parts-out-of-order",
    "The caller unpacks by position, and would take labels for features. All the parts of `X` "
    "come first, then all the parts of `y`.",
    "scikit-learn's order for a split: every part of X, then every part of y.",
)
OVERLAP = Mistake(
    "parts-overlap",
    "A row that has been used once is no longer unseen, so its score flatters the model. "
    "Does each part take only rows that the others have left?",
    "The parts of a split must be disjoint: slice ends, and drawing twice from all the rows.",
)
ROWS_LOST = Mistake(
    "rows-lost-in-split",
    "Every row belongs in one of the parts. Look at where one slice ends and the next begins, "
    "and at which rows your code never reaches.",
    "A split must use every row: half-open slices, and rounding each part separately.",
)


@dataclass(frozen=True)
class Table:
    """Rows to split. The first column of `X` rises, so it tells the rows apart.

    `held_out` gives the fraction that each held-out part should get, in argument order.
    """

    X: Array
    y: Array
    held_out: dict[str, float]
    groups: Array | None = None

    def arguments(self, seed: int) -> list[Any]:
        groups = [] if self.groups is None else [self.groups]
        return [self.X, self.y, *groups, *self.held_out.values(), seed]


@dataclass(frozen=True)
class Split:
    """For each part ("train", "val", "test"), the table's rows in it and the labels returned."""

    table: Table
    seed: int
    rows: dict[str, Array]
    labels: dict[str, Array]


def make_table(
    rng: np.random.Generator,
    y: Array,
    *,
    n_columns: int = 3,
    groups: Array | None = None,
    **held_out: float,
) -> Table:
    """A table with the labels `y`, sorted by its first column."""
    X = rng.normal(0, 10, (len(y), n_columns))
    X[:, 0] = np.cumsum(rng.uniform(0.5, 1.5, len(y))) - 20
    return Table(X, y, held_out, groups)


def draw_seed(rng: np.random.Generator) -> int:
    """A seed that is safe to hand to an answer."""
    return int(rng.integers(1, 2**31 - 10**6))


def run_split(answer: Answer, table: Table, seed: int) -> Split:
    """Call `answer`, and fail unless every part that it returns is made of the table's rows."""
    parts = ["train", *table.held_out]
    names = [f"{side}_{part}" for side in "Xy" for part in parts]
    returned = as_parts(answer(*table.arguments(seed)), *names)
    arrays = {
        name: as_array(value, f"`{name}`") for name, value in zip(names, returned, strict=True)
    }
    _expect_features_first(arrays, table)
    rows, labels = {}, {}
    for part in parts:
        features = as_array(arrays[f"X_{part}"], f"`X_{part}`", (None, table.X.shape[1]))
        expect(len(features), f"`X_{part}` has no rows.")
        found = _find_rows(features, table)
        if found is None:
            seen = f"`X_{part}` holds rows that are not rows of the `X` handed in."
            fail(seen, IGNORES_INPUTS if _ignores_table(answer, table, seed, arrays) else None)
        rows[part] = found
        labels[part] = as_vector(arrays[f"y_{part}"], f"`y_{part}`", len(features))
    for part in parts:
        seen = f"`X_{part}` holds every row of the table, so nothing has been split."
        expect(len(np.unique(rows[part])) < len(table.y), seen, OVERLAP)
    n_returned = sum(map(len, rows.values()))
    seen = f"Only {n_returned} of the {len(table.y)} rows came back."
    expect(n_returned > len(table.y) / 10, seen, ROWS_LOST)
    return Split(table, seed, rows, labels)


def _expect_features_first(arrays: dict[str, Array], table: Table) -> None:
    is_features = [array.ndim == 2 and array.shape[1] > 1 for array in arrays.values()]
    expect(
        sum(is_features) != len(table.held_out) + 1 or all(is_features[: sum(is_features)]),
        f"Expected {', '.join(arrays)}, but the shapes were "
        f"{', '.join(str(array.shape) for array in arrays.values())}.",
        OUT_OF_ORDER,
    )


def _find_rows(features: Array, table: Table) -> Array | None:
    rows = np.searchsorted(table.X[:, 0], features[:, 0] - 0.25).clip(max=len(table.X) - 1)
    return rows if np.allclose(table.X[rows], features) else None


def _ignores_table(answer: Answer, table: Table, seed: int, before: dict[str, Array]) -> bool:
    other = replace(table, X=table.X[::-1] ** 2)
    after = as_parts(answer(*other.arguments(seed)), *before)
    return np.array_equal(as_array(after[0], "`X_train`"), before["X_train"])
