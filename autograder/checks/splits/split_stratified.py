"""Hidden checks for `split_stratified`."""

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
from overfit_utils.checks.splits.split_stratified import expect_same_fraction_of_each_class


@pytest.fixture(scope="module")
def splits(answer: Answer, seed: int) -> list[Split]:
    """Splits of a sorted table, then of mixed ones with odd labels and a rare class."""
    rng = np.random.default_rng(seed)
    odd_labels = np.repeat([-1, 2, 3, 7, 10, 40], rng.integers(40, 400, 6))
    one_rare = np.repeat([0, 1], [int(rng.integers(150, 200)), 9])
    tables = [
        make_table(rng, np.repeat(np.arange(4), rng.integers(150, 400, 4)), test=0.337),
        make_table(rng, rng.permutation(odd_labels), n_columns=1, test=0.62),
        make_table(rng, rng.permutation(one_rare), n_columns=5, test=0.15),
    ]
    return [run_split(answer, table, draw_seed(rng)) for table in tables]


@pytest.mark.points(8)
def test_rare_classes_and_odd_labels_keep_their_share(splits: list[Split]) -> None:
    for split in splits:
        expect_same_fraction_of_each_class(split)


@pytest.mark.points(2)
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
