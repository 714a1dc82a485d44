"""Hidden checks for `repair_pipeline`."""

from typing import Any

import numpy as np
import pandas as pd
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    Feedback,
    Mistake,
    draw_seed,
    expect,
    expect_tier,
    remembered,
)
from overfit_utils.checks.leakage.repair_pipeline import blank_jobs, run, run_unsorted
from overfit_utils.datasets.business import SERVICES, make_jobs

NOT_AN_MAE = Mistake(
    "estimate-not-an-mae",
    "The estimate should be a mean absolute error, in minutes. With no `scoring` you get R², and "
    "the MSE and RMSE make more of a few large misses.",
    "Reporting an error in the measure that was asked for.",
    "slip",
)
WEAK = Mistake(
    "repaired-model-weak",
    "A plain linear model does much better. Do the service, the rooms and the building's age all "
    "reach your model, each beside its own row's label? Or is it fitting noise?",
    "After removing the leaks, compare with a simple model on the honest columns.",
)


def linear_error(X: pd.DataFrame, y: pd.Series, X_later: pd.DataFrame, y_later: pd.Series) -> float:
    def design(table: pd.DataFrame) -> Array:
        age = table["building_age"].fillna(X["building_age"].median())
        return np.column_stack([table["rooms"], age, *(table["service"] == s for s in SERVICES)])

    weights = np.linalg.lstsq(design(X), y.to_numpy(), rcond=None)[0]
    return float(np.mean(np.abs(design(X_later) @ weights - y_later)))


@remembered
def draw_firm(rng: np.random.Generator) -> tuple[Any, ...]:
    """The four tables, and the linear model's error on them."""
    firm = make_jobs(random_state=draw_seed(rng))
    return *firm, linear_error(*firm)


@pytest.fixture(scope="module")
def errors(answer: Answer, seed: int) -> Array:
    """The estimate, the later error and the linear model's, as means over two firms."""
    rng, rows = np.random.default_rng(seed), []
    for _ in range(2):
        X, y, X_later, y_later, linear = draw_firm(rng)
        result = run(answer, X, y, draw_seed(rng))
        rows.append([result.estimate, result.error_on(X_later, y_later), linear])
    return np.mean(rows, axis=0)


@pytest.mark.points(6)
def test_comes_close_to_a_linear_model_on_later_jobs(errors: Array, feedback: Feedback) -> None:
    _, error, linear = errors
    feedback.note(f"On later jobs your MAE was {error:.1f}, and the linear model's {linear:.1f}.")
    # Where the estimate is far too low as well, the cause is a leak, which other checks name.
    cause = WEAK if errors[0] > 0.7 * error else None
    expect_tier(error, 1.3 * linear, "Your MAE on later jobs", lambda: cause)


@pytest.mark.points(6)
def test_the_estimate_holds_on_later_jobs(
    answer: Answer, errors: Array, rng: np.random.Generator
) -> None:
    estimate, error, _ = errors
    seen = f"You estimated {estimate:.3g}, and on later jobs the MAE was {error:.3g}."
    is_a_score, is_squared = 0 < abs(estimate) < 1, 0.9 < abs(estimate) ** 0.5 / error < 1.8
    expect(not (is_a_score or is_squared), seen, NOT_AN_MAE)
    if 1.05 < estimate / error < 1.8:  # an RMSE is about a quarter more
        X = blank_jobs(rng, 720)
        is_long = np.arange(len(X)) % 24 == 12
        spiky = run_unsorted(answer, X, 100 + 1000 * is_long + rng.integers(0, 9, len(X)), rng)
        seen_there = (
            "One job in 24 took 1,000 minutes longer than the rest, which makes an MAE of about 80 "
            f"and an RMSE of about 200. Your estimate was {spiky.estimate:.3g}."
        )
        expect(not 170 < spiky.estimate < 320, seen_there, NOT_AN_MAE)
    expect(0.7 <= estimate / error <= 1.4, f"{seen} That is outside 0.7 to 1.4 times as much.")
