"""Public checks and hints for `score_alphas`."""

from functools import partial
from typing import Any

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    Mistake,
    as_parts,
    as_vector,
    depends_on_its_inputs,
    expect,
    expect_agrees,
    expect_close,
    fail,
    same,
)
from overfit_utils.checking.cases import shown
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checking.mistakes import OFF_BY_ONE, REORDERED
from overfit_utils.checks._mistakes import VALIDATED_ON_TRAINING_ROWS

from ._mistakes import LINEAR_GRID
from ._variants import each, pair_of, swapped, variants

HINTS = [
    "Print the alphas that the buggy function tries. How many lie between 0.001 and 10?",
    "Two models predict every validation rent equally well. Would the buggy function give "
    "them the same score?",
    "Read what `np.geomspace` and `np.logspace` take as their first two arguments. They differ.",
]

ENDS_AS_EXPONENTS = Mistake(
    "grid-ends-read-as-exponents",
    "Your grid runs from 10 to the power `low` to 10 to the power `high`. "
    "Those arguments are the alphas themselves.",
    "`np.logspace` takes exponents; `np.geomspace` takes the end points.",
    "slip",
)
OTHER_ENDS = Mistake(
    "grid-has-other-ends",
    "The spacing is of the right kind, but the grid should start at `low` and finish at `high`. "
    "Likely causes are a logarithm in the wrong base (`np.logspace` wants base 10), an end that is "
    "rounded or fixed, or a last value left out.",
    "`np.logspace` takes exponents of 10; `np.geomspace` takes the end points.",
    "slip",
)
PENALTY_IN_ERROR = Mistake(
    "penalty-in-validation-error",
    "Your score includes the penalty. That is a device for training: a prediction is judged by "
    "its error alone, or the larger alphas are charged for being large.",
    "The training objective and the validation metric are different things.",
    "concept",
)

X_TRAIN, Y_TRAIN = np.array([[-1.0], [1.0]]), np.array([-2.0, 2.0])
X_VAL, Y_VAL = np.array([[0.0], [0.0], [3.0]]), np.array([1.0, -1.0, 3.0])
EXAMPLE, GRID = (X_TRAIN, Y_TRAIN, X_VAL, Y_VAL, 0.01, 10.0, 4), np.array([0.01, 0.1, 1, 10])


def problem(rng: np.random.Generator) -> Args:
    y_train, y_val = (rng.normal(0, 3, size).round(1) for size in (2, 3))
    return X_TRAIN, y_train, X_VAL, y_val, *EXAMPLE[4:]


def alphas_of(result: Any) -> Array:
    return as_vector(as_parts(result, "alphas", "val_mse")[0], "`alphas`")


def errors_of(result: Any, args: Args) -> Array:
    return as_vector(as_parts(result, "alphas", "val_mse")[1], "`val_mse`")


def worked(*example: Any, alphas: Array, penalty: float = 0, training: bool = False) -> Array:
    """Ridge on the example's two training rows has no intercept, and this weight."""
    weight = 4 / (2 + alphas)
    error = (2 - weight) ** 2 if training else (2 + (3 - 3 * weight) ** 2) / 3
    return error + penalty * alphas * weight**2


def expect_grid(got: Array, want: Array) -> None:
    def is_even(values: Array) -> bool:
        return len(values) > 2 and same(np.diff(values)[1:], np.diff(values)[:-1])

    mistake = None
    if same(got, 10 ** np.linspace(want[0], want[-1], len(want))):
        mistake = ENDS_AS_EXPONENTS
    elif same(got[::-1], want):
        mistake = REORDERED
    elif is_even(got) and np.ptp(got):
        mistake = LINEAR_GRID
    elif is_even(np.log(got)) and np.ptp(got):
        mistake = OFF_BY_ONE if same(got[[0, -1]], want[[0, -1]]) else OTHER_ENDS
    seen = f"`alphas` was {shown(got)}, and should be {shown(want)}."
    expect_close(got, want, seen, {mistake: got} if mistake else {})


@pytest.mark.gate
def test_returns_the_alphas_and_then_their_errors(answer: Answer) -> None:
    if same(pair_of("alphas", "val_mse")(answer(*EXAMPLE), EXAMPLE)[1], GRID):
        fail("The alphas came second.", REORDERED, swapped)


test_the_errors_depend_on_the_data = depends_on_its_inputs(problem, errors_of)


@pytest.mark.points(1)
def test_every_power_of_ten_gets_an_equal_share_of_the_alphas(answer: Answer) -> None:
    expect_grid(alphas_of(answer.shared(*EXAMPLE)), GRID)


@pytest.mark.points(1)
def test_the_errors_at_your_alphas_match_a_worked_example(answer: Answer) -> None:
    at_alphas = partial(worked, alphas=alphas_of(answer.shared(*EXAMPLE)))
    knobs = {
        PENALTY_IN_ERROR: each("penalty", 1, 1 / 3),
        VALIDATED_ON_TRAINING_ROWS: each("training", True),
    }
    lookalikes = variants(at_alphas, knobs)
    expect_agrees(answer.shared, [(EXAMPLE, at_alphas())], lookalikes, read=errors_of, rtol=1e-4)


@pytest.mark.gate
def test_differs_from_the_buggy_function(answer: Answer) -> None:
    evenly = np.linspace(0.01, 10, 4)
    unchanged = same(answer.shared(*EXAMPLE), (evenly, worked(alphas=evenly, penalty=1)))
    expect(not unchanged, "Your result is that of `buggy_score_alphas`, with both of its bugs.")
