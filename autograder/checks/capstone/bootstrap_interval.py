"""Hidden checks for `bootstrap_interval`."""

from functools import lru_cache

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, Mistake, expect, expect_inputs_unchanged, is_close
from overfit_utils.checks.capstone.bootstrap_interval import gross_mistake, interval

TOO_FEW = Mistake(
    "too-few-resamples",
    "The ends are right on average, but they jump about from seed to seed. Each rests on the few "
    "resamples in its tail, so you need many more of them.",
    "Quantiles in the tails need thousands of resamples.",
)


@lru_cache(maxsize=32)
def skewed_losses(seed: int, n_rows: int) -> tuple[Array, Array]:
    """Sorted squared errors, and the means of many resamples of them."""
    rng = np.random.default_rng([seed, n_rows])
    losses = np.sort(rng.normal(0, rng.uniform(5, 60), n_rows) ** 2)
    return losses, rng.choice(losses, (20_000, n_rows)).mean(axis=1)


def true_ends(means: Array, level: float) -> Array:
    return np.quantile(means, [(1 - level) / 2, (1 + level) / 2])


@pytest.mark.points(2)
@pytest.mark.parametrize(("n_rows", "level"), [(23, 0.5), (57, 0.95)], ids=["50%", "95%"])
def test_matches_the_bootstrap_on_skewed_losses(
    answer: Answer, seed: int, rng: np.random.Generator, n_rows: int, level: float
) -> None:
    losses, means = skewed_losses(seed, n_rows)
    got = interval(answer, losses, level, int(rng.integers(2**31 - 10**6)))
    want = true_ends(means, level)
    # Five times the chance error of 2,000 resamples, which is larger in the tails.
    slack = means.std() * (0.17 if level == 0.5 else 0.42)
    seen = (
        f"The interval ran from {got[0]:.4g} to {got[1]:.4g}, where it should run from about "
        f"{want[0]:.4g} to {want[1]:.4g}."
    )
    expect(is_close(got, want, atol=slack), seen, gross_mistake(got, losses, level))


@pytest.mark.points(2)
def test_is_steady_from_seed_to_seed(answer: Answer, seed: int, rng: np.random.Generator) -> None:
    losses, means = skewed_losses(seed, 23)
    seeds = rng.integers(2**31 - 10**6, size=10).tolist()
    misses = np.array([interval(answer, losses, 0.7, s) for s in seeds]) - true_ends(means, 0.7)
    misses /= means.std()
    seen = "Averaged over ten seeds, the ends of the 70% interval were in the wrong place."
    expect(np.all(np.abs(misses.mean(axis=0)) < 0.25), seen)
    # 2,000 resamples give about 0.035, and 100 give 0.15.
    scatter = np.sqrt(misses.var(axis=0, ddof=1).mean())
    expect(scatter < 0.075, "The interval changed a good deal with the seed.", TOO_FEW)


@pytest.mark.points(0.5)
def test_leaves_its_inputs_unchanged(answer: Answer, rng: np.random.Generator) -> None:
    expect_inputs_unchanged(answer, rng.exponential(size=15), 0.9, 7)
