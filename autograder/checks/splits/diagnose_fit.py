"""Hidden checks for `diagnose_fit`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer
from overfit_utils.checks.splits._diagnosing import (
    GOOD,
    OVER,
    UNDER,
    Case,
    Verdicts,
    collect,
    expect_recognised,
)

STEP = 1 / 256  # floats hold its multiples exactly, so a case can sit right on a limit


def cases_near(target: float, max_gap: float) -> list[Case]:
    """Cases of every kind, most of them a single step from another verdict."""
    wide = max_gap + STEP
    return [
        Case("wide gap, high", target + STEP + wide, target + STEP, OVER),
        Case("wide gap, astride", target + STEP, target + STEP - wide, OVER),
        Case("wide gap, low", target - STEP, target - STEP - wide, OVER),
        Case("low", target - STEP, target - max_gap, UNDER),
        Case("low", target / 2, target / 2, UNDER),
        Case("high", target + max_gap, target + STEP, GOOD),
        Case("astride", target + STEP, target - STEP, GOOD),
        Case("lucky", target + STEP, target + STEP + wide, GOOD),
        Case("lucky", target - 2 * wide, target - wide, UNDER),
        Case("gap at limit", target + STEP + max_gap, target + STEP, GOOD),
        Case("level at limit", target, target, GOOD),
    ]


@pytest.fixture(scope="module")
def rounds(answer: Answer, seed: int) -> list[Verdicts]:
    """Verdicts under a high target with a narrow gap, and under a low one with a wide gap."""
    steps = np.random.default_rng(seed).integers([[220, 4], [130, 36]], [[240, 10], [165, 50]])
    return [collect(answer, cases_near(*limits), *limits) for limits in (steps * STEP).tolist()]


@pytest.mark.points(2)
def test_recognises_overfitting_under_other_limits(answer: Answer, rounds: list[Verdicts]) -> None:
    for verdicts in rounds:
        expect_recognised(answer, verdicts, OVER)


@pytest.mark.points(2)
def test_recognises_underfitting_under_other_limits(answer: Answer, rounds: list[Verdicts]) -> None:
    for verdicts in rounds:
        expect_recognised(answer, verdicts, UNDER)


@pytest.mark.points(2)
def test_recognises_a_good_fit_under_other_limits(answer: Answer, rounds: list[Verdicts]) -> None:
    for verdicts in rounds:
        expect_recognised(answer, verdicts, GOOD)
