"""Public checks and hints for `repair_pipeline`."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
import pytest

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    AnswerError,
    Call,
    CheckFailed,
    Feedback,
    Handle,
    Mistake,
    as_model,
    as_number,
    as_parts,
    draw_seed,
    expect,
    fail,
    is_close,
    predictions,
    remembered,
)
from overfit_utils.checking.expectations import expect_inputs_kept, showing
from overfit_utils.checking.mistakes import IGNORES_INPUTS, REORDERED, SEED_IGNORED, SIGN
from overfit_utils.checks.leakage._fits import FitWatcher, greatest_likeness, rows_fitted
from overfit_utils.checks.leakage._mistakes import INDEX_MATTERS
from overfit_utils.checks.leakage._rounds import LABELS_ASTRAY
from overfit_utils.checks.leakage._tables import days
from overfit_utils.datasets.business import make_jobs

CALL_SECONDS = 20
HINTS = [
    "Go down the list of columns, and ask of each whether it is known when a job is booked. Then "
    "go down the colleague's code, and ask of each line which labels it reads.",
    "A pipeline that starts with a `ColumnTransformer` takes the raw table, and drops every column "
    "that you do not list. You need not use every column that is allowed.",
    "Put the rows in date order, with `y` in the same order, and cross-validate the whole pipeline "
    "with `TimeSeriesSplit`. Then fit it once more, on all the rows.",
]

USES_INVOICE = Mistake(
    "column-from-after-the-outcome",
    "The invoice is written once the job is done, so it will be empty whenever a forecast is "
    "wanted. It must reach neither the model nor the estimate.",
    "Ask of every column when its value becomes known.",
    "concept",
)
NOT_FORWARDS = Mistake(
    "estimate-not-on-later-rows",
    "The model will meet later jobs, so the estimate must come from rows later than all that it "
    "learnt from. Random folds and folds by site both mix the dates. So does a cut by position, "
    "unless the rows are sorted by date first.",
    "Make the validation rows differ from the training rows as the future will.",
    "concept",
)
NOTHING_HELD_OUT = Mistake(
    "estimate-with-no-rows-held-out",
    "An estimate for later jobs needs a model that has not seen the latest rows, and its error on "
    "those.",
    "Estimate on held-out rows first, and refit on everything afterwards.",
    "concept",
)
LABELS_SEEP = Mistake(
    "held-out-labels-reach-estimate",
    "The held-out rows' labels reach the predictions that they are meant to judge. Is anything "
    "learnt from `y` before the split, such as a code for each site? And which rows do you score?",
    "Whatever reads the labels belongs inside the folds.",
    "concept",
)
LABEL_IN_COLUMN = Mistake(
    "column-made-from-own-label",
    "A column is computed from its own row's label, so the model learns to trust something that "
    "later rows will not have. Cross-fit the codes, as `TargetEncoder` does in a pipeline, or do "
    "without them.",
    "Naive target encoding harms the model even when the estimate is honest.",
    "concept",
)
FILLED_BEFORE_SPLIT = Mistake(
    "gaps-filled-before-the-split",
    "An imputer learns from the rows that it is fitted on, so the held-out jobs have had a say in "
    "their own estimate. Keep it in the pipeline, and fit that to the earlier jobs alone.",
    "Every fitted step belongs inside the split, however little it seems to learn.",
    "concept",
)
NOT_REFITTED = Mistake(
    "latest-rows-never-fitted",
    "The rows that were held out are the most recent that you have. Once the estimate is made, fit "
    "the model on them too.",
    "Estimate on held-out rows first, and refit on everything afterwards.",
    "slip",
)
NEEDS_PREPARING = Mistake(
    "model-refuses-raw-table",
    "Whoever uses the model will hand it rows like those of `X`. Is it fitted, and is every step "
    "of the preparation inside it?",
    "Return the whole pipeline, fitted.",
)


@dataclass
class Run:
    model: Handle
    estimate: float
    call: Call
    _predicted: dict[int, tuple[Any, Array]] = field(default_factory=dict)

    def predict(self, X: Any) -> Array:
        """The model is asked about each table once."""
        if id(X) not in self._predicted:
            self._predicted[id(X)] = X, predictions(self.model, X)
        return self._predicted[id(X)][1]

    def error_on(self, X: Any, y: pd.Series) -> float:
        return float(np.mean(np.abs(self.predict(X) - y.to_numpy())))


def run(answer: Answer, X: pd.DataFrame, y: pd.Series, seed: int, **watching: Any) -> Run:
    call = answer.observe(X, y, seed, **watching)
    model, estimate = as_parts(call.value, "model", "estimate")
    if isinstance(estimate, Handle) and not isinstance(model, Handle):
        fail("The estimate came first, and the model second.", REORDERED, lambda v, _: v[::-1])
    if (estimate := as_number(estimate, "`estimate`")) < -3:
        fail(f"The estimate was {estimate:.3g}.", SIGN, lambda v, _: [v[0], -v[1]])
    return Run(as_model(model, "`model`"), estimate, call)


@remembered
def blank_jobs(rng: np.random.Generator, n_rows: int = 480) -> pd.DataFrame:
    """Jobs in date order, none listed twice. Each day has four, at a site of its own."""
    X = make_jobs(n_rows + 150, random_state=draw_seed(rng))[0].drop_duplicates("job")[:n_rows]
    day = np.arange(n_rows) // 4
    sites = [f"S{number:04}" for number in rng.permutation(n_rows)[day]]
    return X.reset_index(drop=True).assign(date=days(day * 730 // (n_rows // 4) - 420), site=sites)


def run_unsorted(
    answer: Answer, X: pd.DataFrame, y: Array, rng: np.random.Generator, **watching: Any
) -> Run:
    order = rng.permutation(len(X))
    labels = pd.Series(y[order], name="minutes", dtype=float)
    return run(answer, X.iloc[order].reset_index(drop=True), labels, draw_seed(rng), **watching)


@remembered
def draw_firm(seed: int) -> tuple[Any, ...]:
    """A fraction is added to each job's minutes, by which it can be recognised."""
    X, y, X_later, y_later = make_jobs(800, random_state=seed % 2**32)
    return X, y + pd.factorize(X["job"])[0] / 1000, X_later, y_later


@pytest.fixture(scope="module")
def firm(seed: int) -> tuple[Any, ...]:
    return draw_firm(seed)


@pytest.fixture(scope="module")
def result(answer: Answer, firm: tuple[Any, ...]) -> Run:
    return run(answer, firm[0], firm[1], 0, during=FitWatcher(), echo_args=True)


@pytest.fixture(scope="module")
def relabelled(answer: Answer, firm: tuple[Any, ...], seed: int) -> Callable[[], Run]:
    """The call behind `result` again, with another index. Whichever check asks first makes it."""
    X, y, *_ = firm
    labels = np.random.default_rng(seed).permutation(len(X)) * 2 + 1
    return cache(lambda: run(answer, X.set_axis(labels), y.set_axis(labels), 0))


@pytest.mark.gate
def test_returns_a_model_for_raw_rows_and_an_estimate(result: Run, firm: tuple[Any, ...]) -> None:
    try:
        predicted = result.predict(firm[0])
    except AnswerError as error:
        fail(f"The model was asked about the rows of `X` itself. {error}", NEEDS_PREPARING)
    expect(np.ptp(predicted) > 0, "Every job got the same prediction.", IGNORES_INPUTS)


@pytest.mark.points(2)
def test_uses_only_what_is_known_at_booking(
    answer: Answer, result: Run, firm: tuple[Any, ...], rng: np.random.Generator
) -> None:
    X, y, *_ = firm
    other = X.assign(invoice=rng.permutation(X["invoice"].to_numpy()))
    is_unmoved = is_close(result.predict(other), result.predict(X))
    expect(is_unmoved, "The predictions changed when only the invoices did.", USES_INVOICE)
    if 0 < result.estimate < 16:  # better than any honest model does
        blind = run(answer, other, y, 0).estimate
        seen = f"The estimate was {result.estimate:.3g}, and {blind:.3g} with shuffled invoices."
        expect(blind < 1.5 * result.estimate, seen, USES_INVOICE)


@pytest.mark.points(3)
def test_the_estimate_comes_from_later_rows(
    answer: Answer, result: Run, firm: tuple[Any, ...], rng: np.random.Generator
) -> None:
    """Fits rows with their own labels, and estimates on later rows"""
    X = firm[0]
    if 0 < greatest_likeness(result.call) < 0.25:  # the rooms alone come to about 0.5
        mirrored = result.predict(X.assign(rooms=7 - X["rooms"]))
        seen = "Your model uses the rooms, but where it was fitted they had no link to the labels."
        expect(is_close(mirrored, result.predict(X)), seen, LABELS_ASTRAY)
    if fits := fits_by_date(result, *firm[:2]):
        partial = [fit for fit in fits if fit.mean() < 0.98]
        seen = "Every model that this check saw was fitted on all the jobs."
        expect(partial, seen, NOTHING_HELD_OUT)
        earlier = [fit for fit in partial if not has_the_latest(fit)]
        # In plain folds of sorted rows, the last round alone happens to run forwards.
        held_out = sum(1 - fit.mean() for fit in partial)
        are_plain_folds = len(earlier) == 1 and len(partial) > 2 and abs(held_out - 1) < 0.03
        seen = "Rows were held out, but from models that were fitted on later jobs."
        expect(earlier and not are_plain_folds, seen, NOT_FORWARDS)
        imputed = [event.get("rows", 0) for event in result.call.events("imputing")]
        seen = (
            "Jobs were held out, but every imputer that this check saw was fitted on all of them."
        )
        expect(min(imputed, default=0) < 0.98 * X["job"].nunique(), seen, FILLED_BEFORE_SPLIT)

    X = blank_jobs(rng)
    signs = rng.permuted(np.tile([-1, 1], (len(X) // 8, 1)), axis=1).ravel().repeat(4)
    estimate = run_unsorted(answer, X, 400 + 200 * signs + rng.integers(0, 9, len(X)), rng).estimate
    expect(estimate != result.estimate, "Two firms got the very same estimate.", IGNORES_INPUTS)
    seen = (
        "Each site's jobs took 200 or 600 minutes, by the toss of a coin, so that a model must be "
        f"out by about 200 at a new site. Your estimate was {estimate:.3g}."
    )
    # Below 1 it is some score, and not minutes.
    expect(estimate > 100 or abs(result.estimate) < 1, seen, LABELS_SEEP if fits else None)


@pytest.mark.points(2)
def test_no_column_is_made_from_its_own_rows_label(
    answer: Answer, rng: np.random.Generator
) -> None:
    X = blank_jobs(rng)
    X["site"] = [f"S{number:04}" for number in rng.permutation(len(X)) // 2]
    on_noise = run_unsorted(answer, X, rng.integers(60, 400, len(X)), rng, during=FitWatcher())
    likeness = greatest_likeness(on_noise.call)
    seen = (
        "The labels were random numbers, and yet a column that your model learnt from had a "
        f"correlation of {likeness:.2f} with them."
    )
    expect(likeness < 0.5, seen, LABEL_IN_COLUMN)


@pytest.mark.points(1)
def test_the_model_learns_from_the_latest_rows_too(result: Run, firm: tuple[Any, ...]) -> None:
    fits = fits_by_date(result, *firm[:2])
    seen = "No model that this check saw was fitted on the latest jobs."
    expect(not fits or any(map(has_the_latest, fits)), seen, NOT_REFITTED)


@pytest.mark.points(1)
def test_predicts_later_jobs_better_than_a_constant(
    result: Run, firm: tuple[Any, ...], feedback: Feedback
) -> None:
    _, y, X_later, y_later = firm
    error, constant = result.error_on(X_later, y_later), (y_later - y.median()).abs().mean()
    feedback.note(f"You estimated {result.estimate:.1f}. On later jobs the MAE was {error:.1f}.")
    expect(error < constant, f"Your MAE was {error:.3g}, and the median's was {constant:.3g}.")


@pytest.mark.points(1)
def test_the_same_seed_gives_the_same_result(
    answer: Answer, result: Run, firm: tuple[Any, ...], relabelled: Callable[[], Run]
) -> None:
    if result.call.events("cross-fitting"):
        return  # the statement excuses TargetEncoder
    X, y, X_later, y_later = firm

    def figures(one: Run) -> list[float]:
        return [one.estimate, one.error_on(X_later, y_later)]

    first = figures(result)
    with suppress(CheckFailed):  # which the check on the index reports
        if is_close(first, figures(relabelled())):
            return  # a second call has repeated it
    again = figures(run(answer, X, y, 0))
    seen = "Two calls with the same tables and seed gave different models or estimates."
    expect(is_close(first, again), seen, SEED_IGNORED)


@pytest.mark.points(1)
def test_takes_any_index(result: Run, firm: tuple[Any, ...], relabelled: Callable[[], Run]) -> None:
    *_, X_later, y_later = firm
    try:
        other = relabelled()
    except AnswerError as error:
        fail(f"With an index other than 0, 1, 2, ..., it failed. {error}", INDEX_MATTERS)
    with showing(other.call.made):
        before, after = (one.error_on(X_later, y_later) for one in (result, other))
        seen = f"When nothing but the index changed, the MAE went from {before:.3g} to {after:.3g}."
        expect(after < 1.5 * before, seen, INDEX_MATTERS)  # the index may settle ties between dates


def fits_by_date(result: Run, X: pd.DataFrame, y: pd.Series) -> list[Array]:
    """For each fit that was seen, which of the distinct jobs it had, from the first to the last."""
    labels = y.loc[X.drop_duplicates("job").sort_values("date").index].to_numpy()
    return [np.isin(range(len(labels)), rows) for rows in rows_fitted(result.call, labels) or []]


def has_the_latest(fit: Array) -> bool:
    return bool(fit[-len(fit) // 60 :].any())


@pytest.mark.points(1)
def test_leaves_its_inputs_unchanged(result: Run) -> None:
    expect_inputs_kept(result.call)
