"""Made-up voice recordings, several from each patient."""

import numpy as np

from overfit_utils.arrays import Array


def make_recordings(
    n_patients: int = 60, *, n_each: int = 8, random_state: int | None = 0
) -> tuple[Array, Array, Array]:
    """`X`, `y` and each row's patient number: `n_each` rows in a run for every patient.

    `X` holds six measurements of a voice, of deviation about 1. Every other patient is ill
    (y = 1), which shifts the first two a little. Voices differ far more between patients than
    between one patient's recordings, so a patient is easy to recognise and the illness is not.
    """
    rng = np.random.default_rng(random_state)
    ill = np.arange(n_patients) % 2
    voices = rng.normal(size=(n_patients, 6))
    voices[:, :2] += 0.7 * ill[:, None]
    patients = np.repeat(np.arange(n_patients), n_each)
    return voices[patients] + rng.normal(0, 0.25, (len(patients), 6)), ill[patients], patients
