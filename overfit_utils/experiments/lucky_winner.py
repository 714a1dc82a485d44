"""How far the best score of a search flatters its winner."""

import numpy as np
from sklearn.model_selection import KFold
from sklearn.tree import ExtraTreeRegressor

from overfit_utils.arrays import Array
from overfit_utils.datasets.curves import make_sine


def search_over_seeds(
    n_candidates: int = 32, n_datasets: int = 20, *, random_state: int | None = 0
) -> tuple[Array, Array]:
    """The errors of the best of 1, 2, ..., `n_candidates` trees that differ only in their seed.

    Each data set is 40 rows of the sine with noise 1, and each tree has depth 4 and cuts at
    random. Returns the winner's 4-fold MSE, and its MSE on 1,000 new rows after a refit. Both
    are averaged over the data sets and over the order in which the candidates are tried.
    """
    rng = np.random.default_rng(random_state)
    curves = []
    for data_seed, test_seed in rng.integers(10**6, size=(n_datasets, 2)).tolist():
        X, y = make_sine(40, noise=1.0, random_state=data_seed)
        X_new, y_new = make_sine(1000, noise=1.0, random_state=test_seed)
        folds = list(KFold(4, shuffle=True, random_state=data_seed).split(X))
        errors = np.zeros((2, n_candidates))
        for candidate, seed in enumerate(rng.integers(10**6, size=n_candidates)):
            tree = ExtraTreeRegressor(max_depth=4, random_state=seed)
            claimed = np.mean([_mse(tree.fit(X[a], y[a]), X[b], y[b]) for a, b in folds])
            errors[:, candidate] = claimed, _mse(tree.fit(X, y), X_new, y_new)
        # With the candidates ranked, the winner so far is the lowest rank met so far.
        ranked = errors[:, np.argsort(errors[0])]
        orders = rng.permuted(np.tile(np.arange(n_candidates), (200, 1)), axis=1)
        curves.append(ranked[:, np.minimum.accumulate(orders, axis=1)].mean(axis=1))
    claimed, actual = np.mean(curves, axis=0)
    return claimed, actual


def _mse(tree: ExtraTreeRegressor, X: Array, y: Array) -> float:
    return float(np.mean((tree.predict(X) - y) ** 2))
