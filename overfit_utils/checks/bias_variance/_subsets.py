"""Watches one call of `measure_learning_curve`."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    CheckFailed,
    Fit,
    Mistake,
    as_parts,
    as_vector,
    expect,
    expect_seed_decides,
    fail,
    fits_in,
    is_close,
    recording,
    rows_of,
)
from overfit_utils.checking import mistakes as named
from overfit_utils.checking.cases import shown
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checks._mistakes import ERRORS_SWAPPED, UNPAIRED, VALIDATION_ROWS_FITTED
from overfit_utils.checks.bias_variance._naming import WRONG_COUNT, expect_not_transposed

DRAFT = Mistake(
    "draft-unchanged",
    "Both bugs are still there. Which rows does each fit get, and which is it scored on?",
    "The two bugs: subsets of sorted rows, and a training error on rows that were not fitted.",
    "junk",
)
NOT_THE_SUBSETS = Mistake(
    "fitted-to-other-than-a-subset",
    "A learning curve changes one thing: the number of rows. Each fit needs just `size` of the "
    "training rows, as they were given. What do you pass to `fit`?",
    "Each point of a learning curve is a fit to that many training rows.",
    "concept",
)
SORTED_ROWS = Mistake(
    "subsets-from-sorted-rows",
    "The rows are sorted, so a block of them covers one stretch of x. The curve then shows the "
    "cost of extrapolating, not of having few rows. Is there no shuffle, or one that does not "
    "decide which rows you take?",
    "A learning curve needs random subsets: data often arrives sorted.",
    "concept",
)
REPEATED = Mistake(
    "subset-drawn-with-replacement",
    "A subset with repeats holds fewer different rows than its size says, so the curve is shifted. "
    "`choice` and `integers` can draw the same number again, and a permutation cannot.",
    "Sampling with and without replacement.",
    "slip",
)
UNSEEN_ROWS = Mistake(
    "training-error-on-other-rows",
    "A training error compares a fit's predictions with the labels of the very rows that it was "
    "fitted to. Do you score all the training rows, another subset, or the right rows against "
    "other labels?",
    "On a learning curve, the training error is measured on the subset that was fitted.",
    "concept",
)
NOT_VALIDATED = Mistake(
    "validation-error-on-other-rows",
    "Each size's own fit must be measured on all of `X_val` and `y_val`, so that the number of "
    "training rows is all that changes along the curve. What do you predict, and with which fit?",
    "Every point of a learning curve is validated on the same held-out rows.",
    "concept",
)

Measure = Callable[[Array, Array], Any]  # from the labels and the misses
OTHER_MEASURES: list[tuple[Mistake, Measure]] = [
    (named.RMSE_FOR_MSE, lambda y, miss: np.mean(miss**2) ** 0.5),
    (named.NEGATED, lambda y, miss: -np.mean(miss**2)),
    (named.HALVED, lambda y, miss: np.mean(miss**2) / 2),
    (named.SUMMED, lambda y, miss: np.sum(miss**2)),
    (named.OFF_BY_ONE, lambda y, miss: np.sum(miss**2) / (len(y) - 1)),
    (named.OTHER_MEASURE, lambda y, miss: np.mean(np.abs(miss))),
    (named.BROADCAST, lambda y, miss: np.mean((y[:, None] - y + miss) ** 2)),
    (named.R2_FOR_ERROR, lambda y, miss: 1 - np.mean(miss**2) / np.var(y)),
    (named.R2_FOR_ERROR, lambda y, miss: np.mean(miss**2) / np.var(y) - 1),
    (named.R2_FOR_ERROR, lambda y, miss: np.mean(miss**2) / np.var(y)),
    (named.ERRORS_CANCEL, lambda y, miss: np.mean(miss) ** 2),
]


def draw_problem(
    rng: np.random.Generator, n_train: int, n_features: int, sizes: list[int], seed: int
) -> Args:
    """A bent curve with noise, whose training rows are sorted by their first feature."""
    X = rng.uniform(1, 6, (n_train + 23, n_features))
    X[:n_train, 0].sort()
    y = np.sum(X**2, axis=1) + rng.normal(size=len(X))
    model = recording(LinearRegression())
    return model, X[:n_train], y[:n_train], X[n_train:], y[n_train:], sizes, seed


def expect_seed_decides_the_subsets(answer: Answer, args: Args) -> None:
    """If no chance is involved at all, that is the fault to name."""
    try:
        expect_seed_decides(answer, args)
    except CheckFailed:
        WatchedCurve(answer, args).expect_fair_subsets()
        raise


class WatchedCurve:
    """The two curves that came back, and the fits behind them. A size may be fitted repeatedly."""

    def __init__(self, answer: Answer, args: Args) -> None:
        _, self.X, self.y, self.X_val, self.y_val, self.sizes, _ = args
        call = answer.observe(*args, echo_args=True)  # so that it can serve the check on inputs
        self.fits = fits_in(call)
        expect(self.fits, "The `model` that was handed in was never fitted.", named.IGNORES_INPUTS)
        expect_not_transposed(call.value, (2, len(self.sizes)))
        train_mse, val_mse = as_parts(call.value, "train_mse", "val_mse")
        self.train_mse = as_vector(train_mse, "`train_mse`", finite=False)
        self.val_mse = as_vector(val_mse, "`val_mse`", finite=False)

    def expect_not_the_draft(self) -> None:
        """Fail if both of the draft's bugs are still there."""
        if [rows_of(fit.X, self.X) for fit in self.fits] == [[*range(n)] for n in self.sizes]:
            seen = "The fits took the first rows, and were scored on all the rows."
            expect(not is_close(self.train_mse, self._errors((self.X, self.y))), seen, DRAFT)

    def expect_fair_subsets(self) -> None:
        """Fail unless each fit had different rows, from all over the data."""
        for rows in self._subsets():
            seen = f"A subset of {len(rows)} rows held only {len(set(rows))} different ones."
            expect(len(set(rows)) == len(rows), seen, REPEATED)
            # Chance can keep a few rows, or nearly all of them, close together.
            limit = 0.6 * len(self.X) if len(rows) >= 30 else len(rows)
            seen = f"The subset of {len(rows)} came from rows {min(rows)} to {max(rows)} alone."
            expect(len(rows) > len(self.X) / 2 or np.ptp(rows) >= limit, seen, SORTED_ROWS)

    def expect_the_errors_of_those_fits(self) -> None:
        """Fail unless the curves hold each fit's MSE on its own rows and on the validation rows."""
        self._subsets()
        held_out = self.X_val, self.y_val
        if is_close(self.train_mse, self._errors(held_out)) and is_close(
            self.val_mse, self._errors(None)
        ):
            fail("The two curves have changed places.", ERRORS_SWAPPED, lambda pair, _: pair[::-1])
        for name, got, where, rows, otherwise in [
            ("train_mse", self.train_mse, "the rows that they were fitted to", None, UNSEEN_ROWS),
            ("val_mse", self.val_mse, "the validation rows", held_out, NOT_VALIDATED),
        ]:
            if not is_close(got, want := self._errors(rows)):
                seen = f"`{name}` was {shown(got)}, but on {where} your fits have {shown(want)}."
                fail(seen, self._slip(got, rows) or otherwise)

    def _subsets(self) -> list[list[int]]:
        """The row numbers of each fit, provided that every size was fitted, to training rows."""
        subsets = []
        for fit in self.fits:
            leaked = any(row is not None for row in rows_of(fit.X, self.X_val))
            expect(not leaked, "The model was fitted to validation rows.", VALIDATION_ROWS_FITTED)
            subsets.append(rows := [row for row in rows_of(fit.X, self.X) if row is not None])
            expect(len(rows) == len(fit.X), "A fit had rows not in `X_train`.", NOT_THE_SUBSETS)
            seen = "In one fit, rows did not come with their own labels."
            expect(is_close(fit.y, self.y[rows]), seen, UNPAIRED)
        fitted = sorted({len(rows) for rows in subsets})
        if not set(self.sizes) <= set(fitted):
            mistake = NOT_THE_SUBSETS
            if len(fitted) == len(self.sizes) and np.allclose(fitted, self.sizes, atol=1):
                mistake = named.OFF_BY_ONE
            elif fitted in (self.sizes[:1], self.sizes[1:], self.sizes[:-1]):
                mistake = WRONG_COUNT
            fail(f"For sizes {self.sizes}, the model was fitted to {fitted[:12]} rows.", mistake)
        return subsets

    def _slip(self, got: Array, rows: tuple[Array, Array] | None) -> Mistake | None:
        want = self._errors(rows)
        lookalikes = [(mistake, self._errors(rows, other)) for mistake, other in OTHER_MEASURES]
        lookalikes += [(named.REORDERED, want[::-1]), (WRONG_COUNT, want[-1:])]
        lookalikes += [(named.ROUNDED, want.round(digits)) for digits in range(1, 6)]
        lookalikes += [(named.FACTOR, want * np.sum(got) / want.sum())] * bool(np.any(got))
        return next((mistake for mistake, values in lookalikes if is_close(got, values)), None)

    def _errors(
        self, rows: tuple[Array, Array] | None, measure: Measure = lambda y, miss: np.mean(miss**2)
    ) -> Array:
        """The mean error at each size: on `rows`, an X and a y, or else on each fit's own."""

        def error(fit: Fit) -> float:
            X, y = rows or (fit.X, fit.y)
            centre = fit.X.mean(axis=0)
            weights = np.linalg.lstsq(fit.X - centre, fit.y, rcond=None)[0]
            return measure(y, y - fit.y.mean() - (X - centre) @ weights)

        return np.array(
            [np.mean([error(fit) for fit in self.fits if len(fit.X) == n]) for n in self.sizes]
        )
