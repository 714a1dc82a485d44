"""Made-up loan applications, and whether each loan was repaid."""

import numpy as np

from overfit_utils.arrays import Array

LOAN_FEATURES = ("income", "amount", "credit_score", "years_in_job", "age")


def make_loans(n_samples: int = 5000, *, random_state: int | None = 0) -> tuple[Array, Array]:
    """Applications in random order, with y = 1 where the loan was repaid (just over half).

    The columns are `LOAN_FEATURES`, all whole numbers: yearly income (12,000 to 200,000), amount
    borrowed (1,000 to 60,000), credit score (300 to 850), years in the job (0 to age - 18) and
    age (21 to 70).

    A few thresholds make an application risky or sound. Chance then overturns the outcome of 16%
    of loans, so no model can expect an accuracy above 84% on new rows.
    """
    rng = np.random.default_rng(random_state)
    income = rng.lognormal(np.log(42_000), 0.45, n_samples).clip(12_000, 200_000).round(-2)
    amount = rng.lognormal(np.log(12_000), 0.6, n_samples).clip(1_000, 60_000).round(-2)
    credit_score = rng.normal(660, 80, n_samples).clip(300, 850).round()
    age = rng.integers(21, 71, n_samples)
    years_in_job = np.minimum(rng.exponential(7, n_samples).round(), age - 18)

    overstretched = (amount > 18_000) & (income < 45_000)
    unsettled = (years_in_job < 2) & (credit_score < 680)
    sound = ~((credit_score < 620) | overstretched | unsettled)
    overturned = rng.random(n_samples) < 0.16
    X = np.column_stack([income, amount, credit_score, years_in_job, age])
    return X, (sound ^ overturned).astype(int)
