"""Hidden checks for `decompose_error`."""

from typing import NamedTuple

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, expect, expect_inputs_unchanged
from overfit_utils.checking.mistakes import IGNORES_INPUTS
from overfit_utils.checks.bias_variance import _parts
from overfit_utils.checks.bias_variance._parts import expect_part, read_parts

from ..curves import draw_curve


class Problem(NamedTuple):
    predictions: Array
    y_true: Array
    y_noisy: Array

    def bias_squared(self) -> float:
        return np.mean((self.predictions.mean(axis=0) - self.y_true) ** 2)

    def variances(self) -> list[float]:
        return [self.predictions.var(axis=0, ddof=ddof).mean() for ddof in (0, 1)]

    def noises(self) -> list[float]:
        scatter = self.y_noisy - self.y_true
        return [np.mean(scatter**2), scatter.var(), scatter.var(ddof=1)]


def draw_problem(rng: np.random.Generator) -> Problem:
    """Fits whose bias changes sign along x, and whose spread changes too."""
    curve, n_fits, n_points = draw_curve(rng), int(rng.integers(5, 12)), int(rng.integers(13, 30))
    X, y_noisy = curve.sample(rng, n_points)
    average = curve.truth(X) + rng.normal(0.5, 2, n_points)
    predictions = rng.normal(average, rng.uniform(0.3, 2, n_points), (n_fits, n_points))
    return Problem(predictions, curve.truth(X), y_noisy)


@pytest.fixture(scope="module")
def problem(seed: int) -> Problem:
    return draw_problem(np.random.default_rng(seed))


@pytest.fixture(scope="module")
def parts(answer: Answer, problem: Problem) -> dict[str, float]:
    return read_parts(answer(*problem))


@pytest.mark.gate
def test_depends_on_the_data(
    answer: Answer, parts: dict[str, float], rng: np.random.Generator
) -> None:
    other = read_parts(answer(*draw_problem(rng)))
    expect(other != parts, "Two different problems gave the same four numbers.", IGNORES_INPUTS)


@pytest.mark.points(3)
def test_bias_is_how_far_the_average_fit_misses(problem: Problem, parts: dict[str, float]) -> None:
    average, want = problem.predictions.mean(axis=0), problem.bias_squared()
    miss = average - problem.y_true
    lookalikes = {
        _parts.BIAS_NOT_SQUARED: [miss.mean(), -miss.mean(), np.abs(miss).mean(), want**0.5],
        _parts.MISSES_CANCEL: [miss.mean() ** 2],
        _parts.AGAINST_NOISY: [np.mean((average - problem.y_noisy) ** 2)],
        _parts.FITS_NOT_AVERAGED: [want + problem.variances()[0]],
        _parts.OUT_OF_ORDER: problem.variances() + problem.noises(),
    }
    expect_part(parts, "bias_squared", [want], lookalikes)


@pytest.mark.points(3)
def test_variance_is_how_much_the_fits_disagree(problem: Problem, parts: dict[str, float]) -> None:
    fits = problem.predictions
    lookalikes = {
        _parts.ACROSS_X: [fits.var(axis, ddof=d).mean() for axis in (1, None) for d in (0, 1)],
        _parts.DEVIATION: [fits.std(axis=0).mean(), problem.variances()[0] ** 0.5],
        _parts.OUT_OF_ORDER: [problem.bias_squared(), *problem.noises()],
    }
    expect_part(parts, "variance", problem.variances(), lookalikes)


@pytest.mark.points(2)
def test_noise_is_the_scatter_about_the_truth(problem: Problem, parts: dict[str, float]) -> None:
    lookalikes = {
        _parts.LABEL_SPREAD: [problem.y_noisy.var(), problem.y_noisy.var(ddof=1)],
        _parts.DEVIATION: [noise**0.5 for noise in problem.noises()],
        _parts.OUT_OF_ORDER: [problem.bias_squared(), *problem.variances()],
    }
    expect_part(parts, "noise", problem.noises(), lookalikes)


@pytest.mark.points(2)
def test_the_parts_add_up_and_the_inputs_are_unchanged(
    answer: Answer, problem: Problem, parts: dict[str, float]
) -> None:
    reducible = [problem.bias_squared() + variance for variance in problem.variances()]
    sums = [part + noise for part in reducible for noise in problem.noises()]
    measured = np.mean((problem.predictions - problem.y_noisy) ** 2)
    expect_part(parts, "expected_error", [*sums, measured], {_parts.NOISE_LEFT_OUT: reducible})
    expect_inputs_unchanged(answer, *problem)
