"""Public checks and hints for `split_stratified`."""

from dataclasses import replace

import numpy as np
import pytest

from overfit_utils.checking import Answer, Mistake, fail

from . import _split_properties as shared
from ._splitting import Split, Table, make_table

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
    "concept",
)
LABELS_ASSUMED = Mistake(
    "class-numbering-assumed",
    "Labels do not always run 0, 1, 2, ... Do you go through the labels that occur in `y`, or "
    "through a range of your own?",
    "A label is a name, not a position: loop over np.unique(y).",
    "slip",
)


def expect_same_fraction_of_each_class(split: Split) -> None:
    y, test_size = split.table.y, split.table.held_out["test"]
    labels, totals = np.unique(y, return_counts=True)
    held = np.sum(y[split.rows["test"], None] == labels, axis=0)
    # Rounding the whole test set first, as scikit-learn does, can add a part of a row.
    excess, slack = held - test_size * totals, 1 + totals / len(y)
    if not np.any(test_size * totals % 1):  # there is nothing to round
        slack = np.full(len(totals), 0.5)
    if shared.is_near(excess, 0, slack):
        return
    # Is there no one fraction, right or wrong, that all the classes roughly give up?
    is_uneven = max((held - 2.5) / totals) > min((held + 2.5) / totals)
    mistake = shared.WRONG_SIZE
    if shared.is_near(excess.sum(), 0) or (is_uneven and max(excess) > 2.5):
        mistake = NOT_STRATIFIED
    else:
        shared.expect_each_row_once(split)
    if shared.is_near(totals - held, test_size * totals, slack):
        mistake = shared.SIZES_SWAPPED
    at = np.argmax(abs(excess) - slack)
    fail(
        f"With `test_size={test_size}`, about {test_size * totals[at]:.0f} of the {totals[at]} "
        f"rows of class {labels[at]} belong in the test set, but it has {held[at]}.",
        mistake,
    )


def table(rng: np.random.Generator) -> Table:
    return make_table(rng, np.repeat(np.arange(6), [600, 400, 300, 200, 80, 20]), test=0.25)


splits = shared.one_split_of(table)
test_returns_four_parts_that_depend_on_the_table = shared.depends_on_the_table(table)
test_divides_up_the_rows_of_the_table = shared.divides_the_table


@pytest.mark.points(6)
def test_holds_out_the_same_fraction_of_each_class(splits: list[Split]) -> None:
    expect_same_fraction_of_each_class(splits[0])


@pytest.mark.points(1)
def test_labels_may_be_any_whole_numbers(answer: Answer, splits: list[Split]) -> None:
    """Splits a table with other labels."""
    (split,) = splits
    renumbered = replace(split.table, y=3 * split.table.y - 1)
    rule = expect_same_fraction_of_each_class
    shared.expect_any_numbers_allowed(answer, split, renumbered, rule, LABELS_ASSUMED)


test_every_row_is_in_exactly_one_part = shared.uses_each_row_once
test_labels_stay_with_their_rows = shared.keeps_labels_with_rows
test_rows_are_picked_at_random = shared.picks_at_random
test_the_seed_decides_the_split = shared.follows_the_seed(7)
test_leaves_its_inputs_unchanged = shared.leaves_the_table_unchanged(table)
