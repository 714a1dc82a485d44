"""Public checks and hints for `descend_ridge`."""

from functools import partial

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    Mistake,
    expect,
    expect_close,
    expect_inputs_unchanged,
    fail,
    is_close,
)

from ._slopes import (
    EXAMPLE,
    B,
    W,
    X,
    Y,
    as_parameters,
    expect_error_term,
    expect_free_intercept,
    expect_penalty_term,
    show,
)

HINTS = [
    "Write a small inner function that gives the objective for any weights and intercept. "
    "Each step uses it to compare where you are with where you would land.",
    "Put the proposal in new variables, both computed from the current `w` and `b`. "
    "Then there is nothing to undo when it is turned down.",
    "One `for` loop is enough. Each pass ends in one of two ways: the parameters change, "
    "or the step size does.",
]

STEP_DIVERGES = Mistake(
    "step-diverges",
    "You took a step that raised the objective. Such steps overshoot by more each time, until "
    "the weights overflow. Compare the objective before and after, penalty included.",
    "A step size above the stable limit makes gradient descent diverge.",
)
STEP_NEVER_HALVED = Mistake(
    "step-size-never-halved",
    "You turn the bad step down, and then propose the very same one again. "
    "What should change after a rejection?",
    "Backtracking: a rejected step has to be followed by a shorter one.",
)
STEP_COUNT = Mistake(
    "descent-step-count-off",
    "That is where one step more, or one fewer, would end. The loop makes exactly `n_steps` "
    "proposals, and a rejected one counts.",
    "Counting the passes of a loop.",
)
UPDATED_IN_TURN = Mistake(
    "intercept-updated-from-new-weights",
    "The intercept's step was worked out after the weights had moved. "
    "Both slopes belong to the same point: compute the residuals once per step.",
    "Gradient descent updates all the parameters at once.",
)

NAMES = ("w", "b")
SMALL_STEP = 0.01


def slopes(answer: Answer, alpha: float) -> Array:
    """The gradient that the answer's first step follows on the worked example."""
    after = as_parameters(answer(X, Y, W, B, alpha, SMALL_STEP, 1), len(W), NAMES)
    return (np.append(W, B) - after) / SMALL_STEP


def decayed(answer: Answer, step_size: float, n_steps: int) -> float:
    """What is left of a weight of 8 at alpha = 1, where only the penalty has a slope."""
    value = answer(np.zeros((3, 1)), np.zeros(3), np.array([8.0]), 0.0, 1.0, step_size, n_steps)
    return float(as_parameters(value, 1, NAMES)[0])


@pytest.mark.gate
def test_returns_the_weights_and_the_intercept(answer: Answer) -> None:
    slopes(answer, 1.0)


@pytest.mark.gate
def test_is_not_a_step_ahead_or_behind(answer: Answer) -> None:
    none, one, two = (decayed(answer, 0.125, n_steps) for n_steps in range(3))
    ahead = none != 8 and is_close(one / 8, (none / 8) ** 2) and one != none
    behind = none == one == 8 and two != 8
    seen = (
        f"After 0, 1 and 2 steps, a weight that began at 8 was {show(np.array([none, one, two]))}."
    )
    expect(not (ahead or behind), seen, STEP_COUNT)


@pytest.mark.points(1)
def test_a_step_goes_down_the_slope_of_the_squared_errors(answer: Answer) -> None:
    got = slopes(answer, 0.0)
    seen = f"{EXAMPLE}, at alpha = 0, the intercept followed a slope of {got[-1]:.4g}, not -18."
    expect(not is_close(got, [-2, -32, -15.32]), seen, UPDATED_IN_TURN)
    expect_error_term(partial(slopes, answer), "one step subtracted `step_size` times")


@pytest.mark.points(1)
def test_the_weights_decay(answer: Answer) -> None:
    expect(slopes(answer, 0.0).any(), f"One small step, of size {SMALL_STEP}, moved nothing.")
    expect_penalty_term(partial(slopes, answer), "the gradient that a step follows")


@pytest.mark.points(0.5)
def test_the_intercept_does_not_decay(answer: Answer) -> None:
    expect_free_intercept(partial(slopes, answer), "the slope that the intercept follows")


@pytest.mark.points(1)
def test_a_step_uphill_is_rejected_and_the_next_is_half_as_long(answer: Answer) -> None:
    expect(
        is_close(decayed(answer, 0.125, 1), 6, rtol=1e-4),
        "Where the objective is just w², one step of size 0.125 should take w from 8 to 6. "
        "Get ordinary steps right first.",
    )
    got = decayed(answer, 1.25, 2)
    seen = (
        "Where the objective is just w², a step of size 1.25 from w = 8 would land on -12, which "
        f"is uphill. The second step, half as long, lands on -2. Your two steps ended on {got:.4g}."
    )
    lookalikes = {STEP_DIVERGES: 18, STEP_NEVER_HALVED: 8, STEP_COUNT: 0.5}
    if is_close(got, 3):  # the step was halved, but only after it had been taken
        fail(seen, STEP_DIVERGES)
    expect_close(got, -2, seen, lookalikes, rtol=1e-4)


@pytest.mark.points(0.5)
def test_leaves_its_inputs_unchanged(answer: Answer) -> None:
    expect_inputs_unchanged(answer, X, Y, W, B, 1.0, SMALL_STEP, 2)
