"""Public checks and hints for `tune_then_test`."""

from itertools import permutations
from typing import Any, NamedTuple

import numpy as np
import pytest
from sklearn.model_selection import KFold

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    Mistake,
    as_number,
    as_parts,
    depends_on_its_inputs,
    expect,
    expect_agrees,
    expect_unmoved,
    fail,
    same,
)
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checking.mistakes import (
    BROADCAST,
    HALVED,
    NEGATED,
    OTHER_MEASURE,
    R2_FOR_ERROR,
    REORDERED,
    RMSE_FOR_MSE,
    ROUNDED,
    SUMMED,
)
from overfit_utils.checks._mistakes import (
    BEST_SCORE_REPORTED,
    CHOSEN_BY_TRAINING_ERROR,
    FITTED_ON_TEST,
    LARGEST_LOSS_PICKED,
    NO_REFIT,
    POSITION_FOR_DEGREE,
    VALIDATED_ON_TRAINING_ROWS,
)
from overfit_utils.checks.cross_validation._degree_trials import draw_polynomial
from overfit_utils.checks.cross_validation._folds import (
    draw_splitter,
    expect_given_folds,
    explaining,
)
from overfit_utils.checks.cross_validation._watch import FitWatcher, fitted_rows
from overfit_utils.models.polynomial import PolynomialRegressor

HINTS = [
    "Both searches ask the same question: what is the mean cross-validated MSE of this degree "
    "with this alpha? A small helper function saves writing it twice.",
    "After `for degree in degrees:` has finished, `degree` holds the last one tried. Give each "
    "winner a name of its own.",
    "`X_test` and `y_test` should appear only in your last line or two, after one fresh fit on "
    "all of `X_train`.",
]

CHOSEN_ON_TEST = Mistake(
    "chosen-on-test-set",
    "So the test set helped to choose the model, and can no longer judge it fairly. Both "
    "searches should see the training rows only.",
    "The test set is used once, after every choice has been made.",
    "concept",
)
OTHER_MODEL_TESTED = Mistake(
    "other-settings-tested",
    "That is the test error of other settings than those you return. Does the final model get "
    "both winners, and not a default or a leftover loop variable?",
    "The final fit must use the chosen settings; loop variables outlive their loops.",
    "slip",
)


class Problem(NamedTuple):
    """The arguments of `tune_then_test`."""

    X_train: Array
    y_train: Array
    X_test: Array
    y_test: Array
    degrees: list[int]
    alphas: list[float]
    cv: KFold


def problem(rng: np.random.Generator) -> Problem:
    """An almost noiseless curve of degree 5, on which the weakest penalty is plainly the best."""
    X, y = draw_polynomial(rng, 5, 72)
    X_test = rng.uniform(X.min(), X.max(), (72, 1))
    y_test = PolynomialRegressor(5).fit(X, y).predict(X_test) + rng.normal(0, 0.5, 72)
    return Problem(X, y, X_test, y_test, [5, 3, 9], [0.03, 1e-6, 300.0, 0.1], draw_splitter(rng, 3))


def as_report(value: Any, args: Args = ()) -> list[float]:
    names = "degree", "alpha", "test_mse"
    return [as_number(x, f"`{n}`") for x, n in zip(as_parts(value, *names), names, strict=True)]


def choice(value: Any, args: Args = ()) -> list[float]:
    return as_report(value)[:2]


def expect_a_sound_search(answer: Answer, given: Problem) -> None:
    """What must hold before a wrong choice can be put down to the way of comparing."""

    def with_other_test_labels(*_: Any) -> Args:
        return given._replace(y_test=2 * given.y_train.mean() - given.y_test)

    call = answer.observe(*given, during=FitWatcher())
    report = as_report(call.value)
    seen = f"With degrees {given.degrees} and alphas {given.alphas}, you returned {report}."
    orders = list(permutations(range(3)))[1:]
    fitting = [o for o in orders if report[o[0]] in given.degrees and report[o[1]] in given.alphas]
    if fitting:
        fail(seen, REORDERED, lambda value, _: [value[at] for at in fitting[0]])
    expect(report[0] not in (0, 1) and report[1] not in (1, 2), seen, POSITION_FOR_DEGREE)
    seen = "Changing `y_test` alone changed your choice."
    expect_unmoved(answer, given, with_other_test_labels, seen, CHOSEN_ON_TEST, read=choice)
    if fitted := fitted_rows(call, given.y_train):
        expect_given_folds(fitted, given.cv, given.X_train)
    elif call.events("fit") and report[0] == max(given.degrees):
        fail("Every candidate was fitted on all the training rows.", CHOSEN_BY_TRAINING_ERROR)


def expect_the_winners_test_error(given: Problem, report: list[float]) -> None:
    """Fail unless the error is that of the reported settings, whether or not they are right."""
    X, y, X_test, y_test, degrees, alphas, cv = given
    degree, alpha, got = report
    expect(degree in range(20) and alpha >= 0, f"{degree:g} and {alpha:g} are no such settings.")

    def error(
        X: Array, y: Array, on: Any = (X_test, y_test), d: Any = degree, a: Any = alpha
    ) -> Any:
        return np.mean((PolynomialRegressor(int(d), a).fit(X, y).predict(on[0]) - on[1]) ** 2)

    if same(got, want := error(X, y), rtol=1e-4):
        return
    predicted = PolynomialRegressor(int(degree), alpha).fit(X, y).predict(X_test)
    folds, r2 = list(cv.split(X)), 1 - want / y_test.var()
    of_fold_models = [error(X[a], y[a]) for a, _ in folds]
    best_score = np.mean([error(X[a], y[a], (X[b], y[b])) for a, b in folds])
    lookalikes = {
        NEGATED: [-want],
        ROUNDED: [round(want, digits) for digits in range(1, 5)],
        RMSE_FOR_MSE: [want**0.5],
        HALVED: [want / 2],
        SUMMED: [want * len(y_test)],
        R2_FOR_ERROR: [r2, -r2, 1 - r2],
        OTHER_MEASURE: [np.abs(predicted - y_test).mean()],
        BROADCAST: [np.mean((predicted[:, None] - y_test) ** 2)],
        BEST_SCORE_REPORTED: [best_score, -best_score],
        VALIDATED_ON_TRAINING_ROWS: [error(X, y, (X, y))],
        FITTED_ON_TEST: [
            error(np.vstack([X, X_test]), np.append(y, y_test)),
            error(X_test, y_test),
            np.mean(
                [error(X_test[a], y_test[a], (X_test[b], y_test[b])) for a, b in cv.split(X_test)]
            ),
        ],
        OTHER_MODEL_TESTED: [error(X, y, d=d, a=a) for d in [1, *degrees] for a in [0, 1, *alphas]],
        NO_REFIT: [*of_fold_models, np.mean(of_fold_models)]
        + [error(X[folds[-1][0]], y[folds[-1][0]], a=alphas[-1])],
    }
    fail(
        f"Fitted on all the training rows, degree {degree:g} with alpha {alpha:g} has a test MSE "
        f"of {want:.5g}. You reported {got:.5g}.",
        explaining(got, lookalikes),
    )


test_returns_three_numbers_that_depend_on_the_rows = depends_on_its_inputs(problem, as_report)


@pytest.mark.points(2)
def test_chooses_from_the_lists_by_the_given_folds_of_the_training_rows(
    answer: Answer, seed: int
) -> None:
    expect_a_sound_search(answer, problem(np.random.default_rng(seed)))


@pytest.mark.points(2)
def test_finds_the_settings_of_a_clear_polynomial(answer: Answer, seed: int) -> None:
    example = problem(np.random.default_rng(seed)), [5, 1e-6]
    worst = [lambda *_: [5, 300], lambda *_: [3, 300]]
    expect_agrees(answer.shared, [example], {LARGEST_LOSS_PICKED: worst}, read=choice)


@pytest.mark.points(2)
def test_reports_the_test_error_of_the_refitted_winner(
    answer: Answer, rng: np.random.Generator
) -> None:
    given = problem(rng)._replace(alphas=[0.01, 0.1])
    report = as_report(answer(*given))
    if report[0] not in given.degrees or report[1] not in given.alphas:
        expect_a_sound_search(answer, problem(rng))
    expect_the_winners_test_error(given, report)
