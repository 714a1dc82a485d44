"""Hidden checks for `make_folds`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer
from overfit_utils.checks.cross_validation._folds import draw_seed
from overfit_utils.checks.cross_validation.make_folds import (
    Folds,
    expect_each_row_validated_once,
    expect_even_sizes,
    expect_the_seed_to_decide,
    expect_training_on_the_rest,
    folds_from,
)


@pytest.fixture(scope="module")
def cases(answer: Answer, seed: int) -> list[tuple[int, Folds]]:
    """The most leftover rows, the fewest, two folds, and a fold for each row."""
    rng = np.random.default_rng(seed)
    k, size = int(rng.integers(6, 11)), int(rng.integers(5, 12))
    shapes = [(k * size + k - 1, k), (k * size + 1, k), (2 * size + 1, 2), (k, k)]
    return [(n_rows, folds_from(answer, n_rows, k, draw_seed(rng))) for n_rows, k in shapes]


@pytest.mark.points(3)
def test_awkward_sizes_still_validate_every_row_once(cases: list[tuple[int, Folds]]) -> None:
    for n_rows, folds in cases:
        expect_each_row_validated_once(folds, n_rows)


@pytest.mark.points(3)
def test_awkward_sizes_still_train_on_the_other_rows(cases: list[tuple[int, Folds]]) -> None:
    for n_rows, folds in cases:
        expect_training_on_the_rest(folds, n_rows)


@pytest.mark.points(1)
def test_leftover_rows_are_shared_out(cases: list[tuple[int, Folds]]) -> None:
    for _, folds in cases:
        expect_even_sizes(folds)


@pytest.mark.points(1)
def test_zero_is_a_seed_like_any_other(answer: Answer) -> None:
    expect_the_seed_to_decide(answer, 0)
