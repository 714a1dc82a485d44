"""Public checks and hints for `split_train_test`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, expect_inputs_unchanged

from ._split_properties import (
    expect_each_row_once,
    expect_labels_follow_rows,
    expect_seed_decides,
    expect_shuffled,
    expect_test_count,
)
from ._splitting import Split, draw_seed, make_table, run_split

HINTS = [
    "Leave the rows where they are, and shuffle the row numbers 0, 1, ..., n - 1.",
    "`np.random.default_rng(seed)` makes a generator. Look at what its `permutation(10)` gives.",
    "Cut the shuffled numbers in two at one place. An array of row numbers picks those rows, as "
    "in `X[[4, 0, 2]]`, and the same numbers pick their labels.",
]


@pytest.fixture(scope="module")
def split(answer: Answer, seed: int) -> Split:
    rng = np.random.default_rng(seed)
    table = make_table(rng, np.sort(rng.normal(size=300)), test=0.2)
    return run_split(answer, table, draw_seed(rng))


@pytest.mark.gate
def test_returns_four_parts_of_the_table(split: Split) -> None:
    """Returns the four parts, made of the table's rows."""


@pytest.mark.points(1)
def test_holds_out_the_fraction_asked_for(answer: Answer, rng: np.random.Generator) -> None:
    for test_size in (0.2, 0.35):
        table = make_table(rng, rng.normal(size=60), test=test_size)
        held = run_split(answer, table, draw_seed(rng)).rows["test"]
        expect_test_count(len(held), 60, test_size, "rows")


@pytest.mark.points(1)
def test_every_row_is_in_exactly_one_part(split: Split) -> None:
    expect_each_row_once(split)


@pytest.mark.points(1)
def test_labels_stay_with_their_rows(split: Split) -> None:
    expect_labels_follow_rows(split)


@pytest.mark.points(1)
def test_rows_are_picked_at_random(split: Split) -> None:
    expect_shuffled(split)


@pytest.mark.points(1)
def test_the_seed_decides_the_split(answer: Answer, split: Split) -> None:
    expect_seed_decides(answer, split)


@pytest.mark.points(1)
def test_leaves_its_inputs_unchanged(answer: Answer, split: Split) -> None:
    expect_inputs_unchanged(answer, *split.table.arguments(split.seed))
