"""Hidden checks for `split_train_test`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer
from overfit_utils.checks.splits._split_properties import (
    expect_each_row_once,
    expect_labels_follow_rows,
    expect_seed_decides,
    expect_shuffled,
    expect_test_count,
)
from overfit_utils.checks.splits._splitting import Split, draw_seed, make_table, run_split


@pytest.fixture(scope="module")
def splits(answer: Answer, seed: int) -> list[Split]:
    """Splits of a long sorted table, then of awkward ones: few rows, one column, square."""
    rng = np.random.default_rng(seed)
    tables = [
        make_table(rng, np.sort(rng.integers(3, size=rng.integers(301, 400))), test=0.337),
        make_table(rng, rng.normal(size=rng.integers(41, 60)), n_columns=1, test=0.125),
        make_table(rng, rng.normal(size=97), n_columns=5, test=0.71),
        make_table(rng, rng.normal(size=11), n_columns=11, test=0.3),
    ]
    return [run_split(answer, table, draw_seed(rng)) for table in tables]


@pytest.mark.points(2)
def test_the_size_is_right_for_awkward_fractions(splits: list[Split]) -> None:
    for split in splits:
        held, total = len(split.rows["test"]), len(split.table.y)
        expect_test_count(held, total, split.table.held_out["test"], "rows")


@pytest.mark.points(3)
def test_no_row_is_lost_or_used_twice(splits: list[Split]) -> None:
    for split in splits:
        expect_each_row_once(split)


@pytest.mark.points(3)
def test_labels_stay_with_their_rows_in_other_tables(splits: list[Split]) -> None:
    for split in splits:
        expect_labels_follow_rows(split)


@pytest.mark.points(3)
def test_a_sorted_table_is_sampled_throughout(splits: list[Split]) -> None:
    expect_shuffled(splits[0])


@pytest.mark.points(1)
def test_zero_is_a_seed_like_any_other(answer: Answer, splits: list[Split]) -> None:
    expect_seed_decides(answer, run_split(answer, splits[0].table, 0))
