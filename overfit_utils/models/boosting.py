"""Three LightGBM models of the income data: too simple, too flexible, and about right."""

from typing import Any

from lightgbm import LGBMRegressor

# One thread is fastest on data this small, and gives the same trees on every machine.
SHARED: dict[str, Any] = {"learning_rate": 0.05, "n_jobs": 1, "verbose": -1}


def underfit_model(*, random_state: int = 0) -> LGBMRegressor:
    """An unfitted model of 50 trees with 2 leaves each."""
    return LGBMRegressor(num_leaves=2, n_estimators=50, random_state=random_state, **SHARED)


def overfit_model(*, random_state: int = 0) -> LGBMRegressor:
    """An unfitted model of 1,000 trees with 128 leaves each, where one row may have a leaf."""
    return LGBMRegressor(
        num_leaves=128, n_estimators=1000, min_child_samples=1, random_state=random_state, **SHARED
    )


def regularised_model(*, random_state: int = 0) -> LGBMRegressor:
    """An unfitted model of 188 trees with 2 leaves each, a penalty, and sampled columns."""
    return LGBMRegressor(
        num_leaves=2,
        n_estimators=188,
        min_child_samples=2,  # min_data_in_leaf
        reg_lambda=15,  # lambda_l2
        colsample_bynode=0.8,
        random_state=random_state,
        **SHARED,
    )
