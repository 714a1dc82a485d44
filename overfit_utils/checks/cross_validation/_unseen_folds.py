"""Judges the folds of a `select_degree` whose fits cannot be watched, by its picks alone."""

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, expect, fail
from overfit_utils.checks.cross_validation._degree_trials import draw_arch, run_trial
from overfit_utils.checks.cross_validation._folds import draw_seed
from overfit_utils.checks.cross_validation._mistakes import FOLDS_DIFFER, ROWS_DROPPED

CLOSE_CALLS = 16  # other folds change the winner of a third to a half of them
N_ROWS = 29
LEFT_OVER = (N_ROWS % 5, N_ROWS % 10)  # by five equal folds, and by ten


def draw_close_call(rng: np.random.Generator) -> tuple[Array, Array]:
    """Noise with just enough of a bend that the folds decide between degrees 1 and 2."""
    x = rng.permutation(np.linspace(-1, 1, 20))
    basis = np.linalg.qr(np.vander(x, 3, increasing=True))[0]
    noise = rng.normal(size=20)
    noise -= basis @ (basis.T @ noise)
    return x.reshape(-1, 1), noise + 1.6 * noise.std() * basis[:, 2]


def repeats_itself(answer: Answer, close_calls: list[tuple[Array, Array]]) -> bool:
    """Whether a second call with the same seed always goes the way of the first."""
    pairs = ([run_trial(answer, X, y, [1, 2], 0) for _ in range(2)] for X, y in close_calls)
    return all((one.picked, one.folds) == (two.picked, two.folds) for one, two in pairs)


def expect_the_order_not_to_matter(answer: Answer, rng: np.random.Generator) -> None:
    """Folds that are drawn afresh for each degree are dealt out differently in another order."""
    close_calls = [draw_close_call(rng) for _ in range(CLOSE_CALLS)]
    changed = sum(
        run_trial(answer, X, y, [1, 2], 0).picked != run_trial(answer, X, y, [2, 1], 0).picked
        for X, y in close_calls
    )
    # Other checks explain a pick that always follows the order, or that the seed does not decide.
    expect(
        changed in (0, CLOSE_CALLS) or not repeats_itself(answer, close_calls),
        f"In {changed} of {CLOSE_CALLS} close calls with the same rows and seed, the degrees "
        "[1, 2] and [2, 1] had different winners.",
        FOLDS_DIFFER,
    )


def expect_every_row_to_sway_the_choice(answer: Answer, rng: np.random.Generator) -> None:
    """Wherever it is put, one terrible miss makes a degree lose."""
    X, y = draw_arch(rng, 0.4, N_ROWS)

    def places_ignored(seed: int) -> int:
        return sum(
            run_trial(answer, np.roll(X, row, 0), np.roll(y, row), [4, 1], seed).picked == 4
            for row in range(N_ROWS)
        )

    # Many random splits are accepted, and they miss a row or two now and then.
    counts = [places_ignored(draw_seed(rng))]
    while len(counts) < 3 and min(counts) >= min(LEFT_OVER):
        counts.append(places_ignored(draw_seed(rng)))
    if min(counts) >= min(LEFT_OVER):
        fail(
            f"A row that degree 4 predicts very badly was put in each of {N_ROWS} places in turn. "
            f"In {counts[0]} of them your function still picked degree 4. Does every row get a "
            "turn at validation, and does every fold count towards the mean?",
            ROWS_DROPPED if len(set(counts)) == 1 and counts[0] in LEFT_OVER else None,
        )
