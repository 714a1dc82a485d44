"""Calls an answer that trains with LightGBM, and explains the library's most puzzling errors."""

from typing import Any

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, AnswerError, Call, Mistake, expect, fail
from overfit_utils.checks.boosting._watcher import Training, WatchBoosting

REMOVED_ARGUMENT = Mistake(
    "early-stopping-argument-removed",
    "Many tutorials pass that argument, but LightGBM 4 removed it. Stopping and logging are now "
    "asked for through `callbacks`.",
    "Tutorials age: check a call against the documentation of the installed version.",
)
STRATIFIED_REGRESSION = Mistake(
    "cv-stratifies-regression",
    "`lgb.cv` balances classes across its folds unless told not to, and incomes are not classes. "
    "Look at its `stratified` argument.",
    "`lgb.cv` stratifies by default, which only makes sense for classification.",
)
NOT_LIGHTGBM = Mistake(
    "not-lightgbm",
    "This exercise is about boosted trees. Train with `lgb.train` or `lgb.LGBMRegressor`.",
    "The exercise asks for a LightGBM model, through either of its interfaces.",
)
PARAMETERS_DROPPED = Mistake(
    "shared-parameters-dropped",
    "LightGBM falls back on its defaults for whatever it is not given, so this is not the model "
    "that was asked for. Does the dictionary that you were handed reach it?",
    "A refit needs every setting that the search used, not only those that it varied.",
)
_REMOVED = ("early_stopping_rounds", "verbose_eval")


def watch(
    answer: Answer, *args: Any, budget: float = float("inf"), rows: Array | None = None
) -> Call:
    """Call the answer under `WatchBoosting`."""
    try:
        return answer.observe(*args, during=WatchBoosting(budget, rows))
    except AnswerError as error:
        if error.kind == "TypeError" and any(f"'{name}'" in error.message for name in _REMOVED):
            fail(str(error), REMOVED_ARGUMENT)
        if error.kind == "ValueError" and "Supported target types" in error.message:
            fail(str(error), STRATIFIED_REGRESSION)
        raise


def expect_lightgbm(training: Training) -> None:
    """Fail unless LightGBM trained something."""
    expect(training.rounds, "No LightGBM model was trained during the call.", NOT_LIGHTGBM)


def expect_learning_rate(training: Training, params: dict[str, Any]) -> None:
    """Fail unless the model has the learning rate in `params`, which must not be the default."""
    used, wanted = training.in_force.get("learning_rate"), params["learning_rate"]
    seen = f"The dictionary set a learning rate of {wanted}, but the model was trained at {used}."
    expect(used == wanted, seen, PARAMETERS_DROPPED)
