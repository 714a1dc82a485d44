"""Asks `choose_cure` about a pair of learning curves."""

from typing import NamedTuple

import numpy as np

from overfit_utils.checking import Answer, Mistake, describe, expect, fail

CURES = STOP, MORE_CAPACITY, MORE_DATA, LESS_CAPACITY = (
    "stop",
    "more capacity",
    "more data",
    "less capacity",
)

DATA_FOR_BIAS = Mistake(
    "more-data-for-bias",
    "This model misses the target even on the rows that it was fitted to, and more rows will not "
    "bring that error down. Look at the level of the training curve before the gap.",
    "More data cures variance, not bias.",
)
TRAINING_TARGET = Mistake(
    "target-met-on-training-rows",
    "Only the training error meets the target, and memorising can achieve that. "
    "Which curve tells you about new rows?",
    "A target is met on held-out rows or not at all.",
)
GAIN_REPEATS = Mistake(
    "gain-not-halved",
    "That expects the next doubling to gain as much as the last one did. Learning curves flatten.",
    "Diminishing returns: variance falls roughly as 1/n.",
)
WRONG_STRETCH = Mistake(
    "gain-over-wrong-sizes",
    "The forecast needs the gain over the last doubling, which need not be the last step or the "
    "whole curve. Where in `sizes` is half of the largest size?",
    "Reading a curve by its x values, not by positions in a list.",
)


class Case(NamedTuple):
    """A pair of curves, a target, and the cure that the rules give."""

    sizes: list[int]
    train_mse: list[float]
    val_mse: list[float]
    target: float
    cure: str


def ask(answer: Answer, case: Case) -> str:
    """The answer's cure for this case."""
    value = answer(
        np.array(case.sizes),
        np.array(case.train_mse, dtype=float),
        np.array(case.val_mse, dtype=float),
        float(case.target),
    )
    cure = value.strip().lower() if isinstance(value, str) else ""
    expect(cure in CURES, f"The result should be one of {CURES}, but it is {describe(value)}.")
    return cure


def expect_cure(got: str, case: Case, mistake: Mistake | None = None, working: str = "") -> None:
    """Fail, showing the curves, unless `got` is the case's cure."""
    if got != case.cure:
        train, val = (", ".join(f"{e:.4g}" for e in c) for c in (case.train_mse, case.val_mse))
        seen = (
            f"For sizes {case.sizes}, training errors [{train}], validation errors [{val}] and a "
            f"target of {case.target:.4g}, the rules give {case.cure!r}, not {got!r}."
        )
        fail(f"{seen} {working}".strip(), mistake)
