"""Hidden checks for `augment_with_shifts`."""

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer
from overfit_utils.checks.bias_variance import _copies

Stack = tuple[Array, Array]


@pytest.fixture(scope="module")
def originals(seed: int) -> Stack:
    """Tall images, inked right to the edge in fractional values, of which no two are equal."""
    rng = np.random.default_rng(seed)
    shape = (int(rng.integers(6, 9)), int(rng.integers(6, 9)), int(rng.integers(3, 6)))
    images = (1 + rng.permutation(int(np.prod(shape)))).reshape(shape) / 8
    return images, rng.permutation(np.arange(len(images)) % 4 * 2 + 1)


@pytest.fixture(scope="module")
def result(answer: Answer, originals: Stack) -> Stack:
    return _copies.read_copies(answer(*originals), originals[0])


@pytest.mark.gate
def test_works_on_images_of_another_shape(originals: Stack, result: Stack) -> None:
    _copies.expect_something_new(result[0], originals[0])


@pytest.mark.points(4)
def test_moves_each_image_one_pixel_each_way(originals: Stack, result: Stack) -> None:
    images = originals[0]
    _, height, width = images.shape
    padded = np.pad(images, [(0, 0), (1, 1), (1, 1)])
    corners = [(1, 1), (0, 1), (2, 1), (1, 0), (1, 2)]
    wanted = [padded[:, top : top + height, left : left + width] for top, left in corners]
    _copies.expect_these_images(result[0], np.concatenate(wanted), images)


@pytest.mark.points(3)
def test_the_labels_follow_the_images(originals: Stack, result: Stack) -> None:
    _copies.expect_own_labels(*result, *originals)
