"""Made-up flats to let, with a known rule for the rent and many columns that do not matter."""

import numpy as np
import pandas as pd

# What one unit of each column adds to the monthly rent. Every other column adds nothing.
TRUE_EFFECTS = {"area_m2": 11.0, "centre_km": -45.0, "age_years": -4.0, "balcony": 170.0}


def make_rents(
    n_samples: int = 40, *, noise: float = 120.0, random_state: int | None = 0
) -> tuple[pd.DataFrame, pd.Series]:
    """Twelve columns that describe flats, and each flat's monthly rent.

    The rent is 1,000 plus `TRUE_EFFECTS`, plus normal noise of deviation `noise`.
    `advert_m2` is the area (30 to 120) as advertised: a near copy that adds nothing to `area_m2`.
    The last seven columns are unrelated to the rent. Units run from 0-or-1 to thousands.
    """
    rng = np.random.default_rng(random_state)
    area = rng.uniform(30, 120, n_samples)
    flats = pd.DataFrame(
        {
            "area_m2": area,
            "centre_km": rng.uniform(0.5, 12, n_samples),
            "age_years": rng.uniform(0, 100, n_samples),
            "balcony": rng.integers(0, 2, n_samples),
            "advert_m2": area + rng.normal(3, 3, n_samples),
            "door_number": rng.integers(1, 300, n_samples),
            "advert_words": rng.integers(40, 400, n_samples),
            "photos": rng.integers(1, 20, n_samples),
            "day_listed": rng.integers(1, 29, n_samples),
            "agent_id": rng.integers(1000, 9000, n_samples),
            "blue_door": rng.integers(0, 2, n_samples),
            "house_plants": rng.integers(0, 8, n_samples),
        }
    ).astype(float)
    rent = 1000 + flats[list(TRUE_EFFECTS)] @ pd.Series(TRUE_EFFECTS)
    return flats.round(1), (rent + rng.normal(0, noise, n_samples)).round().rename("rent")
