"""The rounds of an answer's cross-validation, as the model that was handed in saw them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking import (
    Answer,
    CheckFailed,
    Mistake,
    as_vector,
    expect,
    fits_in,
    is_close,
    rows_of,
)
from overfit_utils.checking.cases import shown
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checking.mistakes import ROUNDED, SIGN
from overfit_utils.checks.leakage._mistakes import (
    LAST_STEP,
    NOT_EVERY_FOLD,
    NOT_THE_MEAN,
    POOLED,
    SCORED_ON_FITTED_ROWS,
)

Score = Callable[[Array, Array], float]

MODEL_UNUSED = Mistake(
    "model-argument-unused",
    "The caller wants to know how their own model does. Fit `model`, or a `clone` of it, in each "
    "round, and score its predictions.",
    "Evaluating the estimator that is handed in.",
)
ROWS_ALTERED = Mistake(
    "rows-altered-before-model",
    "The model should get rows of `X` as they are, with no column added, dropped or rescaled.",
    "An evaluation must not change the method that it evaluates.",
)
LABELS_ASTRAY = Mistake(
    "labels-of-other-rows",
    "A model can learn nothing from rows that carry other rows' labels. Do `X` and `y` go through "
    "the very same steps, including any sorting?",
    "Keeping rows and labels together through splitting and resampling.",
    "concept",
)
ONE_SPLIT = Mistake(
    "single-split-for-folds",
    "One split judges the model on a few of the rows. Cross-validation gives each a turn.",
    "One split against k folds.",
    "concept",
)


@dataclass
class Round:
    """Rows are given by their positions in `X`, with any repeats."""

    train: Array
    val: Array
    predicted: Array
    recalled: list[tuple[Array, Array]]  # training rows that were predicted too, and as what


def f1(y: Array, flagged: Array) -> float:
    """The F1 of class 1, without the cost of scikit-learn's input checks."""
    return float(2 * np.sum(y * flagged) / max(np.sum(y) + np.sum(flagged), 1))


def scores(result: Any, args: Args) -> Array:
    """One number, or one for each fold, which is a slip that `expect_mean_score` names."""
    return as_vector(result, "The result")


def watch_rounds(answer: Answer, args: Args) -> tuple[Array, list[Round]]:
    """The result and the rounds of `answer(model, X, y, ...)`, where `model` is recording."""
    X, y = args[1].to_numpy(), args[2].to_numpy()

    def positions(part: Array) -> Array:
        rows = rows_of(part, X) if part.dtype.kind in "iuf" else [None]
        expect(None not in rows, "The model was given rows that are not in `X`.", ROWS_ALTERED)
        return np.array(rows)

    call, rounds = answer.observe(*args), {}
    for fit in fits_in(call):
        train = positions(fit.X)
        asked = {tuple(positions(a)): p for a, p in zip(fit.asked, fit.predicted, strict=True)}
        expect(is_close(fit.y, y[train]), "Rows were fitted with the wrong labels.", LABELS_ASTRAY)
        # A training score may be taken as well.
        recalled = [(np.array(r), p.ravel()) for r, p in asked.items() if set(r) <= set(train)]
        asked = {rows: p for rows, p in asked.items() if not set(rows) <= set(train)} or asked
        if asked:
            val, predicted = np.concatenate(list(asked)), np.concatenate(list(asked.values()))
            rounds[frozenset(train), tuple(val)] = Round(train, val, predicted.ravel(), recalled)
    expect(rounds, "The `model` that was handed in never predicted anything.", MODEL_UNUSED)
    return scores(call.value, args), list(rounds.values())


def expect_mean_score(
    got: Array,
    rounds: list[Round],
    y: Array,
    score: Score,
    others: Mapping[Mistake, Sequence[Score]],
    *,
    may_pool: bool = False,
) -> None:
    """Fail unless `got` is the mean `score` of the rounds. `others` are scores taken for it."""

    def by(measure: Score) -> Array:
        return np.array([measure(y[one.val], one.predicted) for one in rounds])

    each = by(score)
    pooled = score(
        np.concatenate([y[one.val] for one in rounds]),
        np.concatenate([one.predicted for one in rounds]),
    )
    if is_close(got, [each.mean()]) or (may_pool and is_close(got, [pooled])):
        return
    lookalikes: dict[Mistake, list[Any]] = {
        NOT_THE_MEAN: [each, -each, each.sum(), np.median(each)],
        POOLED: [pooled],
        NOT_EVERY_FOLD: [each[0], each[-1], each[-1] / len(each)],
        SIGN: [-each.mean()],
        ROUNDED: [each.mean().round(digits) for digits in range(1, 6)],
    }
    if recalled := [score(y[rows], p) for one in rounds for rows, p in one.recalled]:
        lookalikes[SCORED_ON_FITTED_ROWS] = [np.mean(recalled)]
    for mistake, measures in others.items():
        lookalikes[mistake] = [sign * by(one).mean() for one in measures for sign in (1, -1)]
    named = [m for m, near in lookalikes.items() if any(is_close(got, np.ravel(v)) for v in near)]
    if not named and not recalled:
        named = [NOT_EVERY_FOLD if got.size == 1 and np.isclose(each, got).any() else LAST_STEP]
    result = shown(got.item() if got.size == 1 else got)
    seen = f"The result was {result}, but on your own folds it should be {each.mean():.6g}."
    # The last of three folds may also be their median. A check with other folds then decides.
    failure = CheckFailed(seen, named[0] if len(named) == 1 else None)
    failure.differs = True
    raise failure
