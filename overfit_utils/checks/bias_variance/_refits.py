"""Watches one call of `predict_from_resamples`."""

from dataclasses import dataclass

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, Mistake, as_array, as_vector, expect, fail, is_close
from overfit_utils.checking.mistakes import IGNORES_INPUTS, SEED_IGNORED
from overfit_utils.checks.bias_variance._probes import RecordingSampler
from overfit_utils.models.polynomial import PolynomialRegressor

TRANSPOSED = Mistake(
    "fits-in-columns",
    "Each fit has a column where it should have a row. Whatever is later averaged over the fits "
    "would be averaged over x.",
    "Keeping track of axes: one row for each fit, one column for each x.",
)
AT_TRAINING_ROWS = Mistake(
    "predicted-at-training-rows",
    "Fits can be compared only at the same x values, and each sample may have its own. "
    "What do you pass to `predict`?",
    "Bias and variance compare many fits at one fixed set of points.",
)
ONE_SEED = Mistake(
    "one-seed-for-all-resamples",
    "The same `random_state` gives the same sample, so the fits agree and the variance looks "
    "like zero. What do you pass to `draw_sample` the second time round?",
    "A seed fixes a draw: repeated draws need a seed each, derived from the one given.",
)
SEEDS_REPEAT = Mistake(
    "resample-seeds-repeat",
    "The same `random_state` keeps coming up, and a repeated sample tells you nothing new. "
    "How many different numbers can your code pass to `draw_sample`?",
    "Seeds drawn at random need a range far larger than the number of draws.",
)
LAST_FIT = Mistake(
    "last-fit-repeated",
    "`fit` overwrites what the model knew and returns the same object, so a list of fitted "
    "models is one model many times. When do you call `predict`?",
    "`fit` changes an estimator in place; predict at once, or `clone` it.",
)


@dataclass
class Refits:
    """The table that came back, and the samples that were drawn to make it."""

    table: Array
    samples: list[tuple[Array, Array]]
    model: PolynomialRegressor
    X_grid: Array
    n_fits: int
    seed: int

    def expect_a_fit_in_each_row(self) -> None:
        """Fail unless each row holds the predictions of the model fitted to a drawn sample."""
        expect(self.samples, "`draw_sample` was never called.", IGNORES_INPUTS)
        on_grid, at_own_rows = [], []
        for X, y in self.samples:
            on_grid.append(self.model.fit(X, y).predict(self.X_grid))
            at_own_rows.append(self.model.predict(X))
        shape = (self.n_fits, len(self.X_grid))
        if self.table.shape != shape:
            mistake = None
            if _rows_among(self.table.T, on_grid):
                mistake = TRANSPOSED
            elif _rows_among(self.table, at_own_rows):
                mistake = AT_TRAINING_ROWS
            seen = f"{shape[0]} fits at {shape[1]} points should give shape {shape}"
            fail(f"{seen}, but the result has shape {self.table.shape}.", mistake)
        expect(
            _rows_among(self.table, on_grid),
            "Some row is not what `model` predicts at `X_grid` after it is fitted to one whole "
            "sample from `draw_sample`.",
        )

    def expect_a_fresh_sample_for_each_row(self) -> None:
        """Fail if rows repeat, beyond the odd coincidence between seeds drawn at random."""
        n_rows = len(np.unique(self.table, axis=0))
        if n_rows >= 0.75 * self.n_fits:
            return
        n_samples = len({y.tobytes() for _, y in self.samples})
        mistake = None
        if n_samples == 1 < len(self.samples):
            mistake = ONE_SEED
        elif n_rows == 1 < n_samples:
            mistake = LAST_FIT
        elif n_rows == n_samples < len(self.samples):
            mistake = SEEDS_REPEAT
        fail(
            f"With seed {self.seed}, {self.n_fits} fits gave only {n_rows} distinct row(s), "
            f"from {n_samples} distinct sample(s).",
            mistake,
        )


def refit(
    answer: Answer, sampler: RecordingSampler, degree: int, X_grid: Array, n_fits: int, seed: int
) -> Refits:
    """Call the answer with a polynomial of this degree."""
    model = PolynomialRegressor(degree)
    call = answer.observe(model, sampler, X_grid, n_fits, seed)
    table = as_array(call.value, "The result", (None, None))
    samples = [
        (
            as_array(draw.get("X"), "A sample's X", (sampler.n_rows, 1)),
            as_vector(draw.get("y"), "A sample's y", sampler.n_rows),
        )
        for draw in call.events("draw")
    ]
    return Refits(table, samples, model, X_grid, n_fits, seed)


def expect_the_seed_to_decide(first: Array, again: Array, other: Array) -> None:
    """Fail unless the two results from one seed agree, and differ from another seed's."""
    expect(is_close(first, again), "The same seed gave two different results.", SEED_IGNORED)
    expect(not is_close(first, other), "Two different seeds gave the same result.", SEED_IGNORED)


def _rows_among(table: Array, candidates: list[Array]) -> bool:
    if not len(table) or table.shape[1] != len(candidates[0]):
        return False
    return all(np.isclose(candidates, row, atol=1e-6).all(axis=1).any() for row in table)
