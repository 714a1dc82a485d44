"""Finds an estimate that was measured on rows that the model was fitted on, whichever rows.

On these problems a model that has seen every row misses each by the same amount, so its score on
any part of them is known. A model that was fitted without that part scores otherwise.
"""

from functools import lru_cache

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking import CheckFailed, is_close
from overfit_utils.checks.capstone._runs import Runs, run
from overfit_utils.checks.capstone._tasks import Diabetes, Split

# An honest split can give the same score by chance, but not at this many sizes in a row.
ATTEMPTS = 6


@lru_cache(maxsize=1)  # several checks ask
def scores_fitted_rows(real: Runs) -> bool:
    """Whether the estimate is that amount, on problem after problem."""
    like = real.each[0].split
    if is_close(real.each[0].estimate, real.task.constant_error(like.y_train)):
        return False  # it scores no model, but would agree with a flat one
    rng = np.random.default_rng(like.seed)
    draw = _twins if isinstance(real.task, Diabetes) else _loners
    for attempt in range(ATTEMPTS):
        X, y = draw(like.X_train, rng, attempt)
        order = np.argsort(y, kind="stable")
        X, y = X[order], y[order]
        try:
            tried = run(real.answer, real.task, Split(X, y, X[:2], y[:2], like.seed + attempt))
        except CheckFailed:
            return False  # the statement does not ask an answer to cope with such data
        if not is_close(np.abs(y - tried.fitted), np.full(len(y), tried.estimate), rtol=1e-7):
            return False
    return True


def _twins(X: Array, rng: np.random.Generator, attempt: int) -> tuple[Array, Array]:
    """Each row twice, with labels equally far above and below one level: the best fit is flat."""
    pairs = len(X) // 2 - attempt
    offsets = np.repeat([-1, 1], pairs) * rng.uniform(40, 60)
    return np.tile(rng.permutation(X)[:pairs], (2, 1)), rng.uniform(140, 160) + offsets


def _loners(X: Array, rng: np.random.Generator, attempt: int) -> tuple[Array, Array]:
    """Two clear classes, and rows amid the wrong one that each stand out in a column of their own.

    A model gets such a row right if it was fitted on it, and cannot otherwise.
    """
    n_rows, n_columns = len(X) - attempt, X.shape[1]
    y = np.arange(n_rows) % 2
    Z = rng.normal(0, 0.02, (n_rows, n_columns))
    Z[:, 0] += y - 0.5
    loners = np.arange(1, n_columns)
    Z[loners, loners] = 10
    y[loners] = 1 - y[loners]
    order = rng.permutation(n_rows)
    return (Z[order] + 1) * X.mean(axis=0), y[order]
