"""Hidden checks for `read_sweep`. The public ones name the mistakes; these vary the curves."""

import numpy as np
import pytest

from overfit_utils.checking import Answer
from overfit_utils.checks.degree_sweeps.read_sweep import (
    BUG,
    DONE,
    HIGHER,
    LOWER,
    Case,
    expect_verdict,
    read_verdict,
)


def _draw_case(
    rng: np.random.Generator,
    lowest_at: int,
    steps: dict[int, float] | None = None,
    scale: float = 1.0,
) -> Case:
    """A bumpy validation curve, and a training curve that falls except for the given `steps`.

    `steps` maps a position to the ratio of its training error to the one before.
    """
    n_degrees = int(rng.integers(6, 11))
    ratios = rng.uniform(0.5, 0.9, n_degrees)
    for position, ratio in (steps or {}).items():
        ratios[position] = ratio
    val = rng.uniform(1.1, 3, n_degrees)
    val[lowest_at] = rng.uniform(0.9, 1.05)
    return (scale * np.cumprod(ratios)).tolist(), (scale * val).tolist()


def _expect_verdicts(answer: Answer, cases: list[tuple[Case, int]]) -> None:
    for case, want in cases:
        expect_verdict(case, read_verdict(answer, case), want)


@pytest.mark.points(2)
def test_tells_a_winner_at_an_end_from_one_beside_it(
    answer: Answer, rng: np.random.Generator
) -> None:
    verdicts = {0: LOWER, 1: DONE, 3: DONE, -2: DONE, -1: HIGHER}
    _expect_verdicts(answer, [(_draw_case(rng, at), want) for at, want in verdicts.items()])


@pytest.mark.points(2)
def test_a_rise_anywhere_in_the_training_curve_is_a_bug(
    answer: Answer, rng: np.random.Generator
) -> None:
    places = [(0, 1), (2, 3), (-1, -1)]
    rising = [_draw_case(rng, lowest, {at: rng.uniform(1.1, 1.5)}) for lowest, at in places]
    _expect_verdicts(answer, [*((case, BUG) for case in rising), (_draw_case(rng, 2), DONE)])


@pytest.mark.points(1)
def test_allows_one_percent_in_any_units(answer: Answer, rng: np.random.Generator) -> None:
    cases = [(_draw_case(rng, 2, {-2: 0}), DONE)]  # a perfect fit, twice over
    for scale in (1e-3, 1e4):
        cases.append((_draw_case(rng, 2, {2: 1.008, 3: 1.008}, scale), DONE))
        cases.append((_draw_case(rng, 2, {3: 1.013}, scale), BUG))
    _expect_verdicts(answer, cases)
