"""Hidden checks for `ridge_fold_errors`."""

from functools import partial
from typing import Any

import numpy as np
import pytest
from sklearn.model_selection import KFold

from autograder.references import Error, expect_reference, mse, r2
from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, Mistake, same
from overfit_utils.checking.agreement import Lookalikes
from overfit_utils.checking.mistakes import OFF_BY_ONE, R2_FOR_ERROR, REORDERED
from overfit_utils.checks._mistakes import (
    PARTS_SWAPPED,
    TOP_DEGREE_LEFT_OUT,
    VALIDATED_ON_TRAINING_ROWS,
)
from overfit_utils.checks.cross_validation._folds import draw_splitter
from overfit_utils.checks.cross_validation._mistakes import (
    FOLDS_AVERAGED,
    MISCOUNTED,
    SETTING_IGNORED,
    SPLITTER_IGNORED,
)
from overfit_utils.checks.cross_validation.ridge_fold_errors import (
    SCALED_BEFORE_FOLDS,
    SCALER_REFITTED,
    UNSCALED,
)

from ..curves import draw_curve

SCALED_TOO_EARLY = Mistake(
    "scaled-before-powers",
    "Standardising x does not standardise its powers, so the penalty still treats them "
    "unequally. In what order do the steps of your pipeline run?",
    "The order of a pipeline's steps: make the features, then scale them.",
    "slip",
)
VALIDATION_UNSCALED = Mistake(
    "validation-rows-not-scaled",
    "The model learnt from scaled powers, and is asked about raw ones. Validation rows must go "
    "through every step that the training rows did.",
    "A pipeline applies the same fitted steps when it predicts.",
    "concept",
)
OTHER_MODEL = Mistake(
    "pipeline-step-replaced",
    "Those are the errors of another model. Compare your three steps, one by one, with the "
    "three in the statement.",
    "What each step of the polynomial ridge pipeline does.",
    "concept",
)


def reference(
    X: Array,
    y: Array,
    degree: int,
    alpha: float,
    cv: KFold,
    *,
    error: Error = mse,
    intercept: bool = True,
    ddof: int = 0,
    scale_by: str = "train",
    scaled: tuple[str, ...] = ("train", "val", "all"),
    scale_first: bool = False,
    fit_on: str = "train",
    judge_on: str = "val",
) -> Array:
    def features(part: str, rows: dict[str, Any]) -> Array:
        exponents = np.arange(1, degree + 1)
        Z = X if scale_first else X**exponents
        if part in scaled:
            by = Z[rows[part if scale_by == "itself" else scale_by]]
            Z = (Z - by.mean(axis=0)) / by.std(axis=0, ddof=ddof)
        return (Z**exponents if scale_first else Z)[rows[part]]

    errors = []
    for train, val in cv.split(X):
        rows = {"train": train, "val": val, "all": slice(None)}
        Z, target = features(fit_on, rows), y[rows[fit_on]]
        centre, level = Z.mean(axis=0) * intercept, target.mean() * intercept
        Z = Z - centre
        weights = np.linalg.solve(Z.T @ Z + alpha * np.eye(degree), Z.T @ target)
        predicted = (features(judge_on, rows) - centre) @ weights + level
        errors.append(error(y[rows[judge_on]], predicted))
    return np.array(errors)


def with_settings(degree: Any = lambda d: d, alpha: float | None = None) -> Any:
    return lambda X, y, d, a, cv: reference(X, y, degree(d), a if alpha is None else alpha, cv)


def with_own_folds(k: int | None, seed: int | None) -> Any:
    folds = partial(KFold, shuffle=seed is not None, random_state=seed)
    return lambda X, y, d, a, cv: reference(X, y, d, a, folds(k or cv.n_splits))


LOOKALIKES: Lookalikes = {
    SCALED_BEFORE_FOLDS: [
        partial(reference, scale_by="all", ddof=ddof, scale_first=first)
        for ddof in (0, 1)
        for first in (False, True)
    ],
    SCALER_REFITTED: [
        partial(reference, scale_by=by, ddof=d) for by in ("itself", "val") for d in (0, 1)
    ],
    UNSCALED: partial(reference, scaled=()),
    VALIDATION_UNSCALED: partial(reference, scaled=("train",)),
    SCALED_TOO_EARLY: partial(reference, scale_first=True),
    VALIDATED_ON_TRAINING_ROWS: [
        partial(reference, judge_on="train"),
        partial(reference, judge_on="all"),
        partial(reference, fit_on="all", scale_by="all"),
        partial(reference, fit_on="val", scale_by="val"),
    ],
    PARTS_SWAPPED: partial(reference, fit_on="val", scale_by="val", judge_on="train"),
    FOLDS_AVERAGED: [lambda *args, sign=sign: sign * reference(*args).mean() for sign in (1, -1)],
    R2_FOR_ERROR: lambda *args: reference(*args, error=r2).mean(),
    REORDERED: lambda *args: np.sort(reference(*args)),
    SPLITTER_IGNORED: [with_own_folds(k, seed) for k in (5, 10, None) for seed in (None, 0, 1, 42)],
    OFF_BY_ONE: with_settings(lambda d: d + 1),
    MISCOUNTED: [lambda *args, at=at: reference(*args)[at] for at in (0, -1)],
    TOP_DEGREE_LEFT_OUT: with_settings(lambda d: d - 1),
    SETTING_IGNORED: [with_settings(alpha=1), *(with_settings(lambda _, d=d: d) for d in (2, 3))],
    OTHER_MODEL: [with_settings(alpha=0), with_settings(lambda _: 1)],
}


@pytest.mark.points(7)
def test_is_the_pipelines_mse_on_each_fold(answer: Answer, rng: np.random.Generator) -> None:
    problems = []
    for k, degree in [(3, 3), (5, int(rng.integers(4, 6)))]:
        X, y = draw_curve(rng).sample(rng, 15 * int(rng.integers(2, 4)) + 1)
        problems.append((2 * X + 1, y, degree, rng.uniform(0.2, 4), draw_splitter(rng, k)))
    # Scaling by hand may use either variance.
    ddof = int(same(answer.shared(*problems[0]), reference(*problems[0], ddof=1)))
    expect_reference(answer.shared, partial(reference, ddof=ddof), problems, LOOKALIKES, rtol=1e-5)
