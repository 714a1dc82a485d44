"""Public checks and hints for `fit_diabetes`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, Feedback
from overfit_utils.checks.capstone import _verdicts as verdicts
from overfit_utils.checks.capstone._runs import Runs
from overfit_utils.checks.capstone._tasks import Diabetes

HINTS = [
    "Work in two stages. Outside the function, try a few recipes with `compare_on_folds`. Inside "
    "it, measure the one that you chose, and then fit it.",
    "With about 220 noisy rows, variance is the enemy. Which model had less, earlier?",
    "If your recipe tunes something, wrap the tuning in an estimator, as `GridSearchCV` and "
    "`RidgeCV` do, and cross-validate that whole estimator on shuffled folds.",
]

TASK = Diabetes()


@pytest.fixture(scope="module")
def real(answer: Answer, seed: int) -> Runs:
    return Runs(answer, TASK, TASK.halves(np.random.default_rng([seed, 0])))


@pytest.fixture(scope="module")
def altered(answer: Answer, seed: int) -> Runs:
    return Runs(answer, TASK, TASK.halves(np.random.default_rng([seed, 1]), altered=True)[:1])


@pytest.mark.gate
def test_returns_a_model_that_beats_any_constant(real: Runs, feedback: Feedback) -> None:
    verdicts.expect_better_than_a_constant(real, feedback)


@pytest.mark.gate
def test_the_model_follows_the_labels_handed_in(altered: Runs) -> None:
    verdicts.expect_labels_followed(altered)


@pytest.mark.points(1)
def test_the_estimate_is_plausible(real: Runs, altered: Runs, feedback: Feedback) -> None:
    verdicts.expect_a_measured_estimate(real, altered)
    verdicts.expect_estimate_within(real, 0.25 * real.test_error, feedback)


@pytest.mark.points(1)
def test_the_estimate_comes_from_rows_that_chose_nothing(real: Runs, altered: Runs) -> None:
    verdicts.expect_a_measured_estimate(real, altered)
    verdicts.expect_no_best_score([*real.each, *altered.each])
