"""Hidden checks for `find_best_round`."""

from functools import lru_cache

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, expect
from overfit_utils.checking.mistakes import IGNORES_INPUTS
from overfit_utils.checks.boosting.find_best_round import Rounds, ask

from ._stopping import replay

Results = list[tuple[Rounds, Rounds]]


@lru_cache(maxsize=32)
def curves(seed: int) -> list[tuple[Array, int]]:
    """Bumpy U-curves on several scales, rounded so that they have ties, and the edge cases."""
    rng = np.random.default_rng(seed)
    drawn = [(np.arange(1.0, 9), 1), (np.arange(9.0, 1, -1), 2), (np.ones(7), 3), (np.ones(1), 4)]
    for scale in [1e-3, 1, 1e4, 1e9] * 4:
        along = np.linspace(0, 1, rng.integers(30, 90))
        u_curve = 10 + 80 * (along - rng.uniform(0.3, 0.9)) ** 2
        drawn.append((scale * rng.normal(u_curve, 1.2).round(), int(rng.integers(2, 12))))
    return drawn


@pytest.fixture(scope="module")
def results(answer: Answer, seed: int) -> Results:
    return [(ask(answer, *curve), replay(*curve)) for curve in curves(seed)]


@pytest.mark.gate
def test_depends_on_the_curve(results: Results) -> None:
    different = {got for got, _ in results}
    expect(len(different) > 1, f"Every curve gave {results[0][0]}.", IGNORES_INPUTS)


@pytest.mark.points(4)
@pytest.mark.parametrize("part", [0, 1], ids=["best round", "last round"])
def test_is_right_on_unseen_curves(results: Results, part: int) -> None:
    misses = sum(got[part] != want[part] for got, want in results)
    expect(not misses, f"It was wrong on {misses} of {len(results)} curves.")
