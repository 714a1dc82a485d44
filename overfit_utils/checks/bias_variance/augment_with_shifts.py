"""Public checks and hints for `augment_with_shifts`."""

import numpy as np
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, expect_inputs_unchanged
from overfit_utils.checks.bias_variance import _copies

HINTS = [
    "Axis 0 counts the images, axis 1 runs down each of them and axis 2 runs across. You can "
    "shift the whole stack at once.",
    "Start from an array of zeros of the same shape, and copy all but one row of each image into "
    "it, one row further down. The other directions work in the same way.",
    "`np.concatenate` joins the five stacks. Write down the order that the images are then in, "
    "and put the labels in that order.",
]

IMAGE = np.array([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])
MOVED = [
    [[4, 5, 6], [0, 0, 0]],
    [[0, 0, 0], [1, 2, 3]],
    [[2, 3, 0], [5, 6, 0]],
    [[0, 1, 2], [0, 4, 5]],
]
IMAGES, LABELS = np.array([IMAGE, 10 * IMAGE]), np.array([7, 3])


@pytest.fixture(scope="module")
def result(answer: Answer) -> tuple[Array, Array]:
    return _copies.read_copies(answer(IMAGES, LABELS), IMAGES)


@pytest.mark.gate
def test_returns_new_images_and_a_label_for_each(result: tuple[Array, Array]) -> None:
    _copies.expect_something_new(result[0], IMAGES)


@pytest.mark.points(2)
def test_holds_each_image_and_its_four_shifts(result: tuple[Array, Array]) -> None:
    five = np.array([IMAGE, *MOVED])
    _copies.expect_these_images(result[0], np.concatenate([five, 10 * five]), IMAGES)


@pytest.mark.points(1)
def test_each_copy_keeps_its_label(result: tuple[Array, Array]) -> None:
    _copies.expect_own_labels(*result, IMAGES, LABELS)


@pytest.mark.points(0.5)
def test_leaves_its_inputs_unchanged(answer: Answer) -> None:
    expect_inputs_unchanged(answer, IMAGES, LABELS)
