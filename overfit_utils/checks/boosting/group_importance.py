"""Public checks and hints for `group_importance`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    Mistake,
    as_vector,
    expect,
    expect_close,
    expect_inputs_unchanged,
    is_close,
)
from overfit_utils.checking.mistakes import SEED_IGNORED
from overfit_utils.checks.boosting._probes import WeightedSum

HINTS = [
    "Compute the MAE on the untouched rows once. Then start with one group and one shuffle.",
    "Draw one order for the rows, and use it for every column of the group.",
    "Start each shuffle from a fresh copy of `X`. `X[order]` reorders rows, and `X[:, group]` "
    "picks columns. Both make copies, so shuffling one in place changes nothing: assign it back.",
]

NOT_RESTORED = Mistake(
    "other-columns-shuffled",
    "The rise in error then mixes the group's effect with that of other columns. Does each "
    "shuffle start from the original table, and touch the group's columns alone?",
    "Permutation importance changes one thing at a time.",
)
GROUP_SPLIT = Mistake(
    "group-shuffled-apart",
    "That invents people who cannot exist, such as a child two years from 60. Move a group's "
    "columns with one and the same order.",
    "Related columns must be shuffled together, or the model is judged on impossible rows.",
)
VALUES_REPLACED = Mistake(
    "column-replaced-not-shuffled",
    "A shuffle keeps a column's values and only breaks their link with `y`. Other values also "
    "test how the model copes with data unlike its own.",
    "Why importance shuffles a column instead of blanking it.",
)
ONE_SHUFFLE = Mistake(
    "shuffles-not-repeated",
    "One shuffle is one random draw, and an average needs several. Is a new order drawn in each "
    "repeat?",
    "Permutation importance is an average over independent shuffles.",
)
NO_BASELINE = Mistake(
    "baseline-not-subtracted",
    "Importance is the rise in the error: a difference from the error on the untouched rows.",
    "A column that the model ignores must have an importance of 0.",
)
SIGN_FLIPPED = Mistake(
    "importance-sign-flipped",
    "An error goes up when a useful column is spoilt. Which way round do you subtract?",
    "A drop in a score is a rise in an error.",
)
SQUARED = Mistake(
    "importance-from-squared-error",
    "That is how squared errors behave. This exercise measures the mean absolute error.",
    "Importance has the units of the error that it is measured with.",
)


@dataclass(frozen=True)
class Measured:
    """An answer's importances, and the altered tables that it showed to the model."""

    importances: Array
    tables: list[dict[str, Any]]

    def of(self, group: list[int]) -> list[dict[str, Any]]:
        """The tables in which just this group was altered."""
        return [table for table in self.tables if table["columns"] == sorted(group)]


def measure(
    answer: Answer, data: tuple[Array, Array, Array], groups: list[list[int]], *rest: int
) -> Measured:
    """Call the answer on a linear model. `data` is its weights, `X` and `y`."""
    call = answer.observe(WeightedSum(*data), *data[1:], groups, *rest)
    return Measured(as_vector(call.value, "The result", len(groups)), call.events("table"))


def example(scale: float = 1.0) -> tuple[Array, Array, Array]:
    """A model that uses the first three of four columns, and rows that it fits well."""
    rng = np.random.default_rng(0)
    weights, X = np.array([3.0, 2.0, 1.5, 0.0]), scale * rng.normal(size=(300, 4))
    return weights, X, X @ weights + scale * rng.normal(0, 0.4, 300)


GROUPS, N_REPEATS = [[3], [0, 1], [2]], 4


@pytest.fixture(scope="module")
def measured(answer: Answer) -> Measured:
    return measure(answer, example(), GROUPS, N_REPEATS, 0)


@pytest.mark.gate
def test_returns_one_number_per_group_from_altered_rows(measured: Measured) -> None:
    expect(measured.tables, "The model was never asked to predict an altered copy of `X`.")


@pytest.mark.points(2)
def test_shuffles_one_whole_group_at_a_time(measured: Measured) -> None:
    for table in measured.tables:
        columns = table["columns"]
        seen = f"The groups were {GROUPS}, but in one table the altered columns were {columns}."
        within_a_group = any(set(columns) <= set(group) for group in GROUPS)
        expect(columns in GROUPS, seen, GROUP_SPLIT if within_a_group else NOT_RESTORED)
        seen = f"Columns {columns} no longer held the same values."
        expect(table["same_values"], seen, VALUES_REPLACED)
        seen = f"Columns {columns} were put in different orders."
        expect(table["same_rows"], seen, GROUP_SPLIT)


@pytest.mark.points(1)
def test_draws_a_new_shuffle_in_each_repeat(measured: Measured) -> None:
    tables = measured.of(GROUPS[0])
    count = len({table["order"] for table in tables})
    seen = f"With `n_repeats={N_REPEATS}`, different shuffles of the first group numbered {count}."
    shuffled_once = count == 1 and tables[0]["same_values"]
    expect(count == N_REPEATS, seen, ONE_SHUFFLE if shuffled_once else None)


@pytest.mark.points(1)
def test_an_ignored_column_scores_zero_and_a_useful_one_more(measured: Measured) -> None:
    weights, X, y = example()
    ignored, useful, _ = measured.importances
    seen = f"The model ignores column 3, but its importance was {ignored:.4g}."
    expect_close(ignored, 0, seen, {NO_BASELINE: np.mean(np.abs(X @ weights - y))})
    seen = f"The model relies on columns 0 and 1, but their importance was {useful:.4g}."
    expect(useful > 0, seen, SIGN_FLIPPED if useful < 0 else None)


@pytest.mark.points(1)
def test_is_in_the_units_of_y(answer: Answer, measured: Measured) -> None:
    growth = measure(answer, example(10), GROUPS, N_REPEATS, 0).importances[1]
    growth /= measured.importances[1]
    seen = f"With every error 10 times as large, an importance grew {growth:.3g} times."
    expect(7 < growth < 14, seen, SQUARED if 70 < growth < 140 else None)


@pytest.mark.points(1)
def test_the_seed_decides_the_shuffles(answer: Answer, measured: Measured) -> None:
    again, other = (measure(answer, example(), GROUPS, N_REPEATS, seed) for seed in (0, 1))
    same = is_close(again.importances, measured.importances)
    expect(same, "The same seed gave different results.", SEED_IGNORED)
    expect(other.tables != measured.tables, "Another seed gave the same tables.", SEED_IGNORED)


@pytest.mark.points(1)
def test_leaves_its_inputs_unchanged(answer: Answer) -> None:
    weights, X, y = example()
    expect_inputs_unchanged(answer, WeightedSum(weights, X, y), X, y, GROUPS, 1, 0)
