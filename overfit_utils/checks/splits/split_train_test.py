"""Public checks and hints for `split_train_test`."""

import numpy as np
import pytest

from . import _split_properties as shared
from ._splitting import Split, Table, make_table

HINTS = [
    "Leave the rows where they are, and shuffle the row numbers 0, 1, ..., n - 1.",
    "`np.random.default_rng(seed)` makes a generator. Look at what its `permutation(10)` gives.",
    "Cut the shuffled numbers in two at one place. An array of row numbers picks those rows, as "
    "in `X[[4, 0, 2]]`, and the same numbers pick their labels.",
]


def table(rng: np.random.Generator) -> Table:
    return make_table(rng, np.sort(rng.normal(size=300)).round(2), test=0.3)


splits = shared.one_split_of(table)
test_returns_four_parts_that_depend_on_the_table = shared.depends_on_the_table(table)
test_divides_up_the_rows_of_the_table = shared.divides_the_table


@pytest.mark.points(2)
def test_holds_out_the_fraction_asked_for(splits: list[Split]) -> None:
    shared.expect_sizes(splits[0])


test_every_row_is_in_exactly_one_part = shared.uses_each_row_once
test_labels_stay_with_their_rows = shared.keeps_labels_with_rows
test_rows_are_picked_at_random = shared.picks_at_random
test_the_seed_decides_the_split = shared.follows_the_seed(7)
test_leaves_its_inputs_unchanged = shared.leaves_the_table_unchanged(table)
