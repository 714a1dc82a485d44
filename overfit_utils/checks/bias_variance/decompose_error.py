"""Public checks and hints for `decompose_error`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, Feedback, is_close
from overfit_utils.checks.bias_variance import _parts
from overfit_utils.checks.bias_variance._parts import Lookalikes, expect_part, read_parts

HINTS = [
    "Start with the average fit. It is a curve, so it has one value for each column.",
    "Work out each part at every point first, as an array of length `n_points`. Average over the "
    "points last.",
    "`axis=` names the axis that disappears. Two of the parts need the fits to disappear, and one "
    "does not involve the fits at all.",
]

EXAMPLE = (
    "The example has two fits, [0, 6] and [2, 12], with `y_true` [0, 14] and `y_noisy` [0.5, 13.5]."
)


@pytest.fixture(scope="module")
def parts(answer: Answer) -> dict[str, float]:
    predictions = np.array([[0.0, 6.0], [2.0, 12.0]])
    return read_parts(answer(predictions, np.array([0.0, 14.0]), np.array([0.5, 13.5])))


@pytest.mark.gate
def test_returns_four_numbers(parts: dict[str, float], feedback: Feedback) -> None:
    feedback.note(EXAMPLE)


@pytest.mark.points(1)
def test_the_squared_bias_matches_the_example(parts: dict[str, float]) -> None:
    lookalikes: Lookalikes = {
        _parts.BIAS_NOT_SQUARED: [-2, 2, 3, 13**0.5],
        _parts.MISSES_CANCEL: [4],
        _parts.AGAINST_NOISY: [10.25],
        _parts.FITS_NOT_AVERAGED: [18],
        _parts.WRONG_AXIS: [29],
        _parts.OUT_OF_ORDER: [5, 10, 0.25],
    }
    expect_part(parts, "bias_squared", [13], lookalikes)


@pytest.mark.points(1)
def test_the_variance_matches_the_example(parts: dict[str, float]) -> None:
    lookalikes: Lookalikes = {
        _parts.ACROSS_X: [17, 34, 21, 28],
        _parts.DEVIATION: [2, 5**0.5, 8**0.5],
        _parts.OUT_OF_ORDER: [13, 0.25],
    }
    expect_part(parts, "variance", [5, 10], lookalikes)


@pytest.mark.points(1)
def test_the_noise_matches_the_example(parts: dict[str, float]) -> None:
    lookalikes: Lookalikes = {_parts.LABEL_SPREAD: [42.25, 84.5], _parts.OUT_OF_ORDER: [13, 5]}
    expect_part(parts, "noise", [0.25, 0.5], lookalikes)


@pytest.mark.points(1)
def test_the_expected_error_matches_the_example(parts: dict[str, float]) -> None:
    # Either divisor will do in a variance, and so will the error measured on the noisy labels.
    accepted = [18.25, 18.5, 23.25, 23.5, 15.25]
    without_noise = [18, parts["bias_squared"] + parts["variance"]]
    lookalikes = {} if is_close(parts["noise"], 0) else {_parts.NOISE_LEFT_OUT: without_noise}
    expect_part(parts, "expected_error", accepted, lookalikes)
