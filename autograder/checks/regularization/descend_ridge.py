"""Hidden checks for `descend_ridge`."""

from dataclasses import dataclass

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, expect, expect_close, is_close
from overfit_utils.checking.mistakes import IGNORES_INPUTS
from overfit_utils.checks.regularization._slopes import as_parameters, show
from overfit_utils.checks.regularization.descend_ridge import NAMES

from ._problems import alignment, draw_linear, gradient, objective, ridge, standardised


@dataclass
class Descent:
    """A problem, and the point on it that descent starts from."""

    X: Array
    y: Array
    start: Array
    alpha: float

    @property
    def stable_limit(self) -> float:
        """The step size above which descent diverges."""
        rows = np.column_stack([self.X, np.ones(len(self.X))])
        penalty = np.diag([self.alpha] * self.X.shape[1] + [0])
        return float(1 / np.linalg.eigvalsh(rows.T @ rows + penalty)[-1])

    def by(self, answer: Answer, step_size: float, n_steps: int) -> Array:
        w, b = self.start[:-1], float(self.start[-1])
        value = answer(self.X, self.y, w, b, self.alpha, step_size, n_steps)
        return as_parameters(value, len(w), NAMES)

    def by_the_rule(self, step_size: float, n_steps: int) -> Array:
        point = self.start
        for _ in range(n_steps):
            proposal = point - step_size * gradient(self.X, self.y, point, self.alpha)
            if self._height(proposal) > self._height(point):
                step_size /= 2
            else:
                point = proposal
        return point

    def _height(self, point: Array) -> float:
        return objective(self.X, self.y, point, self.alpha)


def draw_descent(rng: np.random.Generator, n_features: int = 3) -> Descent:
    X, y = draw_linear(rng, int(rng.integers(9, 25)), n_features)
    return Descent(X, y, rng.normal(0, 3, n_features + 1), rng.uniform(5, 30))


def expect_same_route(answer: Answer, descent: Descent, step_size: float, n_steps: int) -> None:
    got, want = descent.by(answer, step_size, n_steps), descent.by_the_rule(step_size, n_steps)
    seen = f"After {n_steps} steps, (w, b) was {show(got)} where the rule gives {show(want)}."
    expect_close(got, want, seen, rtol=1e-4, atol=1e-4)


@pytest.mark.gate
def test_depends_on_the_data(answer: Answer, rng: np.random.Generator) -> None:
    descent = draw_descent(rng, 2)
    first = descent.by(answer, descent.stable_limit / 4, 3)
    descent.y = -descent.y
    second = descent.by(answer, descent.stable_limit / 4, 3)
    stood_still = is_close(first, descent.start)
    seen = "Three small steps moved nothing." if stood_still else "Changing `y` changed nothing."
    expect(not is_close(first, second), seen, None if stood_still else IGNORES_INPUTS)


@pytest.mark.gate
def test_heads_downhill(answer: Answer, rng: np.random.Generator) -> None:
    descent = draw_descent(rng, 8)
    descent.alpha = 0.0
    moved = descent.by(answer, descent.stable_limit / 1000, 3) - descent.start
    downhill = -gradient(descent.X, descent.y, descent.start, 0.0)
    seen = "Even at alpha = 0, a few tiny steps did not move the weights down the slope."
    expect(alignment(moved[:-1], downhill[:-1]) > 0.99, seen)


@pytest.mark.points(3)
def test_follows_the_rule_when_every_step_is_safe(answer: Answer, rng: np.random.Generator) -> None:
    for n_features, n_steps in [(1, 2), (4, 7)]:
        descent = draw_descent(rng, n_features)
        expect_same_route(answer, descent, 0.6 * descent.stable_limit, n_steps)


@pytest.mark.points(2)
def test_judges_a_step_by_the_whole_objective(answer: Answer, rng: np.random.Generator) -> None:
    for _ in range(4):
        descent = draw_descent(rng)
        # From the least-squares fit, every useful step raises the squared error.
        descent.start = ridge(descent.X, descent.y, 0.0)
        expect_same_route(answer, descent, rng.uniform(5, 40) * descent.stable_limit, 12)
        descent.start = rng.normal(0, 3, len(descent.start))
        expect_same_route(answer, descent, rng.uniform(5, 40) * descent.stable_limit, 12)


@pytest.mark.points(2)
def test_reaches_the_ridge_fit_from_a_step_size_that_is_far_too_large(
    answer: Answer, rng: np.random.Generator
) -> None:
    descent = draw_descent(rng)
    descent.X = standardised(descent.X) + 0.3
    # Halving this never lands near the stable limit, where descent would crawl.
    got = descent.by(answer, 0.7 * 64 * descent.stable_limit, 200)
    want = ridge(descent.X, descent.y, descent.alpha)
    seen = f"After 200 steps, (w, b) was {show(got)} where the minimum is at {show(want)}."
    expect_close(got, want, seen, rtol=1e-3, atol=1e-3)
