"""Hidden checks for `bootstrap_interval`."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, Mistake, draw_seed, expect_close, is_close, remembered
from overfit_utils.checking.mistakes import ROOT, SUMMED
from overfit_utils.checks.capstone.bootstrap_interval import (
    TAILS_DOUBLED,
    expect_varied_means,
    interval,
)

LEVEL_IGNORED = Mistake(
    "interval-level-ignored",
    "The interval is the same whatever the level. The quantiles should follow from `level`.",
    "Working out an interval's quantiles from its level.",
    "slip",
)
FRACTION_AS_PERCENT = Mistake(
    "fraction-given-as-percentile",
    "Both ends lie in the far lower tail. `np.percentile` counts from 0 to 100, and "
    "`np.quantile` from 0 to 1.",
    "Percentiles against quantiles in NumPy.",
    "slip",
)
TOO_FEW = Mistake(
    "too-few-resamples",
    "The ends are right on average, but they jump about from seed to seed. Each rests on the few "
    "resamples in its tail, so you need many more of them.",
    "Quantiles in the tails need thousands of resamples.",
    "slip",
)
ONE_SIDED = Mistake(
    "interval-tails-unequal",
    "One end is in the right place, and the other is not. Each tail should hold half of what the "
    "level leaves over.",
    "A 90% interval runs from the 5th percentile to the 95th.",
    "slip",
)
OTHER_SIZE = Mistake(
    "resample-of-another-size",
    "The width is that of a test set of another size. A mean of more rows varies less, so each "
    "resample must have as many rows as `losses`.",
    "A resample imitates the test set, so it has the same number of rows.",
    "concept",
)
OF_MEDIANS = Mistake(
    "interval-of-the-median",
    "That is an interval for the median loss. The score that you report is the mean.",
    "Each resample gives the same statistic that is reported.",
    "slip",
)
CASES = [(23, 0.5), (120, 0.7), (41, 0.8), (57, 0.9)]  # rows and level
N_SEEDS = 4
# In standard errors. With 1,000 resamples an end scatters by about 0.055, and with 100 by 0.17.
SLACK, MOST_SCATTER = 0.22, 0.105


def middle(level: float) -> Any:
    return [(1 - level) / 2, (1 + level) / 2]


@remembered
def reference(
    losses: Array,
    level: float,
    tails: Callable[[float], Any] = middle,
    statistic: Any = np.mean,
    size: Callable[[int], int] = lambda n: n,
) -> Array:
    resamples = np.random.default_rng(0).choice(losses, (10_000, size(len(losses))))
    return np.quantile(statistic(resamples, axis=1), tails(level))


VARIANTS: list[tuple[Mistake, dict[str, Any]]] = [
    (TAILS_DOUBLED, {"tails": lambda level: [1 - level, level]}),
    *((LEVEL_IGNORED, {"tails": lambda _, fixed=fixed: middle(fixed)}) for fixed in (0.9, 0.95)),
    (FRACTION_AS_PERCENT, {"tails": lambda level: np.divide(middle(level), 100)}),
    (ONE_SIDED, {"tails": lambda level: [(1 - level) / 2, level]}),
    (ONE_SIDED, {"tails": lambda level: [1 - level, (1 + level) / 2]}),
    (ONE_SIDED, {"tails": lambda level: [(1 - level) / 2, 1 - level / 2]}),
    (OF_MEDIANS, {"statistic": np.median}),
    (SUMMED, {"statistic": np.sum}),
    (ROOT, {"statistic": lambda rows, axis: np.sqrt(rows.mean(axis))}),
    *((OTHER_SIZE, {"size": lambda n, k=k: int(n * k)}) for k in (0.5, 0.8)),
]


def explanation(ends: Array, problems: list[tuple[Array, float]], want: Array) -> Mistake | None:
    """The variant that the mean `ends` lie nearest to, if they are near enough."""

    def distance(knobs: dict[str, Any]) -> float:
        variant = np.array([reference(*problem, **knobs) for problem in problems])
        is_extreme = np.all(variant[:, 1] < want[:, 0]) and "tails" in knobs  # so it is noisy
        scale = np.maximum(1 + 2 * is_extreme, np.ptp(variant, axis=1, keepdims=True) / 3)
        return float(np.abs((ends - variant) / scale).max())

    gap, at = min((distance(knobs), at) for at, (_, knobs) in enumerate(VARIANTS))
    if gap < 1.5 * SLACK:
        return VARIANTS[at][0]
    # For a resample of one fixed size, the width says what that size is.
    sizes = np.array([n for n, _ in CASES]) * (np.ptp(want, axis=1) / np.ptp(ends, axis=1)) ** 2
    is_centred = is_close(ends.mean(axis=1), want.mean(axis=1), atol=0.5)
    return OTHER_SIZE if is_centred and sizes.max() < 1.4 * sizes.min() else None


@pytest.mark.points(6)
def test_matches_the_bootstrap_on_skewed_losses(answer: Answer, rng: np.random.Generator) -> None:
    problems, got = [], []
    for n_rows, level in CASES:
        losses = np.sort(rng.gamma(1.5, size=n_rows))
        losses = (losses / losses.std() * n_rows**0.5).round(3)  # the standard error is 1
        problems.append((losses, level))
        got.append([interval(answer, losses, level, draw_seed(rng)) for _ in range(N_SEEDS)])
    ends, want = np.mean(got, axis=1), np.array([reference(*problem) for problem in problems])
    expect_varied_means(ends[-1], *problems[-1])

    scatter = np.sqrt(np.var(got, axis=1, ddof=1).mean())
    if is_close(ends, want, atol=SLACK + 2 * min(scatter, 0.3) * (scatter > MOST_SCATTER)):
        seen = "The interval changed a good deal with the seed."
        expect_close(scatter, 0, seen, {TOO_FEW: scatter}, atol=MOST_SCATTER)
        return
    worst = np.abs(ends - want).max(axis=1).argmax()
    losses, level = problems[worst]
    low, high = interval(answer, losses, level, draw_seed(rng))  # the case that is shown
    seen = (
        f"The interval ran from {low:.4g} to {high:.4g}, where it should run from about "
        f"{want[worst, 0]:.3g} to {want[worst, 1]:.3g}."
    )
    mistake = explanation(ends, problems, want)
    expect_close(ends, want, seen, {mistake: ends} if mistake else {}, atol=SLACK)
