"""Public checks and hints for `bootstrap_interval`."""

from statistics import NormalDist

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, Mistake, as_number, as_parts, expect, fail, is_close
from overfit_utils.checking.mistakes import IGNORES_INPUTS, SEED_IGNORED

HINTS = [
    "One resample gives one number, its mean loss. The interval describes thousands of those "
    "numbers, and not the losses themselves.",
    "A generator's `choice` draws with replacement, and its `size` can have two dimensions.",
    "At a level of 0.9, how much is left over for each of the two tails? `np.quantile` takes "
    "fractions, and `np.percentile` takes percentages.",
]

NO_REPLACEMENT = Mistake(
    "resamples-all-alike",
    "Every resample had the same mean. That happens if you draw without replacement, which only "
    "reorders the rows, or if you restart the generator for each resample.",
    "The bootstrap draws with replacement, from one generator.",
)
SPREAD_OF_ROWS = Mistake(
    "interval-of-rows-not-of-mean",
    "That is the range of single rows' losses. Their mean varies far less, and it is the mean "
    "that you report. What do you take quantiles of?",
    "The spread of the data against the spread of its mean.",
)
TAILS_DOUBLED = Mistake(
    "interval-tails-not-halved",
    "The interval is too narrow: each tail holds all that the level leaves over, where the two "
    "should share it.",
    "A 90% interval runs from the 5th percentile to the 95th.",
)
LEVEL_IGNORED = Mistake(
    "interval-level-ignored",
    "That is a 95% interval. The quantiles should follow from `level`.",
    "Working out an interval's quantiles from its level.",
)
FRACTION_AS_PERCENT = Mistake(
    "fraction-given-as-percentile",
    "Both ends lie in the far lower tail. `np.percentile` counts from 0 to 100, and "
    "`np.quantile` from 0 to 1.",
    "Percentiles against quantiles in NumPy.",
)
SYMMETRIC = Mistake(
    "interval-forced-symmetric",
    "That is the mean plus and minus a margin. When errors are rare or skewed, the resampled "
    "means are lopsided, and such an interval can even go below zero. Read the ends off the "
    "resampled means.",
    "Why the normal approximation fails for rare errors and skewed losses.",
)


def interval(answer: Answer, losses: Array, level: float, seed: int) -> Array:
    """The two ends that `answer` gives."""
    low, high = as_parts(answer(losses, level, seed), "low", "high")
    return np.array([as_number(low, "`low`"), as_number(high, "`high`")])


def gross_mistake(ends: Array, losses: Array, level: float) -> Mistake | None:
    """The mistake that `ends` gives away whatever the shape of the losses."""
    if is_close(ends, [losses.mean()] * 2):
        return NO_REPLACEMENT
    if is_close(ends, np.quantile(losses, [(1 - level) / 2, (1 + level) / 2])):
        return SPREAD_OF_ROWS
    return None


@pytest.mark.gate
def test_returns_two_ends_that_follow_the_losses(answer: Answer, rng: np.random.Generator) -> None:
    small, large = (interval(answer, rng.uniform(0, top, 20), 0.9, 0) for top in (1, 100))
    expect(not is_close(small, large), "Small and large losses gave one interval.", IGNORES_INPUTS)
    expect(large[0] <= large[1] + 1e-9, f"`low` was {large[0]:.4g}, and `high` {large[1]:.4g}.")


@pytest.mark.points(2)
def test_has_the_right_width(answer: Answer, rng: np.random.Generator) -> None:
    # For evenly spread losses, the resampled means are all but normal.
    losses, level = rng.permutation(np.linspace(0, rng.uniform(5, 20), 100)), 0.8
    ends = interval(answer, losses, level, int(rng.integers(2**31 - 10**6)))
    standard_error = losses.std() / 10
    reach = (ends - losses.mean()) / standard_error

    def covers(share: float, slack: float) -> bool:
        z = NormalDist().inv_cdf((1 + share) / 2)
        return is_close(reach, [-z, z], atol=slack)

    lookalikes = {
        NO_REPLACEMENT: ends[0] == ends[1],
        TAILS_DOUBLED: covers(2 * level - 1, 0.15),
        LEVEL_IGNORED: covers(0.95, 0.25),
        FRACTION_AS_PERCENT: -4.5 < reach[0] < reach[1] < -2,
    }
    named = next((mistake for mistake, fits in lookalikes.items() if fits), None)
    margin = NormalDist().inv_cdf(0.9) * standard_error
    seen = (
        f"For 100 losses with a mean of {losses.mean():.2f}, the 80% interval should reach about "
        f"{margin:.2f} to each side. Yours ran from {ends[0]:.4g} to {ends[1]:.4g}."
    )
    expect(covers(level, 0.2), seen, gross_mistake(ends, losses, level) or named)


@pytest.mark.points(1)
def test_one_error_in_forty_rows(answer: Answer, rng: np.random.Generator) -> None:
    losses = rng.permutation(np.arange(40) == 0).astype(float)
    ends = interval(answer, losses, 0.9, int(rng.integers(2**31 - 10**6)))
    below_zero = ends[0] < 0 and is_close(ends.mean(), losses.mean(), atol=0.003)
    seen = f"The 90% interval should run from 0 to 0.075, not from {ends[0]:.3g} to {ends[1]:.3g}."
    expect(is_close(ends, [0, 0.075]), seen, SYMMETRIC if below_zero else None)


@pytest.mark.points(1)
def test_the_seed_decides_the_resamples(answer: Answer, rng: np.random.Generator) -> None:
    losses, seed = rng.exponential(size=20), int(rng.integers(2**31 - 10**6))
    first, again, other = (interval(answer, losses, 0.9, s) for s in (seed, seed, seed + 1))
    if mistake := gross_mistake(first, losses, 0.9):
        fail("The interval does not come from varied resamples.", mistake)
    expect(first[0] < first[1], "The interval had no width.")
    expect(is_close(first, again), "The same seed gave two different intervals.", SEED_IGNORED)
    expect(not is_close(first, other), "Two seeds gave exactly one interval.", SEED_IGNORED)
