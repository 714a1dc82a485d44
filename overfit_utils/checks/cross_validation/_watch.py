"""Sees which rows a function fits on, where it fits with one of the usual tools.

A function that solves least squares some other way leaves no trace. So the checks treat what is
seen here as evidence against an answer, and never ask for any.
"""

import functools
import warnings
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import numpy as np
import pytest
from sklearn.base import RegressorMixin
from sklearn.linear_model import LinearRegression, Ridge

from overfit_utils.arrays import Array
from overfit_utils.checking import Call, record
from overfit_utils.models.polynomial import PolynomialRegressor

# Each fitting function, and the position of its targets. None of them hands `y` to another.
_FITTERS: list[tuple[Any, str, int]] = [
    (PolynomialRegressor, "fit", 2),
    (LinearRegression, "fit", 2),
    (Ridge, "fit", 2),
    (np, "polyfit", 1),
    (np.linalg, "lstsq", 1),
]


class FitWatcher:
    """Records the rows of each fit, recognising them by their values of `y`, which all differ.

    It also records each use of a regressor's default score, R².
    """

    def __init__(self, y: Array) -> None:
        self._row_of = {value: row for row, value in enumerate(y.tolist())}

    def __enter__(self) -> None:
        self._undo = ExitStack()
        self._warnings = self._undo.enter_context(
            warnings.catch_warnings(record=True, action="always")
        )
        patch = self._undo.enter_context(pytest.MonkeyPatch.context())
        for owner, name, position in _FITTERS:
            patch.setattr(owner, name, self._watching(getattr(owner, name), position))
        patch.setattr(RegressorMixin, "score", _announcing(RegressorMixin.score))

    def __exit__(self, *error: object) -> None:
        self._undo.close()
        if any("R^2 score is not well-defined" in str(w.message) for w in self._warnings or []):
            record("r2 of one row")

    def _watching(self, fit: Callable[..., Any], position: int) -> Callable[..., Any]:
        @functools.wraps(fit)
        def watched(*args: Any, **kwargs: Any) -> Any:
            result = fit(*args, **kwargs)
            targets = args[position] if len(args) > position else kwargs.get("y", [])
            rows = [self._row_of.get(value) for value in np.ravel(targets).tolist()]
            if rows and None not in rows:
                record("fit", rows=np.array(rows, dtype=np.int16))
            return result

        return watched


def _announcing(score: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(score)
    def announced(*args: Any, **kwargs: Any) -> Any:
        record("score")
        return score(*args, **kwargs)

    return announced


def scored_by_r2(call: Call) -> bool:
    """Whether R² was computed for fold after fold, and not just for a final model."""
    return len(call.events("score")) > 2


def held_out_sets(call: Call, n_rows: int) -> list[frozenset[int]]:
    """For each fit that was seen, the rows that it left out. A fit on all rows gives none."""
    every_row = frozenset(range(n_rows))
    return [every_row - set(np.ravel(fit.get("rows", [])).tolist()) for fit in call.events("fit")]
