"""Hidden checks for `trace_weights`."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import ElasticNet, Lasso, Ridge

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, Mistake, as_array, or_named, remembered, same
from overfit_utils.checking.mistakes import OFF_BY_ONE
from overfit_utils.checks.regularization._variants import (
    Knobs,
    each,
    expect_with_either_deviation,
)
from overfit_utils.checks.regularization.trace_weights import ALPHA_KNOBS, MODEL_IGNORED, TOLERANCE

from ._problems import LOOP_CUT_SHORT, SCALING_KNOBS, draw_linear, standardised

CONVERTED_BACK = Mistake(
    "path-in-original-units",
    "Those weights are per unit of each column, so they cannot be compared with one another. "
    "Return them as the model found them, per standard deviation.",
    "Reading a weight: per standard deviation, or per unit.",
    "slip",
)
RESCALED_AFTERWARDS = Mistake(
    "weights-rescaled-after-the-fit",
    "You fit the raw columns and convert the weights afterwards. By then the penalty has already "
    "treated each column by its units. Standardise before the fit.",
    "Scaling a column changes a penalised fit, and not only the units of its weight.",
    "concept",
)
INTERCEPT_INCLUDED = Mistake(
    "intercept-among-the-weights",
    "Each row has one number too many, which is the intercept. It belongs to no column.",
    "`coef_` holds the weights, and `intercept_` is kept apart.",
    "slip",
)
SIGNS_DROPPED = Mistake(
    "weights-without-signs",
    "Those are the sizes of the weights. A path also shows which way each feature pulls, and "
    "where that changes.",
    "A weight's size says how much a feature matters; its sign says which way.",
    "slip",
)


@remembered
def reference(
    model: Any,
    X: Array,
    y: Array,
    alphas: Any,
    ddof: int,
    scale: Callable[[Array, int], Array] = standardised,
    scale_y: bool = False,
    used: Callable[[Any], Any] = list,
    copy: Callable[[Any], Any] = clone,
    row: Callable[[Any, Array], Array] = lambda fit, deviations: fit.coef_,
) -> Array:
    Z, y, own = scale(X, ddof), standardised(y, ddof) if scale_y else y, copy(model)
    deviations = X.std(axis=0, ddof=ddof)
    return np.array([row(own.set_params(alpha=a).fit(Z, y), deviations) for a in used(alphas)])


KNOBS: Knobs = {
    **SCALING_KNOBS,
    **ALPHA_KNOBS,
    RESCALED_AFTERWARDS: [
        {"scale": lambda X, ddof: X, "row": lambda fit, deviations: fit.coef_ * deviations}
    ],
    MODEL_IGNORED: each(
        "copy",
        lambda model: Ridge(),
        lambda model: Lasso(),
        lambda model: type(model)(),
        lambda model: Ridge() if isinstance(model, Ridge) else Lasso(),
    ),
    LOOP_CUT_SHORT: each("used", lambda alphas: alphas[:1], lambda alphas: alphas[-1:]),
    OFF_BY_ONE: each("used", lambda alphas: alphas[1:], lambda alphas: alphas[:-1]),
    CONVERTED_BACK: each("row", lambda fit, deviations: fit.coef_ / deviations),
    SIGNS_DROPPED: each("row", lambda fit, _: np.abs(fit.coef_)),
    INTERCEPT_INCLUDED: each(
        "row",
        lambda fit, _: np.append(fit.intercept_, fit.coef_),
        lambda fit, _: np.append(fit.coef_, fit.intercept_),
    ),
}


def diagnose(answer: Answer, *data: Array) -> Mistake | None:
    ridge, lasso = (as_array(answer(model, *data), "The result") for model in (Ridge(), Lasso()))
    return MODEL_IGNORED if same(ridge, lasso) else None


@pytest.mark.points(7)
def test_gives_the_weights_of_any_model_at_each_alpha(
    answer: Answer, rng: np.random.Generator
) -> None:
    problems = [
        (Ridge(), *draw_linear(rng, 6, 2), np.array([4.0, 30.0, 0.1])),
        (Lasso(positive=True, tol=1e-8), *draw_linear(rng, 30, 4), np.array([0.3, 0.9])),
        (
            ElasticNet(l1_ratio=0.9, tol=1e-8),
            *draw_linear(rng, 30, 3, (0.2, 300)),
            np.array([0.7, 0.05]),
        ),
    ]
    with or_named(lambda: diagnose(answer, *problems[0][1:])):
        expect_with_either_deviation(answer, reference, problems, KNOBS, **TOLERANCE)
