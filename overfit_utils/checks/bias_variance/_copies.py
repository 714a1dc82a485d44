"""Reads and judges what `augment_with_shifts` returns."""

from typing import Any

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking import Mistake, as_array, as_parts, as_vector, expect, fail

NOTHING_MOVED = Mistake(
    "copies-not-shifted",
    "An exact copy tells the model nothing that it did not know. Do you keep the result of each "
    "shift?",
    "Augmentation adds knowledge only through the changes that it makes.",
)
WRAPPED = Mistake(
    "shift-wraps-round",
    "Ink that leaves one edge comes back at the other, as it does with `np.roll`. Nobody writes "
    "like that, so the model learns from images that it will never meet.",
    "Augmented rows should look like real ones.",
)
NO_ORIGINALS = Mistake(
    "originals-dropped",
    "The shifted copies are there, but not the images themselves, which are the only real data.",
    "Augmentation adds to the training set; it does not replace it.",
)
DIRECTION_MISSING = Mistake(
    "shift-direction-missing",
    "The copies that you make are right, but some direction is left out, so the model will cope "
    "with some shifts and not with others.",
    "Covering every change that the model should ignore.",
)
MISLABELLED = Mistake(
    "copies-mislabelled",
    "The labels must be in the same order as the images. Compare `np.repeat([1, 2], 3)` with "
    "`np.tile([1, 2], 3)`: which matches how you stack the copies?",
    "Keeping X and y aligned when rows are added: `repeat` against `tile`.",
)


def read_copies(value: Any, images: Array) -> tuple[Array, Array]:
    """The images and labels that came back."""
    copies, labels = as_parts(value, "images", "labels")
    copies = as_array(copies, "The images", (None, *images.shape[1:]))
    return copies, as_vector(labels, "The labels", len(copies))


def expect_something_new(copies: Array, images: Array) -> None:
    """Fail unless some copy differs from the originals and is made of their ink."""
    new = copies[~_among(copies, images)]
    expect(len(new), "Every image that came back is one of the originals.", NOTHING_MOVED)
    inked = np.isin(new.round(5), images.round(5)).any()
    expect(inked, "The new images have none of the pixel values of those handed in.")


def expect_these_images(copies: Array, wanted: Array, images: Array) -> None:
    """Fail unless `copies` holds each of the `wanted` images once, in any order."""
    found, strays = _among(wanted, copies), copies[~_among(copies, wanted)]
    if len(strays):
        rolled = [np.roll(images, step, axis) for step in (1, -1) for axis in (1, 2)]
        fail(
            f"{len(strays)} of the {len(copies)} images are neither an original nor one moved by "
            f"a pixel. One begins with the rows {strays[0, :2].round(2).tolist()}.",
            WRAPPED if _among(strays, np.concatenate(rolled)).all() else None,
        )
    if not found.all():
        is_original = _among(wanted, images)
        mistake = None
        if np.array_equal(found, ~is_original):
            mistake = NO_ORIGINALS
        elif found[is_original].all() and found.sum() % len(images) == 0:
            mistake = DIRECTION_MISSING
        fail(f"Only {found.sum()} of the {len(wanted)} different images came back.", mistake)
    expect(len(copies) == len(wanted), f"Expected {len(wanted)} images, but got {len(copies)}.")


def expect_own_labels(copies: Array, copy_labels: Array, images: Array, labels: Array) -> None:
    """Fail unless each copy has its original's label. No two `images` may share a pixel value."""
    brightest = copies.max(axis=(1, 2))
    for image, label in zip(images, labels, strict=True):
        given = copy_labels[np.isin(brightest.round(5), image.round(5))]
        expect(len(given), f"No copy of an image with label {label} came back.")
        if np.any(given != label):
            seen = f"A copy of an image with label {label} has label {given[given != label][0]:g}."
            fail(seen, MISLABELLED)


def _among(images: Array, others: Array) -> Array:
    """For each of the `images`, whether it is one of the `others`."""
    return np.all(np.abs(images[:, None] - others) < 1e-5, axis=(2, 3)).any(axis=1)
