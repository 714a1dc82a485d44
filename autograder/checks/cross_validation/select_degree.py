"""Hidden checks for `select_degree`.

Each problem has one answer whichever way it is cross-validated: k folds, repeated folds or
leave-one-out, errors averaged or pooled, the lowest error or the one-standard-error rule.
"""

from collections import Counter

import numpy as np
import pytest

from overfit_utils.checking import Answer, Mistake, expect
from overfit_utils.checking.mistakes import SEED_IGNORED
from overfit_utils.checks.cross_validation._degree_trials import (
    Trial,
    draw_arch,
    draw_polynomial,
    draw_ripples,
    expect_picks,
    expect_sorted_rows_to_work,
    no_fit_was_seen,
    run_trial,
)
from overfit_utils.checks.cross_validation._folds import draw_seed
from overfit_utils.checks.cross_validation._mistakes import ROWS_DROPPED
from overfit_utils.checks.cross_validation._unseen_folds import (
    CLOSE_CALLS,
    draw_close_call,
    expect_every_row_to_sway_the_choice,
    repeats_itself,
)

ONE_SPLIT = Mistake(
    "one-split-for-cross-validation",
    "That is a single validation set, and the choice rests on which rows fell into it. In "
    "cross-validation every row takes a turn at being held out.",
    "Cross-validation against one train-validation split.",
)
FOLDS_NOT_AVERAGED = Mistake(
    "some-folds-ignored",
    "Your function held that row out, yet its error did not count. Do you average over all "
    "the folds, or keep only the last, the best or the middle one?",
    "The cross-validated error is the mean over every fold.",
)

Results = tuple[list[Trial], list[int]]


@pytest.fixture(scope="module")
def results(answer: Answer, seed: int) -> Results:
    rng = np.random.default_rng(seed)
    low, high = int(rng.integers(2, 4)), int(rng.integers(4, 7))
    # The true degree, the candidates, and the best candidate.
    problems = [
        (low, [10, 8, low, low - 1], low),
        (high, [high - 1, 1, high], high),
        (low, [low + 1, 1, 10], low + 1),
        (high, [2, 10, high], high),
    ]
    trials = [
        run_trial(answer, *draw_polynomial(rng, true, int(rng.choice([29, 31]))), degrees, state)
        for (true, degrees, _), state in zip(
            problems, [0, *rng.integers(10**9, size=3).tolist()], strict=True
        )
    ]
    return trials, [want for *_, want in problems]


@pytest.mark.points(4)
def test_finds_the_best_degree_in_lists_with_gaps_and_in_any_order(results: Results) -> None:
    expect_picks(*results)


@pytest.mark.points(1)
def test_keeps_a_straight_line_when_that_is_enough(
    answer: Answer, rng: np.random.Generator
) -> None:
    trial = run_trial(answer, *draw_polynomial(rng, 1, 26), [8, 1], draw_seed(rng))
    expect(trial.picked == 1, f"Of [8, 1], rows along a straight line gave {trial.picked}.")


@pytest.mark.points(4)
def test_sorted_rows_of_another_curve(answer: Answer, rng: np.random.Generator) -> None:
    X, y = draw_ripples(rng, 11)
    expect_sorted_rows_to_work(answer, rng, X[::-1].copy(), y[::-1].copy(), [8, 2], draw_seed(rng))


@pytest.mark.points(2)
def test_every_row_takes_a_turn_in_validation(
    answer: Answer, rng: np.random.Generator, results: Results
) -> None:
    if no_fit_was_seen(results[0]):
        expect_every_row_to_sway_the_choice(answer, rng)
    for trial in results[0]:
        expect(len(trial.folds) != 1, "All your fits held out the same rows.", ONE_SPLIT)
        turns = Counter(row for rows in trial.folds for row in rows)
        # Leftover rows are either never held out, or left out of every fit.
        once = sum(count == 1 for count in turns.values())
        always = sum(count == len(trial.folds) for count in turns.values())
        k = len(trial.folds)
        expect(
            k < 3 or once + always != len(turns) or not 0 < trial.n_rows - once < k,
            f"Only {once} of the {trial.n_rows} rows were given a turn in your {k} folds.",
            ROWS_DROPPED,
        )


@pytest.mark.points(2)
def test_every_fold_counts_towards_the_choice(
    answer: Answer, rng: np.random.Generator, results: Results
) -> None:
    mostly_right = sum(trial.picked == want for trial, want in zip(*results, strict=True)) > 2
    X, y = draw_arch(rng, far_y=0.4)
    seed = draw_seed(rng)
    for row in rng.choice(20, 4, replace=False).tolist():
        trial = run_trial(answer, np.roll(X, row + 1, 0), np.roll(y, row + 1), [4, 1], seed)
        held_out = any(row in rows for rows in trial.folds)
        if len(trial.folds) > 1 and not held_out:  # repeated random splits may miss a row
            continue
        expect(
            trial.picked != 4,
            "Degree 4 predicts one of these rows so badly that its mean validation error is far "
            "above a line's, but your function picked it.",
            FOLDS_NOT_AVERAGED if mostly_right and len(trial.folds) > 1 else None,
        )
        expect(trial.picked == 1, f"Of the degrees [4, 1], your function returned {trial.picked}.")


@pytest.mark.points(1)
def test_a_close_call_goes_the_same_way_each_time(
    answer: Answer, rng: np.random.Generator, results: Results
) -> None:
    count = CLOSE_CALLS if no_fit_was_seen(results[0]) else 1
    expect(
        repeats_itself(answer, [draw_close_call(rng) for _ in range(count)]),
        "Two calls with the same rows and a seed of 0 did not go the same way.",
        SEED_IGNORED,
    )
