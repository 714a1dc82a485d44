"""Made-up flats: floor area against monthly rent."""

import numpy as np

from overfit_utils.arrays import Array


def make_flats(n_samples: int = 20, *, random_state: int | None = 0) -> tuple[Array, Array]:
    """Floor areas from 30 to 120 m², in rising order, and rents in euros.

    The rent is 400 plus 9 per m², plus normal noise of deviation 130. One flat comes from each of
    `n_samples` equal stretches of the range, so no two have the same area.
    """
    rng = np.random.default_rng(random_state)
    area = 30 + 90 * (np.arange(n_samples) + rng.uniform(0.1, 0.9, n_samples)) / n_samples
    rent = 400 + 9 * area + rng.normal(0, 130, n_samples)
    return area.reshape(-1, 1), rent.round()
