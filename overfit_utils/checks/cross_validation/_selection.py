"""Runs `honest_accuracy` with a recording model, and works out which rows and columns it saw."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.model_selection import KFold

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, as_number, as_vector, expect
from overfit_utils.checks.cross_validation._probes import RecordingClassifier


@dataclass(frozen=True)
class Round:
    """One use of the model: a fit, then a prediction."""

    train: list[int]
    val: list[int]
    fit_columns: list[int]
    val_columns: list[int]
    accuracy: float


def run_rounds(answer: Answer, X: Array, y: Array, k: int, cv: KFold) -> tuple[float, list[Round]]:
    """The accuracy that the answer reports, and what its model went through."""
    call = answer.observe(RecordingClassifier(), X, y, k, cv)
    order = np.argsort(X, axis=None)
    ascending = X.ravel()[order]

    def locate(values: Any) -> Array:
        values = as_vector(values, "What the model is given")
        places = np.searchsorted(ascending, values).clip(max=X.size - 1)
        expect(
            np.array_equal(ascending[places], values),
            "The model was given values that are not in `X`. It should get the selected columns "
            "as they are.",
        )
        return np.array(np.unravel_index(order[places], X.shape))

    rounds = []
    for event in call.events("predict"):
        val = locate(event.get("column"))[0]
        labels = as_vector(event.get("labels"), "The predictions", len(val))
        rounds.append(
            Round(
                train=sorted(locate(event.get("fit_column"))[0].tolist()),
                val=sorted(val.tolist()),
                fit_columns=locate(event.get("fit_row"))[1].tolist(),
                val_columns=locate(event.get("row"))[1].tolist(),
                accuracy=float(np.mean(labels == y[val])),
            )
        )
    return as_number(call.value, "The accuracy"), rounds


def validation_rounds(rounds: list[Round]) -> list[Round]:
    """The rounds that predicted rows which they were not fitted on."""
    return [one for one in rounds if not set(one.train) & set(one.val)]
