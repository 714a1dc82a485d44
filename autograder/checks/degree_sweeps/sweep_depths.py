"""Hidden checks for `sweep_depths`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from autograder.references import Error, expect_reference, mse
from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, Mistake, remembered
from overfit_utils.checking.agreement import Variant
from overfit_utils.checking.mistakes import OFF_BY_ONE
from overfit_utils.checks._mistakes import VALIDATION_ROWS_FITTED
from overfit_utils.checks.degree_sweeps._examples import expect_also
from overfit_utils.checks.degree_sweeps.sweep_depths import (
    LEAVES_ASSUMED,
    LEAVES_LIMITED,
    NAMES,
    NODES_FOR_LEAVES,
    NONE_REPLACED,
)

from ._problems import draw_split, sweep, sweep_lookalikes, trying, validation

OTHER_TREE = Mistake(
    "tree-has-other-settings",
    "Those are the results of a tree with a further limit, or with another rule for its splits. "
    "Set the depth, and leave the rest as it comes.",
    "A sweep turns one dial and leaves the others alone.",
    "slip",
)
DEPTH_FOR_LEAVES = Mistake(
    "depth-for-leaves",
    "That is the depth of each tree. Its leaves are the groups that it sorts the rows into, and "
    "each level can double their number.",
    "A tree's depth and its number of leaves are different measures.",
    "concept",
)


@remembered
def reference(
    *args: Any,
    error: Error = mse,
    settings: Callable[[Any], dict[str, Any]] = lambda depth: {"max_depth": depth},
    leaves: Callable[[Any], int] = DecisionTreeRegressor.get_n_leaves,
    **rows: Any,
) -> tuple[Any, ...]:
    trees = []

    def fit(X: Array, y: Array, depth: int | None) -> Any:
        trees.append(DecisionTreeRegressor(random_state=0, **settings(depth)).fit(X, y))
        return trees[-1].predict

    curves = sweep(*args, fit=fit, error=error, **rows)
    return *curves, [leaves(tree) for tree in trees[: len(args[4])]]


def leaves_of_a_second_fit(*args: Any) -> tuple[Any, ...]:
    return reference(*args)[0], *reference(*args, fitted=(validation, validation))[1:]


def counting(*counts: Callable[[Any], int]) -> list[Variant]:
    return [partial(reference, leaves=count) for count in counts]


def also_setting(**more: Any) -> Variant:
    return partial(reference, settings=lambda depth: {"max_depth": depth, **more})


LOOKALIKES = sweep_lookalikes(reference, fixed=[None, 3, 5])
LOOKALIKES |= {
    LEAVES_LIMITED: [partial(reference, settings=lambda depth: {"max_leaf_nodes": depth})],
    NODES_FOR_LEAVES: counting(lambda tree: tree.tree_.node_count),
    LEAVES_ASSUMED: counting(
        lambda tree: 2**tree.max_depth,
        lambda tree: 2 ** tree.get_depth(),
        lambda tree: min(2**tree.max_depth, tree.tree_.n_node_samples[0]),
    ),
    DEPTH_FOR_LEAVES: counting(lambda tree: tree.get_depth(), lambda tree: tree.max_depth),
    OFF_BY_ONE: trying(
        reference,
        lambda depths: np.add(depths, 1),
        lambda depths: np.subtract(depths, 1),
        lambda depths: depths[1:],
        lambda depths: depths[:-1],
    ),
    OTHER_TREE: [
        *(also_setting(min_samples_leaf=n) for n in (2, 3, 4, 5, 10)),
        *(also_setting(min_samples_split=n) for n in (3, 4, 5, 10)),
        also_setting(criterion="absolute_error"),
    ],
}
LOOKALIKES[VALIDATION_ROWS_FITTED].append(leaves_of_a_second_fit)


@pytest.mark.points(8)
def test_gives_the_results_of_a_tree_of_each_depth(
    answer: Answer, rng: np.random.Generator
) -> None:
    # Depth 6 allows more leaves than there are training rows.
    problems = [(*draw_split(rng), [3, 25, 2, 6])]
    expect_reference(answer, reference, problems, LOOKALIKES, parts=NAMES)


@pytest.mark.points(1)
def test_takes_none_among_other_depths(answer: Answer, rng: np.random.Generator) -> None:
    split = draw_split(rng)
    want = reference(*split, [2, None, 1])
    unlimited, deep = (((*split, [2, depth, 1]), want) for depth in (None, 50))
    expect_also(answer, [unlimited], [deep], NONE_REPLACED, parts=NAMES)
