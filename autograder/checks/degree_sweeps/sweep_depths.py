"""Hidden checks for `sweep_depths`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, Mistake
from overfit_utils.checks.degree_sweeps._diagnosis import (
    Fit,
    Split,
    error_table,
    expect_result,
    misreported,
    show,
)
from overfit_utils.checks.degree_sweeps._mistakes import VALIDATION_ROWS_FITTED
from overfit_utils.checks.degree_sweeps.sweep_depths import (
    LEAVES_ASSUMED,
    NODES_FOR_LEAVES,
    read_results,
)

from ._problems import all_rows, draw_split

# Depth 6 allows more leaves than there are training rows.
DEPTHS = [3, None, 1, 6]


@dataclass(frozen=True)
class Problem:
    split: Split
    errors: Array
    leaves: Array


def _grow(split: Split) -> list[DecisionTreeRegressor]:
    return [DecisionTreeRegressor(max_depth=d, random_state=0).fit(*split[:2]) for d in DEPTHS]


def _as_fit(tree: DecisionTreeRegressor) -> Fit:
    return lambda x: tree.predict(x[:, None])


@lru_cache(maxsize=32)
def _problem(seed: int) -> Problem:
    split = draw_split(np.random.default_rng(seed))
    trees = _grow(split)
    leaves = np.array([tree.get_n_leaves() for tree in trees])
    return Problem(split, error_table(map(_as_fit, trees), split), leaves)


def _lookalikes(split: Split) -> Iterator[tuple[Mistake, Array]]:
    yield from misreported([_as_fit(tree) for tree in _grow(split)], split)
    yield VALIDATION_ROWS_FITTED, error_table(map(_as_fit, _grow(all_rows(split))), split)


@pytest.fixture(scope="module")
def results(answer: Answer, seed: int) -> Array:
    return read_results(answer, _problem(seed).split, DEPTHS)


@pytest.mark.points(4)
def test_gives_the_errors_of_a_tree_of_each_depth(results: Array, seed: int) -> None:
    problem = _problem(seed)
    seen = (
        f"For depths {DEPTHS} the errors were {show(results[0])} and {show(results[1])}, "
        f"where they should be {show(problem.errors[0])} and {show(problem.errors[1])}."
    )
    expect_result(results[:2], problem.errors, seen, _lookalikes(problem.split))


@pytest.mark.points(2)
def test_counts_the_leaves_that_each_tree_grew(results: Array, seed: int) -> None:
    leaves = _problem(seed).leaves
    seen = f"Depths {DEPTHS} grew {show(leaves)} leaves, but you gave {show(results[2])}."
    ceilings = [2**d if d else count for d, count in zip(DEPTHS, leaves, strict=True)]
    lookalikes = [(LEAVES_ASSUMED, ceilings), (NODES_FOR_LEAVES, 2 * leaves - 1)]
    expect_result(results[2], leaves, seen, lookalikes)
