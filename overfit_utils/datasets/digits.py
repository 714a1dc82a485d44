"""Handwritten digits that are not all written in the same place."""

import numpy as np
from sklearn.datasets import load_digits

from overfit_utils.arrays import Array


def load_off_centre_digits(*, random_state: int | None = 0) -> tuple[Array, Array]:
    """1,797 images, as an array of shape (1797, 10, 10) with ink from 0 to 16, and their labels.

    Each is one of scikit-learn's 8 × 8 digits, put at a random place on a blank 10 × 10 page.
    The digits are from E. Alpaydin and C. Kaynak, "Optical Recognition of Handwritten Digits",
    UCI Machine Learning Repository.
    """
    digits = load_digits()
    pages = np.zeros((len(digits.images), 10, 10))
    corners = np.random.default_rng(random_state).integers(3, size=(len(pages), 2))
    for page, image, (top, left) in zip(pages, digits.images, corners, strict=True):
        page[top : top + 8, left : left + 8] = image
    return pages, digits.target
