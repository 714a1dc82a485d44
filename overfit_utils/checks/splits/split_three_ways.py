"""Public checks and hints for `split_three_ways`."""

import numpy as np
import pytest

from overfit_utils.checking import Mistake

from . import _split_properties as shared
from ._splitting import Split, Table, make_table

HINTS = [
    "Work it out for 100 rows, `val_size=0.2` and `test_size=0.3`. How many rows go in each part?",
    "One shuffled array of row numbers can be cut in two places.",
    "If you split twice instead, the second split sees only the rows that the first one left. "
    "What fraction of those is 20 rows?",
]

NOT_RESCALED = Mistake(
    "fraction-not-rescaled",
    "That is the fraction of the rows left by a first split, but both sizes are fractions of all "
    "the rows. How many rows does your second split start from?",
    "A fraction of the remainder is less than that fraction of the whole.",
    "slip",
)


def expect_fractions_of_all_rows(split: Split) -> None:
    val, test = split.table.held_out.values()
    of_the_rest = [(val * (1 - test), test), (val, test * (1 - val))]
    of_both = [((val + test) * share, (val + test) * (1 - share)) for share in (val, 1 - test)]
    shared.expect_sizes(split, slack=2, lookalikes={NOT_RESCALED: of_the_rest + of_both})


def table(rng: np.random.Generator) -> Table:
    return make_table(rng, np.sort(rng.normal(size=600)).round(2), val=0.15, test=0.3)


splits = shared.one_split_of(table)
test_returns_six_parts_that_depend_on_the_table = shared.depends_on_the_table(table)
test_divides_up_the_rows_of_the_table = shared.divides_the_table


@pytest.mark.points(3)
def test_both_sizes_are_fractions_of_all_the_rows(splits: list[Split]) -> None:
    expect_fractions_of_all_rows(splits[0])


test_every_row_is_in_exactly_one_part = shared.uses_each_row_once
test_labels_stay_with_their_rows = shared.keeps_labels_with_rows
test_rows_are_picked_at_random = shared.picks_at_random
test_the_seed_decides_the_split = shared.follows_the_seed(7)
test_leaves_its_inputs_unchanged = shared.leaves_the_table_unchanged(table)
