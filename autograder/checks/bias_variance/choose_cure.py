"""Hidden checks for `choose_cure`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, expect
from overfit_utils.checking.mistakes import IGNORES_INPUTS
from overfit_utils.checks.bias_variance import _cures
from overfit_utils.checks.bias_variance._cures import Case, ask, expect_cure
from overfit_utils.checks.splits._diagnosing import BOUNDARY

TARGET = 64


def draw_case(rng: np.random.Generator, train: int, val: int, gain: int, cure: str) -> Case:
    """Curves that end at `train` and `val`, after the last doubling gained `gain`.

    The errors are whole numbers times a power of two, so that ties are exact.
    """
    largest, unit = 16 * int(rng.integers(3, 40)), 2.0 ** int(rng.integers(-9, 7))
    early = [1, 3, 5][: rng.integers(1, 4)]
    sixteenths = np.array([*early, 8, *[10, 12, 15][: rng.integers(1, 4)], 16])
    train_mse = train * (0.5 + sixteenths / 32)
    val_mse = val + gain * (16 / sixteenths - 1)
    return Case(
        (sixteenths * largest // 16).tolist(),
        (unit * train_mse).tolist(),
        (unit * val_mse).tolist(),
        unit * TARGET,
        cure,
    )


def expect_cures(answer: Answer, cases: list[Case]) -> None:
    for case in cases:
        got = ask(answer, case)
        for_bias = (case.cure, got) == (_cures.MORE_CAPACITY, _cures.MORE_DATA)
        expect_cure(got, case, _cures.DATA_FOR_BIAS if for_bias else None)


@pytest.mark.gate
def test_tells_new_curves_apart(answer: Answer, rng: np.random.Generator) -> None:
    ends = [(20, 30, 10), (150, 160, 10), (20, 70, 90), (10, 150, 2)]
    cures = {ask(answer, draw_case(rng, *end, "")) for end in ends}
    expect(len(cures) > 1, "Very different curves all gave the same cure.", IGNORES_INPUTS)


@pytest.mark.points(2)
def test_stops_when_and_only_when_validation_meets_the_target(
    answer: Answer, rng: np.random.Generator
) -> None:
    # By luck, a validation error can be below the training error.
    ends = [(30, 63, 40), (60, 62, 1), (66, 62, 10)]
    expect_cures(answer, [draw_case(rng, *end, _cures.STOP) for end in ends])
    near_miss = draw_case(rng, 40, 66, 20, _cures.MORE_DATA)
    if ask(answer, near_miss) == _cures.STOP:
        expect_cure(_cures.STOP, near_miss)


@pytest.mark.points(2)
def test_a_training_error_above_the_target_calls_for_capacity(
    answer: Answer, rng: np.random.Generator
) -> None:
    ends = [(65, 70, 40), (120, 122, 2), (70, 200, 10)]
    expect_cures(answer, [draw_case(rng, *end, _cures.MORE_CAPACITY) for end in ends])


@pytest.mark.points(4)
def test_the_forecast_decides_between_the_cures_for_variance(
    answer: Answer, rng: np.random.Generator
) -> None:
    for shortfall in rng.integers(8, 40, 3).tolist():
        train, val = int(rng.integers(0, 63)), TARGET + shortfall
        enough = draw_case(rng, train, val, 2 * shortfall + 1, _cures.MORE_DATA)
        too_little = draw_case(rng, train, val, 2 * shortfall - 1, _cures.LESS_CAPACITY)
        expect_cures(answer, [enough, too_little])


@pytest.mark.points(1)
def test_an_error_equal_to_the_target_meets_it(answer: Answer, rng: np.random.Generator) -> None:
    # Each tie comes with a neighbour, to tell a wrong boundary from a wrong rule.
    for cure, neighbour, tie in [
        (_cures.STOP, (30, 63, 20), (30, 64, 20)),
        (_cures.LESS_CAPACITY, (63, 100, 8), (64, 100, 8)),
        (_cures.MORE_DATA, (30, 80, 33), (30, 80, 32)),
    ]:
        state = int(rng.integers(2**31))
        near, exact = (draw_case(np.random.default_rng(state), *e, cure) for e in (neighbour, tie))
        expect_cures(answer, [near])
        expect_cure(ask(answer, exact), exact, BOUNDARY)
