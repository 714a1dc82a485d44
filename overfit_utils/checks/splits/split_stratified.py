"""Public checks and hints for `split_stratified`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, Mistake, expect, expect_inputs_unchanged

from ._split_properties import (
    SIZES_SWAPPED,
    WRONG_SIZE,
    expect_each_row_once,
    expect_labels_follow_rows,
    expect_seed_decides,
    expect_shuffled,
    is_near,
)
from ._splitting import Split, draw_seed, make_table, run_split

HINTS = [
    "By hand: make a small random split of each class on its own, then put the pieces together.",
    "`np.unique(y)` lists the classes, and `np.flatnonzero(y == label)` gives one class's rows.",
    "With the library: read the parameters in `help(train_test_split)`. One takes the seed, and "
    "one takes the labels whose proportions are to be kept.",
]

NOT_STRATIFIED = Mistake(
    "split-not-stratified",
    "The test set does not have the mix of the whole table, so its score misleads. "
    "Does each class give up the same fraction of its own rows?",
    "Stratifying: the same fraction of each class, not of the table and not the same count.",
)


def expect_same_fraction_of_each_class(split: Split) -> None:
    """Fail unless each class has its share of rows in the test set."""
    y, test_size = split.table.y, split.table.held_out["test"]
    held, labels = y[split.rows["test"]], np.unique(y)
    if sum(map(len, split.rows.values())) != len(y):
        expect_each_row_once(split)  # lost or extra rows would explain a wrong count
    counts, totals = (np.sum(part[:, None] == labels, axis=0) for part in (held, y))
    same_count_of_each = np.array_equal(counts, np.minimum(counts.max(), totals))
    mistake = WRONG_SIZE
    if same_count_of_each or is_near(len(held), test_size * len(y), len(labels)):
        mistake = NOT_STRATIFIED
    elif is_near(len(held), (1 - test_size) * len(y), len(labels)):
        mistake = SIZES_SWAPPED
    for label, got, total in zip(labels, counts, totals, strict=True):
        expect(
            # Rounding the whole test set first, as scikit-learn does, can add a part of a row.
            is_near(got, test_size * total, 1 + total / len(y)),
            f"With `test_size={test_size}`, about {test_size * total:.0f} of the {total} rows of "
            f"class {label} belong in the test set, but it has {got}.",
            mistake,
        )


@pytest.fixture(scope="module")
def split(answer: Answer, seed: int) -> Split:
    rng = np.random.default_rng(seed)
    y = np.repeat([0, 1, 2, 3, 4, 9], [600, 400, 300, 200, 80, 20])
    return run_split(answer, make_table(rng, y, test=0.25), draw_seed(rng))


@pytest.mark.gate
def test_returns_four_parts_of_the_table(split: Split) -> None:
    """Returns the four parts, made of the table's rows."""


@pytest.mark.points(3)
def test_holds_out_the_same_fraction_of_each_class(split: Split) -> None:
    expect_same_fraction_of_each_class(split)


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
