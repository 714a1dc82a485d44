"""Hidden checks for `group_importance`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, Mistake, expect, expect_close
from overfit_utils.checks.boosting.group_importance import (
    NO_BASELINE,
    SIGN_FLIPPED,
    SQUARED,
    measure,
)

SUMMED = Mistake(
    "repeats-summed",
    "That is the total over the repeats, so it grows with `n_repeats`. More repeats should only "
    "make the result steadier.",
    "Repeats are averaged.",
)
CLIPPED = Mistake(
    "negative-importance-hidden",
    "A negative importance is a finding: the model does better without that column. Return it "
    "as it is.",
    "What a negative permutation importance means.",
)


@pytest.mark.points(5)
@pytest.mark.parametrize("harmful", [False, True], ids=["useful columns", "a harmful column"])
def test_is_the_mean_rise_in_mae(answer: Answer, rng: np.random.Generator, harmful: bool) -> None:
    """Is the mean rise in MAE."""
    X = rng.normal(rng.uniform(-9, 9, 7), rng.uniform(1, 3, 7), (int(rng.integers(150, 200)), 7))
    weights = rng.choice([-1, 1], 7) * rng.uniform(1, 2, 7)
    a, b, c, d, e, f, _ = rng.permutation(7).tolist()
    groups, n_repeats = [[a, b, c], [d], [e, f], [a]], int(rng.integers(3, 7))
    y = X @ weights + rng.normal(0, 1, len(X))
    if harmful:
        y -= 2 * weights[d] * (X[:, d] - X[:, d].mean())
    got = measure(answer, (weights, X, y), groups, n_repeats, int(rng.integers(2**31 - 10**6)))

    # The answer's own shuffles decide the right result, so any generator will do.
    shuffles = [[table for table in got.of(group) if table["same_rows"]] for group in groups]
    for group, tables in zip(groups, shuffles, strict=True):
        count = len({table["order"] for table in tables})
        seen = f"Expected {n_repeats} shuffles of just the columns {group}, but saw {count}."
        expect(count == n_repeats, seen)
    mae, mse = (
        np.array([np.mean([table[error] for table in tables]) for tables in shuffles])
        for error in ("mae", "mse")
    )
    residuals = X @ weights - y
    want = mae - np.mean(np.abs(residuals))
    lookalikes = {
        NO_BASELINE: mae,
        SIGN_FLIPPED: -want,
        SQUARED: mse - np.mean(residuals**2),
        SUMMED: want * n_repeats,
        CLIPPED: np.abs(want) if got.importances.all() else np.maximum(want, 0),
    }
    seen = f"Your shuffles raised the MAE by {want.round(3)}, not {got.importances.round(3)}."
    expect_close(got.importances, want, seen, lookalikes)
