"""Hidden checks for `train_final_model`."""

from functools import lru_cache
from typing import Any

import lightgbm as lgb
import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, as_model, expect, expect_close, is_close, predictions
from overfit_utils.checking.mistakes import IGNORES_INPUTS
from overfit_utils.checks.boosting._tuning import Problem

from ._problems import draw_noisy_problem

# With these, none of the four bugs shows, so each case earns the mark for one repair.
DEFAULTS = {"learning_rate": 0.1, "n_estimators": 100, "num_threads": 1, "verbose": -1}
# The notebook's `shared` has a seed. LightGBM's default `bagging_seed` keeps it from mattering.
DEFAULTS |= {"seed": 0, "bagging_seed": 3}
NEUTRAL: dict[str, Any] = {"shared": DEFAULTS, "leaves": 3, "row_fraction": 1.0, "penalty": 0.0}
OTHER = {
    **DEFAULTS,
    "learning_rate": 0.2,
    "n_estimators": 17,
    "min_data_in_leaf": 3,
    "bagging_seed": 5,
}
CASES: dict[str, dict[str, Any]] = {
    "shared": {"shared": OTHER},
    "leaves": {"leaves": 13},
    "row_fraction": {"row_fraction": 0.45},
    "penalty": {"penalty": 80.0},
    "all four": {"shared": OTHER, "leaves": 45, "row_fraction": 0.8, "penalty": 2.5},
}


@lru_cache(maxsize=32)
def problem(seed: int) -> Problem:
    return draw_noisy_problem(np.random.default_rng(seed), 400)


@lru_cache(maxsize=160)
def intended(seed: int, case: str) -> Array:
    """The predictions of the model that the statement describes."""
    shared, leaves, row_fraction, penalty = (NEUTRAL | CASES[case]).values()
    tuned = {"num_leaves": leaves, "bagging_fraction": row_fraction, "lambda_l2": penalty}
    drawn = problem(seed)
    model = lgb.train(shared | tuned | {"bagging_freq": 1}, lgb.Dataset(drawn.X, drawn.y))
    return np.asarray(model.predict(drawn.X_grid))


@pytest.mark.gate
def test_depends_on_the_data(answer: Answer, seed: int) -> None:
    drawn = problem(seed)
    first, second = (
        predictions(as_model(answer(drawn.X, y, OTHER, 3, 1.0, 0.0)), drawn.X_grid)
        for y in (drawn.y, -drawn.y)
    )
    expect(not is_close(first, second), "Other labels gave the same predictions.", IGNORES_INPUTS)


@pytest.mark.points(1)
@pytest.mark.parametrize("case", CASES)
def test_predicts_as_the_intended_model_does(answer: Answer, seed: int, case: str) -> None:
    drawn, want = problem(seed), intended(seed, case)
    model = as_model(answer(drawn.X, drawn.y, *(NEUTRAL | CASES[case]).values()))
    got = predictions(model, drawn.X_grid)
    seen = f"Its predictions are up to {np.abs(got - want).max():,.0f} away from that model's."
    expect_close(got, want, seen, atol=1e-3)
