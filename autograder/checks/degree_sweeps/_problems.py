"""Hidden splits, and the least-squares fits that answers are compared with."""

import numpy as np
from numpy.polynomial import Polynomial

from overfit_utils.checks.degree_sweeps._diagnosis import Split

from ..curves import draw_curve


def draw_split(rng: np.random.Generator, cycles: tuple[float, float] = (0.8, 1.4)) -> Split:
    """Shuffled training rows and sorted validation rows, of awkward sizes, from one curve."""
    curve = draw_curve(rng, cycles)
    X_train, y_train = curve.sample(rng, int(rng.integers(23, 32)))
    order = rng.permutation(len(y_train))
    return X_train[order], y_train[order], *curve.sample(rng, int(rng.integers(11, 18)))


def fit_each(split: Split, degrees: list[int]) -> list[Polynomial]:
    """The least-squares polynomial of each degree, fitted to the training rows."""
    return [Polynomial.fit(split[0][:, 0], split[1], degree) for degree in degrees]


def all_rows(split: Split) -> Split:
    """The split as a leaky answer sees it, with the validation rows among the training rows."""
    X_train, y_train, X_val, y_val = split
    return np.vstack([X_train, X_val]), np.concatenate([y_train, y_val]), X_val, y_val
