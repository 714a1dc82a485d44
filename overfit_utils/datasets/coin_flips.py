"""A classification problem in which there is nothing to learn."""

import numpy as np

from overfit_utils.arrays import Array


def make_coin_flips(
    n_samples: int = 100, n_features: int = 2000, *, random_state: int | None = 0
) -> tuple[Array, Array]:
    """Standard normal columns, and labels that have nothing to do with them.

    Half the labels are 0 and half are 1, in random order, so the best possible accuracy is 50%.
    """
    rng = np.random.default_rng(random_state)
    return rng.normal(size=(n_samples, n_features)), rng.permutation(n_samples) % 2
