"""Answers to `compute_mse`."""

import numpy as np
from sklearn.metrics import mean_squared_error

from autograder.bank import right, wrong


@right
def by_scikit_learn(y_true, y_pred):
    return mean_squared_error(y_true, y_pred)


@right
def by_a_loop(y_true, y_pred):
    pairs = list(zip(np.ravel(y_true), np.ravel(y_pred), strict=True))
    return sum((truth - guess) ** 2 for truth, guess in pairs) / len(pairs)


@wrong("column-broadcast")
def without_flattening(y_true, y_pred):
    return np.mean((y_true - y_pred) ** 2)


@wrong("rmse-for-mse")
def with_a_root(y_true, y_pred):
    return np.sqrt(mean_squared_error(y_true, y_pred))


@wrong("ignores-inputs", earns_nothing=True)
def the_public_example(y_true, y_pred):
    return 10.0
