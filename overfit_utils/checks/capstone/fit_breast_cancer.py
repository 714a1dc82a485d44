"""Public checks and hints for `fit_breast_cancer`."""

import numpy as np
import pytest

from overfit_utils.checking import Answer, Feedback
from overfit_utils.checks.capstone import _verdicts as verdicts
from overfit_utils.checks.capstone._runs import Runs
from overfit_utils.checks.capstone._tasks import BreastCancer

HINTS = [
    "The plan is the same as for diabetes, but the best model need not be. Try several kinds.",
    "Look at `X_cancer.std(axis=0)`. Which models mind that, and where must the cure go so that "
    "`predict` can take raw rows?",
    "For a classifier, `cross_val_score` measures accuracy unless you say otherwise.",
]

TASK = BreastCancer()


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
    verdicts.expect_estimate_within(real, 0.08, feedback)


@pytest.mark.points(1)
def test_the_estimate_comes_from_rows_that_chose_nothing(real: Runs, altered: Runs) -> None:
    verdicts.expect_a_measured_estimate(real, altered)
    verdicts.expect_no_best_score([*real.each, *altered.each])
