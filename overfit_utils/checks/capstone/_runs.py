"""Runs an answer that returns a model and an estimate, and scores the model on unseen rows."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    AnswerError,
    Handle,
    Mistake,
    Watcher,
    as_model,
    as_number,
    as_parts,
    fail,
    predictions,
)
from overfit_utils.checking.cases import Made
from overfit_utils.checking.expectations import showing
from overfit_utils.checking.mistakes import REORDERED
from overfit_utils.checks.capstone._tasks import Split, Task
from overfit_utils.checks.capstone._watcher import ModelWatcher

UNFITTED = Mistake(
    "returned-model-not-fitted",
    "The model that you return needs a fit of its own. Cross-validation fits copies and throws "
    "them away, and `clone` gives a model that knows nothing.",
    "Cross-validation measures a recipe; the final model is fitted afterwards, on all the rows.",
)
NOT_AVERAGED = Mistake(
    "fold-errors-not-averaged",
    "That looks like an error for each fold. The doctor wants one number for them all.",
    "Turning the folds' errors into one estimate.",
    "slip",
)


@dataclass(frozen=True)
class Run:
    """What came of one call."""

    split: Split
    model: Handle
    estimate: float
    predicted: Array  # for the test rows
    test_error: float
    training_error: float
    records: list[dict[str, Any]]
    made: Made


def run(answer: Answer, task: Task, split: Split, watcher: Watcher | None = None) -> Run:
    """Call `answer` on the training rows, and try its model on both sets of rows."""
    call = answer.observe(split.X_train, split.y_train, split.seed, during=watcher)
    first, second = as_parts(call.value, "model", "estimate")
    if isinstance(second, Handle) and not isinstance(first, Handle):
        fail("The estimate came first, and the model second.", REORDERED, lambda v, _: v[::-1])
    if isinstance(second, np.ndarray) and second.ndim == 1 and 1 < second.size <= 50:
        seen = f"The estimate was an array of {second.size} numbers."
        fail(seen, NOT_AVERAGED, lambda value, _: [value[0], np.mean(value[1])])
    model = as_model(first, "The first result")
    estimate = as_number(second, "The estimate", finite=False)
    try:
        predicted = predictions(model, split.X_test)
    except AnswerError as error:
        if "NotFitted" in error.kind:
            fail("The model that came back had not been fitted.", UNFITTED)
        raise
    test_error = task.error(split.y_test, predicted)
    training_error = task.error(split.y_train, predictions(model, split.X_train))
    return Run(
        split,
        model,
        estimate,
        predicted,
        test_error,
        training_error,
        call.records,
        call.made,
    )


class Runs:
    """Calls on several splits. The first may be watched."""

    def __init__(
        self, answer: Answer, task: Task, splits: Sequence[Split], *, watch: bool = False
    ) -> None:
        self.answer, self.task, (first, *rest) = answer, task, splits
        watcher = ModelWatcher(first.X_train, first.y_train, task.classifies) if watch else None
        self.each = [run(answer, task, first, watcher), *(run(answer, task, s) for s in rest)]
        self.estimate = float(np.mean([one.estimate for one in self.each]))
        self.test_error = float(np.mean([one.test_error for one in self.each]))
        self.training_error = float(np.mean([one.training_error for one in self.each]))

    def as_the_case(self) -> AbstractContextManager[None]:
        """A failure shows the first of these calls, and not a later one that only diagnosed it."""
        return showing(self.each[0].made)

    def again(self, change: Callable[[Split], Split]) -> "Runs":
        """The first two calls again, on splits that `change` has altered."""
        return Runs(self.answer, self.task, [change(one.split) for one in self.each[:2]])


def standardised(split: Split) -> Split:
    mean, deviation = split.X_train.mean(axis=0), split.X_train.std(axis=0)
    train, test = ((X - mean) / deviation for X in (split.X_train, split.X_test))
    return replace(split, X_train=train, X_test=test)


def shuffled(split: Split) -> Split:
    order = np.random.default_rng(split.seed).permutation(len(split.y_train))
    return replace(split, X_train=split.X_train[order], y_train=split.y_train[order])
