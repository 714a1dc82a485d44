"""Public checks and hints for `split_by_group`."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from overfit_utils.checking import Answer, CheckFailed, Mistake, expect
from overfit_utils.checking.cases import case_of

from . import _split_properties as shared
from ._splitting import Split, Table, make_table, run_split

HINTS = [
    "Decide which groups to hold out first. The rows then follow their groups.",
    "`np.unique(groups)` lists each group once. Pick from that list as you would pick from the "
    "row numbers for an ordinary split.",
    "`np.isin` tells you, for each row, whether its group is in a list. A mask of True and False "
    "can index an array, and `~` turns it round.",
]

GROUP_STRADDLES = Mistake(
    "group-on-both-sides",
    "The model can recognise such a group from its training rows, so the test rows are not really "
    "new to it. Do you draw rows in place of groups, or do the two parts go by different lists of "
    "groups?",
    "Split by whatever will be new when the model is used: the patient, not the recording.",
    "concept",
)
ROWS_COUNTED = Mistake(
    "rows-counted-for-groups",
    "The size is right only when every group is a single row. Each group should count once and "
    "have the same chance, however many rows it has. What do you count, and what do you draw from?",
    "In a grouped split the group is the unit: count and draw from np.unique(groups).",
    "concept",
)
NUMBERING_ASSUMED = Mistake(
    "group-numbering-assumed",
    "Real patient numbers do not run 0, 1, 2, ... Are you picking from the numbers that occur in "
    "`groups`, or from a range of your own?",
    "A group's number is a name, not a position: draw from np.unique(groups).",
    "slip",
)


def expect_fraction_of_whole_groups(answer: Answer, split: Split) -> None:
    on_both_sides = len(np.intersect1d(split.units("train"), split.units("test")))
    if np.isin(split.rows["test"], split.rows["train"]).any():
        shared.expect_each_row_once(split)  # shared rows would be the cause
    expect(not on_both_sides, f"{on_both_sides} groups had rows in both sets.", GROUP_STRADDLES)
    try:
        shared.expect_sizes(split)
    except CheckFailed as failure:
        table, (_, firsts) = split.table, np.unique(split.table.units, return_index=True)
        singles = replace(table, X=table.X[firsts], y=table.y[firsts], groups=table.units[firsts])
        failure.case = case_of([call for call in answer.calls if call.args[0] is table.X][-1:])
        with suppress(CheckFailed):
            shared.expect_sizes(run_split(answer, singles))
            failure.mistake = ROWS_COUNTED
        raise


def table(rng: np.random.Generator) -> Table:
    groups = np.repeat(np.arange(200), rng.integers(3, 7, 200))
    return make_table(rng, rng.normal(size=len(groups)).round(2), groups=groups, test=0.25)


splits = shared.one_split_of(table)
test_returns_four_parts_that_depend_on_the_table = shared.depends_on_the_table(table)
test_divides_up_the_rows_of_the_table = shared.divides_the_table


@pytest.mark.points(6)
def test_holds_out_that_fraction_of_the_groups_whole(answer: Answer, splits: list[Split]) -> None:
    expect_fraction_of_whole_groups(answer, splits[0])


@pytest.mark.points(1)
def test_group_numbers_may_have_gaps(answer: Answer, splits: list[Split]) -> None:
    """Splits a table with other group numbers."""
    (split,) = splits
    renumbered = replace(split.table, groups=3 * split.table.units + 100)
    rule = partial(expect_fraction_of_whole_groups, answer)
    shared.expect_any_numbers_allowed(answer, split, renumbered, rule, NUMBERING_ASSUMED)


test_every_row_is_in_exactly_one_part = shared.uses_each_row_once
test_labels_stay_with_their_rows = shared.keeps_labels_with_rows
test_groups_are_picked_at_random = shared.picks_at_random
test_the_seed_decides_the_split = shared.follows_the_seed(7)
test_leaves_its_inputs_unchanged = shared.leaves_the_table_unchanged(table)
