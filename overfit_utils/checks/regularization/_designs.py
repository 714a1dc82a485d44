"""Features on which a penalised fit can be worked out by hand."""

import numpy as np

from overfit_utils.arrays import Array


def uncorrelated_columns(n_columns: int) -> Array:
    """256 rows of ±1, in up to 8 columns that have mean 0, deviation 1 and no correlation.

    With this many rows, the sample and population deviations differ by only 0.2%.
    """
    return 1.0 - 2 * (np.arange(256)[:, None] >> np.arange(n_columns) & 1)
