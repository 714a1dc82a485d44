"""Public checks and hints for `split_three_ways`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, Mistake, expect_inputs_unchanged, fail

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
)


def expect_fractions_of_all_rows(split: Split) -> None:
    """Fail unless both held-out parts have their size, to within two rows."""
    n_rows, sizes = len(split.table.y), split.table.held_out
    both = sum(sizes.values())
    for part, size in sizes.items():
        got, other = len(split.rows[part]), both - size
        if is_near(got, size * n_rows, 2):
            continue
        suspects = {
            NOT_RESCALED: [size * (1 - other), size * both, (1 - other) * both],
            SIZES_SWAPPED: [other, 1 - both],
        }
        matches = [
            mistake
            for mistake, fractions in suspects.items()
            if any(is_near(got, fraction * n_rows, 2) for fraction in fractions)
        ]
        fail(
            f"With `val_size={sizes['val']}` and `test_size={sizes['test']}`, `X_{part}` should "
            f"have about {size * n_rows:.0f} of the {n_rows} rows, but it has {got}.",
            None if len(matches) > 1 else matches[0] if matches else WRONG_SIZE,
        )


@pytest.fixture(scope="module")
def split(answer: Answer, seed: int) -> Split:
    rng = np.random.default_rng(seed)
    table = make_table(rng, np.sort(rng.normal(size=600)), val=0.15, test=0.3)
    return run_split(answer, table, draw_seed(rng))


@pytest.mark.gate
def test_returns_six_parts_of_the_table(split: Split) -> None:
    """Returns the six parts, made of the table's rows."""


@pytest.mark.points(2)
def test_both_sizes_are_fractions_of_all_the_rows(split: Split) -> None:
    expect_fractions_of_all_rows(split)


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
