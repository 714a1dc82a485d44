"""Hidden checks for `count_winners`."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pytest

from autograder.references import mae, mse
from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, Mistake, draw_seed, remembered
from overfit_utils.checking.agreement import Variant
from overfit_utils.checking.mistakes import (
    BROADCAST,
    OFF_BY_ONE,
    OTHER_MEASURE,
    REORDERED,
    SEED_IGNORED,
)
from overfit_utils.checks._mistakes import (
    CHOSEN_BY_TRAINING_ERROR,
    LARGEST_LOSS_PICKED,
    POSITION_FOR_DEGREE,
    VALIDATION_ROWS_FITTED,
)
from overfit_utils.checks.degree_sweeps._examples import Examples, expect_also
from overfit_utils.checks.degree_sweeps._mistakes import RETURNS_INSIDE_LOOP
from overfit_utils.checks.degree_sweeps.count_winners import LOSERS_DROPPED, expect_counts

from ..curves import draw_curve
from ._problems import (
    LAST_RESULT_ONLY,
    SIZE_ASSUMED,
    WRONG_FITS,
    all_rows,
    errors,
    training,
    trying,
    validation,
)

OTHER_SPLIT = Mistake(
    "split-not-as-stated",
    "Those are the counts for other splits than the statement's. Compare your call of "
    "`train_test_split` with it: the size, the seed, and which part you fit to.",
    "The arguments of `train_test_split`, and the order of its results.",
    "slip",
)
ONE_SPLIT = Mistake(
    "every-split-the-same",
    "Every seed holds out the same rows, so the counts cannot show how much of a win is luck. Is "
    "shuffling off, is the seed fixed, or is the split made before the loop?",
    "The seed of a split matters only if the rows are shuffled.",
    "concept",
)
BEST_CARRIED_OVER = Mistake(
    "best-carried-between-splits",
    "Errors from earlier splits are still in the race on later ones. Each split is a contest of "
    "its own: what do you reset when a new seed begins?",
    "What belongs before a loop, and what inside it.",
    "slip",
)
TALLY_WRONG = Mistake(
    "wins-mistallied",
    "Each split should add exactly one win, once all its degrees have been tried. In which loop "
    "is the line that counts, and does it add to the count or replace it?",
    "What belongs inside an inner loop, and what after it.",
    "slip",
)
SPLIT_FOR_EACH = Mistake(
    "degrees-judged-on-different-splits",
    "Each degree was given a split of its own, so one can win by drawing easier rows. Make the "
    "split once for each seed, and judge every degree on it.",
    "A fair comparison scores all the candidates on the same rows.",
    "concept",
)
NOT_COUNTED = Mistake(
    "winners-not-counted",
    "That is the winner of each split. One step is missing: how often did each degree win?",
    "Turning a list of winners into a tally.",
    "slip",
)


def shuffled(seed: int, n_rows: int) -> Array:
    """The order that `train_test_split` draws, without the cost of its input checks."""
    return np.random.RandomState(seed).permutation(n_rows)


@remembered
def table(
    X: Array,
    y: Array,
    degrees: list[int],
    seeds: list[int],
    share: float = 0.3,
    order: Callable[[int, int], Array] = shuffled,
    **scoring: Any,
) -> Array:
    """A row of errors for each seed."""
    parts = (np.split(order(seed, len(y)), [int(np.ceil(share * len(y)))]) for seed in seeds)
    return np.array([errors((X[t], y[t], X[v], y[v]), degrees, **scoring) for v, t in parts])


def tally(table: Array) -> Array:
    return np.bincount(table.argmin(axis=1), minlength=table.shape[1])


def reference(*args: Any, count: Callable[[Array], Any] = tally, **options: Any) -> Any:
    return count(table(*args, **options))


def winners(*args: Any) -> Array:
    return np.take(args[2], table(*args).argmin(axis=1))


def leaders_so_far(table: Array) -> Array:
    at = np.arange(table.shape[1])
    return np.sum([tally(np.where(at <= last, table, np.inf)) for last in at], axis=0)


def split_for_each(X: Array, y: Array, degrees: list[int], seeds: list[int], steps: Any) -> Array:
    pairs = zip(degrees, steps(degrees), strict=True)
    return tally(np.hstack([table(X, y, [d], [s + step for s in seeds]) for d, step in pairs]))


LOOKALIKES: dict[Mistake, list[Variant]] = {
    CHOSEN_BY_TRAINING_ERROR: [partial(reference, measured=training)],
    VALIDATION_ROWS_FITTED: [partial(reference, fitted=all_rows)],
    OTHER_MEASURE: [partial(reference, error=mae)],
    OTHER_SPLIT: [
        *(partial(reference, share=share) for share in (0.25, 0.2, 0.7)),
        partial(reference, fitted=validation, measured=training),
        partial(reference, order=lambda seed, n: np.random.default_rng(seed).permutation(n)),
        partial(reference, order=lambda seed, n: shuffled(seed, n)[::-1]),
    ],
    LARGEST_LOSS_PICKED: [partial(reference, count=lambda errors: tally(-errors))],
    SEED_IGNORED: trying(
        reference,
        lambda seeds: range(len(seeds)),
        lambda seeds: seeds[:1] * len(seeds),
        *(lambda seeds, seed=seed: [seed] * len(seeds) for seed in (0, 1, 42)),
    ),
    ONE_SPLIT: [partial(reference, order=lambda seed, n: np.arange(n)[::-1])],
    RETURNS_INSIDE_LOOP: trying(reference, lambda seeds: seeds[:1]),
    LAST_RESULT_ONLY: trying(reference, lambda seeds: seeds[-1:]),
    BEST_CARRIED_OVER: [
        partial(reference, count=lambda e: tally(np.minimum.accumulate(e))),
        partial(reference, count=lambda e: tally(np.cumsum(e, axis=0))),
    ],
    REORDERED: [lambda X, y, degrees, seeds: reference(X, y, sorted(degrees), seeds)],
    LOSERS_DROPPED: [
        partial(reference, count=lambda errors: tally(errors)[tally(errors) > 0]),
        partial(reference, count=lambda errors: np.bincount(errors.argmin(axis=1))),
        lambda *args: np.unique(winners(*args), return_counts=True)[1],
    ],
    POSITION_FOR_DEGREE: [
        lambda *args: np.bincount(winners(*args), minlength=max(args[2]) + 1),
        lambda *args: np.bincount(winners(*args), minlength=max(args[2]) + 1)[1:],
    ],
    NOT_COUNTED: [winners],
    TALLY_WRONG: [
        partial(reference, count=lambda e: tally(e) > 0),
        partial(reference, count=lambda e: np.sum(e == np.minimum.accumulate(e, 1), axis=0)),
        partial(reference, count=leaders_so_far),
    ],
    SPLIT_FOR_EACH: [partial(split_for_each, steps=f) for f in (list, lambda d: range(len(d)))],
    BROADCAST: [partial(reference, error=lambda y, p: mse(y[:, None], p))],
    **{name: [partial(reference, fit=fit) for fit in fits] for name, fits in WRONG_FITS.items()},
}
LOOKALIKES[OFF_BY_ONE] += [
    *trying(reference, lambda seeds: seeds[1:], lambda seeds: seeds[:-1]),
    partial(reference, count=lambda e: np.roll(tally(e), 1)),
    partial(reference, count=lambda e: np.roll(tally(e), -1)),
]


@lru_cache(maxsize=32)
def draw_examples(seed: int) -> Examples:
    """Close races, on which no two of the commonest mistakes give the same counts."""
    rng = np.random.default_rng(seed)
    while True:
        problems = [
            (
                *draw_curve(rng).sample(rng, n_rows),
                degrees,
                [draw_seed(rng) for _ in range(n_seeds)],
            )
            for n_rows, degrees, n_seeds in [(31, [4, 7, 3, 5, 1], 9), (27, [6, 2, 4, 3], 5)]
        ]
        ranked = [np.sort(table(*args)) for args in problems]
        if any(np.any(rows[:, 1] < 1.001 * rows[:, 0]) for rows in ranked):
            continue
        examples = [(args, reference(*args)) for args in problems]
        if any(np.count_nonzero(wins) <= 2 for _, wins in examples):
            continue
        rivals = [reference, *(LOOKALIKES[mistake][0] for mistake in list(LOOKALIKES)[:4])]
        counts = {str([rival(*args) for args in problems]) for rival in rivals}
        if len(counts) == len(rivals):
            unseeded = (str([each(*a) for a in problems]) for each in LOOKALIKES[SEED_IGNORED])
            if counts.isdisjoint(unseeded):
                return examples


@pytest.mark.points(6)
def test_counts_each_win_in_a_close_race(answer: Answer, seed: int) -> None:
    examples = draw_examples(seed)
    expect_counts(answer, examples, LOOKALIKES)
    (X, y, *rest), counts = examples[-1]
    rescaled = [((X, scale * y, *rest), counts) for scale in (0.001, 1000)]
    expect_also(answer, rescaled, examples, SIZE_ASSUMED)
