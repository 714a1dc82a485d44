"""Hidden checks for `stop_early`."""

from functools import lru_cache
from typing import Any

import lightgbm as lgb
import numpy as np
import pytest

from overfit_utils.checking import Answer, expect, expect_close
from overfit_utils.checks.boosting.stop_early import PARAMS, Stop, ask

from ._problems import draw_noisy_problem
from ._stopping import replay

# Leaves, learning rate, most rounds, patience.
CASES = {
    "fast learning": (12, 0.25, 60, 3),
    "slow learning": (2, 0.03, 400, 16),
    "rounds run out": (3, 0.02, 23, 9),
}


@lru_cache(maxsize=96)
def problem(seed: int, case: str) -> tuple[tuple[Any, ...], int, float]:
    """The arguments of a call, with the best round and its test error."""
    leaves, rate, max_rounds, patience = CASES[case]
    drawn = draw_noisy_problem(np.random.default_rng([seed, leaves]), 700)
    cuts = [350, 560]
    train, val, test = zip(np.split(drawn.X, cuts), np.split(drawn.y, cuts), strict=True)
    params = {**PARAMS, "num_leaves": leaves, "learning_rate": rate}
    history: dict[str, Any] = {}
    model = lgb.train(
        params,
        lgb.Dataset(*train),
        max_rounds,
        valid_sets=[lgb.Dataset(*val)],
        callbacks=[lgb.record_evaluation(history)],
    )
    best, _ = replay(history["valid_0"]["l1"], patience)
    error = np.mean(np.abs(model.predict(test[0], num_iteration=best) - test[1]))
    return (train, val, test, params, max_rounds, patience), best, float(error)


@pytest.fixture(scope="module")
def stops(answer: Answer, seed: int) -> dict[str, Stop]:
    return {case: ask(answer, *problem(seed, case)[0]) for case in CASES}


@pytest.mark.points(2)
@pytest.mark.parametrize("case", CASES)
def test_finds_the_best_round(stops: dict[str, Stop], seed: int, case: str) -> None:
    got, (_, want, _) = stops[case].best_round, problem(seed, case)
    expect(got == want, f"Early stopping keeps round {want}, but `best_round` was {got}.")


@pytest.mark.points(3)
def test_reports_the_test_error_at_the_best_round(stops: dict[str, Stop], seed: int) -> None:
    for case, stop in stops.items():
        *_, want = problem(seed, case)
        seen = f"The test MAE at the best round is {want:,.1f}, but yours was {stop.test_mae:,.1f}."
        expect_close(stop.test_mae, want, seen, rtol=1e-5)
