"""Early stopping's rule, applied to a finished curve."""

import numpy as np
from numpy.typing import ArrayLike


def replay(errors: ArrayLike, patience: int) -> tuple[int, int]:
    """The best round and the last one trained, both counted from 1."""
    errors = np.asarray(errors)
    for last in range(1, len(errors) + 1):
        best = int(errors[:last].argmin()) + 1
        if last - best == patience:
            break
    return best, last
