"""Hidden checks for `split_by_group`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer
from overfit_utils.checks.splits._split_properties import (
    expect_each_row_once,
    expect_labels_follow_rows,
    expect_seed_decides,
    expect_shuffled,
)
from overfit_utils.checks.splits._splitting import Split, draw_seed, make_table, run_split
from overfit_utils.checks.splits.split_by_group import (
    expect_fraction_of_groups,
    expect_groups_kept_whole,
)


@pytest.fixture(scope="module")
def splits(answer: Answer, seed: int) -> list[Split]:
    """Splits of tables whose groups have uneven sizes, scattered rows and numbers with gaps."""
    rng = np.random.default_rng(seed)
    tables = []
    for n_groups, largest, n_columns, test_size in [(211, 5, 3, 0.337), (23, 30, 1, 0.7)]:
        numbers = rng.choice(np.arange(1000, 9000), n_groups, replace=False)
        groups = rng.permutation(np.repeat(numbers, rng.integers(1, largest, n_groups)))
        y = rng.integers(2, size=len(groups))
        tables.append(make_table(rng, y, n_columns=n_columns, groups=groups, test=test_size))
    return [run_split(answer, table, draw_seed(rng)) for table in tables]


@pytest.mark.points(6)
def test_scattered_groups_are_kept_whole(splits: list[Split]) -> None:
    for split in splits:
        expect_groups_kept_whole(split)


@pytest.mark.points(3)
def test_uneven_groups_count_once_each(splits: list[Split]) -> None:
    for split in splits:
        expect_fraction_of_groups(split)


@pytest.mark.points(1)
def test_no_row_is_lost_or_used_twice(splits: list[Split]) -> None:
    for split in splits:
        expect_each_row_once(split)


@pytest.mark.points(2)
def test_labels_stay_with_their_rows_in_other_tables(splits: list[Split]) -> None:
    for split in splits:
        expect_labels_follow_rows(split)


@pytest.mark.points(2)
def test_a_sorted_table_is_sampled_throughout(splits: list[Split]) -> None:
    expect_shuffled(splits[0])


@pytest.mark.points(1)
def test_zero_is_a_seed_like_any_other(answer: Answer, splits: list[Split]) -> None:
    expect_seed_decides(answer, run_split(answer, splits[0].table, 0))
