"""Runs an answer that returns a model and an estimate, and scores the model on unseen rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    AnswerError,
    Mistake,
    as_model,
    as_number,
    as_parts,
    as_vector,
    fail,
    predictions,
)
from overfit_utils.checks.capstone._probes import EstimateWatcher
from overfit_utils.checks.capstone._tasks import Split, Task

UNFITTED = Mistake(
    "returned-model-not-fitted",
    "Cross-validation fits copies of your model and throws them away. The one that you return "
    "needs a fit of its own.",
    "Cross-validation measures a recipe; the final model is fitted afterwards, on all the rows.",
)


@dataclass(frozen=True)
class Run:
    """What came of one call."""

    split: Split
    estimate: float
    predicted: Array  # for the test rows
    fitted: Array  # for the training rows
    test_error: float
    training_error: float
    search_scores: list[float]
    hold_out_errors: list[float]  # the returned model's, on the rows that the answer split off


def run(answer: Answer, task: Task, split: Split) -> Run:
    """Call `answer` on the training rows, and try its model on both sets of rows."""
    call = answer.observe(split.X_train, split.y_train, split.seed, during=EstimateWatcher())
    first, second = as_parts(call.value, "model", "estimate")
    model, estimate = as_model(first, "The first result"), as_number(second, "The estimate")
    try:
        predicted = predictions(model, split.X_test)
    except AnswerError as error:
        if "NotFitted" in error.kind:
            fail("The model that came back had not been fitted.", UNFITTED)
        raise
    fitted = predictions(model, split.X_train)
    hold_outs = [
        np.isin(np.arange(len(fitted)), as_vector(event.get("rows"), "The rows split off"))
        for event in call.events("hold_out")
    ]
    return Run(
        split,
        estimate,
        predicted,
        fitted,
        test_error=task.error(split.y_test, predicted),
        training_error=task.error(split.y_train, fitted),
        search_scores=[
            as_number(event.get("best_score"), "A search's best score", finite=False)
            for event in call.events("search")
        ],
        hold_out_errors=[
            task.error(split.y_train[rows], fitted[rows]) for rows in hold_outs if rows.any()
        ],
    )


class Runs:
    """Calls on several splits, with the further calls that explain a poor result."""

    def __init__(self, answer: Answer, task: Task, splits: Sequence[Split]) -> None:
        self.answer, self.task = answer, task
        self.each = [run(answer, task, split) for split in splits]
        self.estimate = float(np.mean([one.estimate for one in self.each]))
        self.test_error = float(np.mean([one.test_error for one in self.each]))
        self.training_error = float(np.mean([one.training_error for one in self.each]))

    @cached_property
    def standardised(self) -> "Runs":
        """The first two calls again, on features that are already standardised."""
        return Runs(self.answer, self.task, [_standardised(one.split) for one in self.each[:2]])

    @cached_property
    def shuffled(self) -> "Runs":
        """The first two calls again, with the training rows in random order."""
        return Runs(self.answer, self.task, [shuffle_rows(one.split) for one in self.each[:2]])


def _standardised(split: Split) -> Split:
    mean, deviation = split.X_train.mean(axis=0), split.X_train.std(axis=0)
    train, test = ((X - mean) / deviation for X in (split.X_train, split.X_test))
    return replace(split, X_train=train, X_test=test)


def shuffle_rows(split: Split) -> Split:
    """The same split, with its training rows in random order."""
    order = np.random.default_rng(split.seed).permutation(len(split.y_train))
    return replace(split, X_train=split.X_train[order], y_train=split.y_train[order])
