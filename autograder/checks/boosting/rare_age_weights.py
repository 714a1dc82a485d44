"""Hidden checks for `rare_age_weights`."""

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, expect, expect_close, is_close
from overfit_utils.checks.boosting.rare_age_weights import WRONG_SCALE, relative, weights_for


def awkward_ages(rng: np.random.Generator) -> Array:
    """Whole years, so that many lie on a boundary, with empty bands and one very old person."""
    ages = np.concatenate([rng.binomial(50, 0.6, 150), rng.integers(68, 85, 12), [0, 105]])
    return rng.permutation(ages)


@pytest.mark.points(2)
@pytest.mark.parametrize("band_width", [2.5, 7, 15])
def test_balances_bands_of_any_width(
    answer: Answer, rng: np.random.Generator, band_width: float
) -> None:
    ages = awkward_ages(rng)
    got, bands = relative(weights_for(answer, ages, band_width)), ages // band_width
    band_sizes = (bands[:, None] == bands).sum(axis=1)
    totals = [got[bands == band].sum() for band in np.unique(bands)]
    seen = (
        "Bands should weigh the same, and so should the rows within one. The bands' totals ran "
        f"from {min(totals):.3g} to {max(totals):.3g}."
    )
    expect_close(got, relative(1 / band_sizes), seen)


@pytest.mark.points(2)
def test_the_weights_average_one_with_empty_bands(answer: Answer, rng: np.random.Generator) -> None:
    mean = weights_for(answer, awkward_ages(rng) + rng.random(), 5).mean()
    expect(is_close(mean, 1), f"The mean weight was {mean:.4g}.", WRONG_SCALE)
