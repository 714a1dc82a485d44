"""Public checks and hints for `choose_cure`."""

import pytest

from overfit_utils.checking import Answer, expect
from overfit_utils.checking.mistakes import IGNORES_INPUTS
from overfit_utils.checks.bias_variance import _cures
from overfit_utils.checks.bias_variance._cures import Case, ask, expect_cure

HINTS = [
    "The first two rules need only the last value of each curve.",
    "Suppose that the validation error went from 9 at 50 rows to 5 at 100. The last doubling "
    "gained 4, so the forecast for 200 rows is 3.",
    "Half of the largest size can be anywhere in `sizes`. Comparing an array with a number gives "
    "a mask, and a mask can index another array.",
]

CASES = {
    "met": Case([50, 100], [1, 2], [6, 3], 4, _cures.STOP),
    "biased": Case([50, 100], [5, 6], [16, 7], 4, _cures.MORE_CAPACITY),
    "falling": Case([50, 100], [1, 2], [13, 5], 4, _cures.MORE_DATA),
    "flat": Case([50, 100], [1, 1], [9, 8], 4, _cures.LESS_CAPACITY),
    "slowing": Case([50, 100], [1, 2], [9, 6], 4, _cures.LESS_CAPACITY),
    "short step": Case([50, 90, 100], [1, 2, 2], [13, 5.5, 5], 4, _cures.MORE_DATA),
    "early drop": Case([10, 50, 100], [0, 1, 1], [40, 9, 8], 4, _cures.LESS_CAPACITY),
}


@pytest.fixture(scope="module")
def cures(answer: Answer) -> dict[str, str]:
    return {name: ask(answer, case) for name, case in CASES.items()}


@pytest.mark.gate
def test_returns_a_cure_that_depends_on_the_curves(cures: dict[str, str]) -> None:
    seen = f"Very different curves all gave {cures['met']!r}."
    expect(len(set(cures.values())) > 1, seen, IGNORES_INPUTS)


@pytest.mark.points(1)
def test_stops_only_when_the_target_is_met(cures: dict[str, str]) -> None:
    expect_cure(cures["met"], CASES["met"])
    if cures["flat"] == _cures.STOP:
        by_training = cures["falling"] == _cures.STOP != cures["biased"]
        expect_cure(_cures.STOP, CASES["flat"], _cures.TRAINING_TARGET if by_training else None)


@pytest.mark.points(1)
def test_recognises_a_model_that_is_too_simple(cures: dict[str, str]) -> None:
    got = cures["biased"]
    expect_cure(got, CASES["biased"], _cures.DATA_FOR_BIAS if got == _cures.MORE_DATA else None)


@pytest.mark.points(1)
def test_forecasts_what_twice_the_data_would_do(cures: dict[str, str]) -> None:
    for name, gain, forecast in [("falling", 8, 1), ("flat", 1, 7.5)]:
        working = f"The gain is {gain} and the forecast is {forecast}. Print yours to compare."
        expect_cure(cures[name], CASES[name], working=working)
    got = cures["slowing"]
    expect_cure(got, CASES["slowing"], _cures.GAIN_REPEATS if got == _cures.MORE_DATA else None)
    for name in ("short step", "early drop"):
        expect_cure(cures[name], CASES[name], _cures.WRONG_STRETCH)
