"""The ways to compare candidates, and the choice of problems that tell them apart."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking import Mistake
from overfit_utils.checking.mistakes import OTHER_MEASURE, RMSE_FOR_MSE
from overfit_utils.checks._mistakes import LARGEST_LOSS_PICKED
from overfit_utils.checks.cross_validation._folds import Folds
from overfit_utils.checks.cross_validation._mistakes import (
    FOLDS_IGNORED,
    PLACE_DECIDES,
    SEARCHED_BY_R2,
)

# From the misses (candidates by folds by rows) and each fold's labels to what is minimised.
Criterion = Callable[[Array, Array], Array]


def misses_of(degree: int, alpha: float, X: Array, y: Array, folds: Folds) -> Array:
    """A row for each fold. The folds are equal, so that pooled errors agree with averaged ones."""
    # `PolynomialRegressor`'s fits, for all the folds at once: choosing problems takes thousands.
    train, val = (np.array(part) for part in zip(*folds, strict=True))
    x = X[:, 0] if alpha else 2 * (X[:, 0] - X.min()) / np.ptp(X) - 1
    basis = np.vander(x, degree + 1, increasing=True)[:, 1:]
    seen, level = basis[train], y[train].mean(axis=1, keepdims=True)
    columns = (basis - seen.mean(axis=1, keepdims=True)) / seen.std(axis=1, keepdims=True)
    each = np.arange(len(folds))[:, None]
    rows = np.zeros((len(folds), train.shape[1] + degree, degree + 1))  # the labels come last
    rows[:, :degree, :-1] = np.sqrt(alpha) * np.eye(degree)
    rows[:, degree:, :-1], rows[:, degree:, -1] = columns[each, train], y[train] - level
    triangle = np.asarray(np.linalg.qr(rows, mode="r"))[:, :degree]
    weights = np.linalg.solve(triangle[..., :-1], triangle[..., -1:])
    return (columns[each, val] @ weights)[..., 0] + level - y[val]


def fold_mse(misses: Array) -> Array:
    return np.mean(misses**2, axis=-1)


def mean_mse(misses: Array, labels: Array) -> Array:
    return fold_mse(misses).mean(axis=1)


def mean_unexplained(misses: Array, labels: Array) -> Array:
    """1 − R², averaged over the folds."""
    return (fold_mse(misses) / labels.var(axis=1)).mean(axis=1)


OTHER_CRITERIA: list[tuple[Mistake, Criterion]] = [
    (LARGEST_LOSS_PICKED, lambda m, y: -mean_mse(m, y)),
    (PLACE_DECIDES, lambda m, y: np.arange(len(m))),
    (PLACE_DECIDES, lambda m, y: -np.arange(len(m))),
    (SEARCHED_BY_R2, mean_unexplained),
    (LARGEST_LOSS_PICKED, lambda m, y: -mean_unexplained(m, y)),
    (OTHER_MEASURE, lambda m, y: np.abs(m).mean(axis=(1, 2))),
    (RMSE_FOR_MSE, lambda m, y: np.sqrt(fold_mse(m)).mean(axis=1)),
    (FOLDS_IGNORED, lambda m, y: np.median(fold_mse(m), axis=1)),
    (FOLDS_IGNORED, lambda m, y: fold_mse(m).min(axis=1)),
    (FOLDS_IGNORED, lambda m, y: fold_mse(m).max(axis=1)),
    (FOLDS_IGNORED, lambda m, y: fold_mse(m)[:, 0]),
    (FOLDS_IGNORED, lambda m, y: fold_mse(m)[:, -1]),
]


def is_clear(errors: Array) -> bool:
    """Whether rounding could not hand the win to another candidate."""
    lowest, runner_up = np.sort(errors)[:2]
    return bool(runner_up > 1.001 * lowest)


def most_telling(picks: Sequence[Sequence[Any]], count: int) -> list[int]:
    """The few problems that best tell some methods apart, and above all from the first.

    `picks` has a row for each problem, of what each method chooses there.
    """
    pairs = list(combinations(range(len(picks[0])), 2))
    apart = np.array([[row[a] != row[b] for a, b in pairs] for row in picks])
    worth, chosen = np.array([100 if a == 0 else 1 for a, _ in pairs]), []
    for _ in range(count):
        chosen.append(int(np.argmax(apart @ worth)))
        worth[apart[chosen[-1]]] = 0
    return chosen
