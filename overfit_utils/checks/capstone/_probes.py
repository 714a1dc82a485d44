"""Stand-ins and watchers that run beside the student's code and record what it does."""

import functools
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any, Self
from unittest.mock import patch

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.model_selection import (
    GridSearchCV,
    RandomizedSearchCV,
    ShuffleSplit,
    StratifiedShuffleSplit,
)

from overfit_utils.arrays import Array
from overfit_utils.checking import record


class RowSpy(RegressorMixin, BaseEstimator):
    """Predicts the mean label plus `slope` times column 1. Column 0 holds each row's number."""

    def __init__(self, slope: float = 0.0) -> None:
        self.slope = slope

    def fit(self, X: Array, y: Array) -> Self:
        self.rows_, self.mean_ = np.asarray(X)[:, 0].copy(), np.mean(y)
        return self

    def predict(self, X: Array) -> Array:
        X = np.asarray(X)
        record("predict", slope=self.slope, fitted=self.rows_, asked=X[:, 0])
        return self.mean_ + self.slope * X[:, 1]


class EstimateWatcher:
    """Records each search's best score, and the rows that each random split holds out."""

    def __enter__(self) -> None:
        self._undo = ExitStack()
        for search in (GridSearchCV, RandomizedSearchCV):
            search.fit = _recording(search.fit)
            self._undo.callback(delattr, search, "fit")  # both inherit it
        for splitter in (ShuffleSplit, StratifiedShuffleSplit):  # `train_test_split` uses these
            self._undo.enter_context(patch.object(splitter, "split", _holding_out(splitter.split)))

    def __exit__(self, *error: object) -> None:
        self._undo.close()


def _holding_out(split: Any) -> Any:
    @functools.wraps(split)
    def split_and_record(*args: Any, **kwargs: Any) -> Iterator[tuple[Array, Array]]:
        for count, (kept, held_out) in enumerate(split(*args, **kwargs)):
            if count == 0:
                record("hold_out", rows=held_out)
            yield kept, held_out

    return split_and_record


def _recording(fit: Any) -> Any:
    @functools.wraps(fit)
    def fit_and_record(search: Any, *args: Any, **kwargs: Any) -> Any:
        fitted = fit(search, *args, **kwargs)
        if hasattr(search, "best_score_") and len(search.cv_results_["params"]) > 1:
            record("search", best_score=search.best_score_)
        return fitted

    return fit_and_record
