"""Public checks and hints for `ridge_fold_errors`."""

from typing import Any

import numpy as np
import pytest
from sklearn.model_selection import KFold

from overfit_utils.checking import (
    Answer,
    Mistake,
    depends_on_its_inputs,
    expect,
    expect_agrees,
    same,
)
from overfit_utils.checking.agreement import Lookalikes
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checking.mistakes import NEGATED, OTHER_MEASURE, R2_FOR_ERROR, RMSE_FOR_MSE
from overfit_utils.checks.cross_validation._folds import as_scores, draw_splitter
from overfit_utils.checks.cross_validation._mistakes import FOLDS_AVERAGED, SPLITTER_IGNORED

HINTS = [
    "Build one object that does all three steps with `make_pipeline`, and hand that object to "
    "`cross_val_score` together with the raw `X`.",
    "Unless you name a `scoring`, a regressor is scored by R². "
    "`sklearn.metrics.get_scorer_names()` lists the names.",
    "The scorer that you want starts with `neg_`. What does that leave you to do at the end?",
]

SCALED_BEFORE_FOLDS = Mistake(
    "scaler-fitted-before-folds",
    "The scaler has seen the validation rows, whether it is fitted before the loop or on all the "
    "rows inside it. As a step of the pipeline, it would be fitted afresh on each fold's training "
    "rows.",
    "Every step that learns from data belongs inside the cross-validated pipeline.",
    "concept",
)
SCALER_REFITTED = Mistake(
    "scaler-refitted-on-validation-rows",
    "The validation rows were given a scale of their own, which is not the one that the model "
    "learnt on. They should go through `transform`, never `fit_transform`.",
    "`fit_transform` on a fold's training rows, but `transform` alone on its validation rows.",
    "concept",
)
UNSCALED = Mistake(
    "powers-not-standardised",
    "The penalty then depends on the units of x, and presses on some powers far harder than on "
    "others. Is there a scaler, does it divide by the deviation, and does its output reach the "
    "model?",
    "A penalty treats features alike only when they are on one scale.",
    "concept",
)

X = np.arange(12.0).reshape(-1, 1)
Y = np.array([1.0, 3, 1, 3, 2, 6, 2, 6, 4, 12, 4, 12])


def problem(rng: np.random.Generator) -> Args:
    return X, rng.normal(0, 5, 12).round(1), 2, 1.0, draw_splitter(rng, 3)


def giving(results: dict[Mistake, list[Any]]) -> Lookalikes:
    return {key: [lambda *_, r=r: r for r in values] for key, values in results.items()}


test_returns_errors_that_depend_on_the_rows = depends_on_its_inputs(problem, read=as_scores)


@pytest.mark.points(1)
def test_the_folds_are_those_of_cv(answer: Answer, rng: np.random.Generator) -> None:
    *args, _ = problem(rng)
    first, again, other = (answer(*args, KFold(3, shuffle=True, random_state=s)) for s in (1, 1, 2))
    expect(same(again, first), "The same splitter gave other errors next time.", SPLITTER_IGNORED)
    expect(not same(other, first), "Other folds gave the same errors.", SPLITTER_IGNORED)


@pytest.mark.points(2)
def test_a_huge_penalty_leaves_the_error_of_the_training_mean(answer: Answer) -> None:
    want, r2 = np.array([17, 5, 41]), np.array([-16, -0.25, -1.5625])
    results = {
        NEGATED: [-want],
        RMSE_FOR_MSE: [want**0.5],
        R2_FOR_ERROR: [r2, -r2],
        OTHER_MEASURE: [[4, 2, 5]],
        FOLDS_AVERAGED: [21],
    }
    expect_agrees(answer, [((X, Y, 2, 1e14, KFold(3)), want)], giving(results))


@pytest.mark.points(2)
def test_matches_a_worked_example(answer: Answer) -> None:
    args = X, Y, 2, 1.0, KFold(3)
    results = {
        UNSCALED: [[1.00554, 3.23657, 13.0722]],
        SCALED_BEFORE_FOLDS: [[0.950485, 3.33689, 16.9595]],
        SCALER_REFITTED: [[20.121, 8.89402, 38.2009]],
    }
    by_the_sample_variance = [1.39131, 3.37307, 14.1438]
    if not same(answer.shared(*args), by_the_sample_variance, rtol=1e-4):
        expect_agrees(
            answer.shared, [(args, [1.43045, 3.36128, 14.0534])], giving(results), rtol=1e-4
        )
