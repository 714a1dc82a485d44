"""Public checks and hints for `diagnose_fit`."""

import pytest

from overfit_utils.checking import Answer, expect
from overfit_utils.checking.mistakes import IGNORES_INPUTS

from ._diagnosing import GOOD, OVER, UNDER, Case, Verdicts, ask, collect, expect_recognised

HINTS = [
    "Work out the gap first. It should be positive for a model that memorises.",
    "The first rule that applies decides, so their order matters. Try 0.70 and 0.50 by hand, with "
    "a target of 0.80 and a largest gap of 0.05.",
    '"More than" and "below" both leave out the case of being exactly equal.',
]

# The cases at a limit use eighths, which floats hold exactly.
TARGET, MAX_GAP = 0.75, 0.125
CASES = [
    Case("wide gap, high", 1.0, 0.8, OVER),
    Case("wide gap, astride", 0.95, 0.6, OVER),
    Case("wide gap, low", 0.7, 0.5, OVER),
    Case("low", 0.6, 0.58, UNDER),
    Case("high", 0.9, 0.88, GOOD),
    Case("astride", 0.78, 0.72, GOOD),
    Case("lucky", 0.8, 0.95, GOOD),
    Case("gap at limit", 1.0, 0.875, GOOD),
    Case("level at limit", 0.75, 0.75, GOOD),
]


@pytest.fixture(scope="module")
def verdicts(answer: Answer) -> Verdicts:
    return collect(answer, CASES, TARGET, MAX_GAP)


@pytest.mark.gate
def test_gives_a_verdict_that_depends_on_the_scores(answer: Answer, verdicts: Verdicts) -> None:
    given = {*verdicts.said.values(), ask(answer, 0.1, 0.1, TARGET, MAX_GAP)}
    expect(len(given) > 1, f'Ten different models were all called "{min(given)}".', IGNORES_INPUTS)


@pytest.mark.points(1)
def test_recognises_overfitting(answer: Answer, verdicts: Verdicts) -> None:
    expect_recognised(answer, verdicts, OVER)


@pytest.mark.points(1)
def test_recognises_underfitting(answer: Answer, verdicts: Verdicts) -> None:
    expect_recognised(answer, verdicts, UNDER)


@pytest.mark.points(1)
def test_recognises_a_good_fit(answer: Answer, verdicts: Verdicts) -> None:
    expect_recognised(answer, verdicts, GOOD)
