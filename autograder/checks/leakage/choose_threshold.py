"""Hidden checks for `choose_threshold`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.base import clone
from sklearn.model_selection import KFold, StratifiedKFold, check_cv
from sklearn.neighbors import KNeighborsClassifier

from autograder.references import expect_reference
from overfit_utils.arrays import Array
from overfit_utils.checking import Answer, Mistake, draw_seed, or_named, remembered, same
from overfit_utils.checks._mistakes import PARTS_SWAPPED
from overfit_utils.checks.leakage import _mistakes as named
from overfit_utils.checks.leakage._rounds import f1
from overfit_utils.checks.leakage.choose_threshold import as_pair, payments

CLASSES_FOR_CHANCES = Mistake(
    "threshold-on-classes",
    "Every threshold sees the same 0s and 1s, as it does after `predict` or rounding, which have "
    "already cut at 0.5. Compare the probabilities themselves with each threshold.",
    "`predict` against `predict_proba`.",
    "concept",
)
OTHER_CLASS = Mistake(
    "probability-of-class-zero",
    "You flag the rows that are likely to be of class 0. Which column of the probabilities do you "
    "take, and which way does the comparison point?",
    "The columns of `predict_proba` follow `classes_`.",
    "slip",
)
STRICT = Mistake(
    "threshold-itself-excluded",
    "A row whose probability equals the threshold should be flagged too.",
    "`>` against `>=`.",
    "slip",
)
TIE = Mistake(
    "threshold-tie-not-lowest",
    "Several thresholds share the best F1, and the lowest of them is wanted. The list may come in "
    "any order.",
    "Breaking ties on purpose.",
    "slip",
)
PLACE_FOR_THRESHOLD = Mistake(
    "position-for-threshold",
    "`argmax` says where in the list the winner stands, not which threshold it is.",
    "The difference between an index and the value at that index.",
    "slip",
)
OTHER_F1 = Mistake(
    "f1-of-last-threshold",
    "The threshold is right, but the F1 beside it belongs to the last one that you tried.",
    "Keeping the winner's score along with the winner.",
    "slip",
)
WORST = Mistake(
    "lowest-f1-chosen",
    "That is the threshold with the lowest F1. It is a score, so higher is better.",
    "Scores are maximised and losses are minimised.",
    "concept",
)
OUT_OF_STEP = Mistake(
    "predictions-in-fold-order",
    "That is the result when the predictions are in the order of the folds, while `y` is in the "
    "order of the rows. Might you join them end to end? Write each into its own row's place.",
    "Out-of-fold predictions must be put back by position.",
    "slip",
)
TRUNCATED = Mistake(
    "probabilities-cut-to-whole-numbers",
    "That is the result when the probabilities lose their fractions. Might you collect them in an "
    "array made like `y`, which holds whole numbers? Use one of floats.",
    "An array's dtype decides what can be stored in it.",
    "slip",
)
END_SKIPPED = Mistake(
    "threshold-never-tried",
    "A threshold at one end of the list never gets its turn. Where does your loop start and stop?",
    "Looping over every candidate.",
    "slip",
)
ALL_MODELS_ASKED = Mistake(
    "fold-models-asked-about-all-rows",
    "That is the result when the folds' models are asked about every row, including those that "
    "they learnt from. Might all of `X` go to `predict_proba`? Each row's probability should come "
    "from the one model that did not see it.",
    "Averaging the folds' models suits new rows, but not the rows that they were fitted on.",
    "concept",
)
BEST_OF_EACH_FOLD = Mistake(
    "threshold-chosen-in-each-fold",
    "That F1 is what comes of letting each fold pick its own best threshold, which flatters the "
    "score. Might the search be inside your loop over the folds? Collect every row's held-out "
    "probability first, and then choose one threshold for them all.",
    "The mean of several maxima is higher than any one choice can deliver.",
    "concept",
)
MEAN_OF_FOLDS = Mistake(
    "f1-averaged-over-folds",
    "That equals the mean of the folds' F1s. Here each threshold should get one F1, over the held- "
    "out probabilities of all the rows together.",
    "One pooled score, against the mean of the folds' scores.",
    "slip",
)
NOT_THE_WINNER = Mistake(
    "threshold-not-of-best-f1",
    "The F1 is the best one, but the threshold beside it is not the one that it should be. Do you "
    "look the winner up in the same list, in the same order, that you scored?",
    "Keeping the winner along with its score.",
    "slip",
)
EVERY_ROW = slice(None)
EIGHTHS = np.arange(1, 8) / 8  # the probabilities that eight neighbours give, all exact


@remembered
def chances_of(model: Any, X: Array, y: Array, train: Any, val: Any) -> Array:
    """Most lookalikes fit the very models that the reference does."""
    return clone(model).fit(X[train], y[train]).predict_proba(X[val])[:, 1]


@remembered
def reference(
    model: Any,
    X: pd.DataFrame,
    y: pd.Series,
    cv: Any,
    thresholds: list[float],
    *,
    flag: Callable[[Array, float], Array] = np.greater_equal,
    score: Callable[[Array, Array], float] = f1,
    folds: Callable[[list[Any]], list[Any]] = list,
    labels_of: Callable[[Array], Any] = lambda rows: rows,
    order: Callable[[list[float]], list[float]] = sorted,
    pick: Callable[..., Any] = np.argmax,
    pooled: bool = True,
    reports_f1: bool = False,
) -> tuple[float, float]:
    table, labels, rows = X.to_numpy(), y.to_numpy(), np.arange(len(y))
    parts = [
        (rows[val], chances_of(model, table, labels, train, val))
        for train, val in folds(list(cv.split(X, y)))
    ]
    if pooled:
        parts = [(np.concatenate([v for v, _ in parts]), np.concatenate([p for _, p in parts]))]
    tried = order(thresholds)
    scores = [np.mean([score(labels[labels_of(v)], flag(p, t)) for v, p in parts]) for t in tried]
    best, top = tried[pick(scores)], float(scores[pick(scores)])
    return best, f1(labels[parts[0][0]], parts[0][1] >= best) if reports_f1 else top


def placed(*args: Any, order: Callable[[list[float]], list[float]]) -> tuple[float, float]:
    threshold, score = reference(*args)
    return order(args[-1]).index(threshold), score


def last_scored(*args: Any, last: Callable[[list[float]], float]) -> tuple[float, float]:
    only_last: Any = *args[:-1], [last(args[-1])]
    return reference(*args)[0], reference(*only_last)[1]


def scored_again_after_refitting(model: Any, X: Any, y: Any, *rest: Any) -> tuple[float, float]:
    best = reference(model, X, y, *rest)[0]
    chances = chances_of(model, X.to_numpy(), y.to_numpy(), EVERY_ROW, EVERY_ROW)
    return best, f1(y.to_numpy(), chances >= best)


def by_all_the_models(
    model: Any, X: Any, y: Any, cv: Any, thresholds: list[float], *, combine: Callable[..., Any]
) -> tuple[float, float]:
    rows = X.to_numpy(), y.to_numpy()
    each = [chances_of(model, *rows, train, EVERY_ROW) for train, _ in cv.split(X, y)]
    chances = combine(np.array(each))
    scores = {t: f1(y.to_numpy(), chances >= t) for t in sorted(thresholds)}
    return max(scores.items(), key=lambda pair: pair[1])


def best_of_each_fold(model: Any, X: Any, y: Any, cv: Any, thresholds: list[float]) -> list[float]:
    return [reference(model, X, y, check_cv([fold]), thresholds)[1] for fold in cv.split(X, y)]


def with_each(name: str, *values: Any) -> list[Any]:
    """Whoever makes such a mistake may not have sorted the thresholds either."""
    return [partial(reference, **{"order": o, name: v}) for v in values for o in (sorted, list)]


LOOKALIKES: dict[Mistake, Any] = {
    TIE: with_each("order", list, lambda ts: ts[::-1], lambda ts: sorted(ts, reverse=True)),
    STRICT: with_each("flag", np.greater),
    named.SCORED_ON_FITTED_ROWS: with_each(
        "folds",
        lambda folds: [(EVERY_ROW, EVERY_ROW)],
        lambda folds: [(train, train) for train, _ in folds],
    )
    + [scored_again_after_refitting],
    ALL_MODELS_ASKED: [
        partial(by_all_the_models, combine=combine)
        # The two means are rounded differently, which matters at a threshold.
        for combine in (lambda p: p.mean(axis=0), lambda p: sum(p / len(p)), lambda p: p[-1])
    ],
    PARTS_SWAPPED: with_each("folds", lambda folds: [pair[::-1] for pair in folds]),
    TRUNCATED: with_each("flag", lambda p, t: np.floor(p) >= t),
    END_SKIPPED: with_each(
        "order",
        lambda ts: sorted(ts)[1:],
        lambda ts: sorted(ts)[:-1],
        lambda ts: sorted(ts[1:]),
        lambda ts: sorted(ts[:-1]),
    ),
    CLASSES_FOR_CHANCES: with_each("flag", lambda p, t: (p > 0.5) >= t),
    OTHER_CLASS: with_each("flag", lambda p, t: 1 - p >= t, np.less, np.less_equal),
    named.ACCURACY_FOR_F1: [
        partial(variant, reports_f1=reports_f1)
        for variant in with_each("score", lambda y, flagged: np.mean(y == flagged))
        for reports_f1 in (False, True)
    ],
    MEAN_OF_FOLDS: with_each("pooled", False),
    named.NOT_EVERY_FOLD: with_each("folds", lambda folds: folds[:1], lambda folds: folds[-1:]),
    OUT_OF_STEP: with_each("labels_of", np.sort),
    OTHER_F1: [partial(last_scored, last=last) for last in (max, lambda ts: ts[-1])],
    WORST: with_each("pick", np.argmin),
    PLACE_FOR_THRESHOLD: [partial(placed, order=order) for order in (list, sorted)],
    named.OTHER_FOLDS: [
        lambda model, X, y, _, thresholds, cv=cv: reference(model, X, y, cv, thresholds)
        for kind in (StratifiedKFold, KFold)
        for cv in (kind(3), kind(5), *(kind(5, shuffle=True, random_state=s) for s in (0, 42)))
    ],
    named.OTHER_SCORE: with_each(
        "score",
        metrics.precision_score,
        metrics.recall_score,
        partial(metrics.f1_score, average="macro"),
        partial(metrics.f1_score, average="weighted"),
    ),
}


@remembered
def with_a_clear_winner(rng: np.random.Generator, n_rows: int) -> tuple[Any, ...]:
    """A problem, and the one eighth that has its best F1, lest rounding settle a tie.

    With many rows, another is more accurate.
    """
    while True:
        _, X, y, *_ = payments(rng, n_rows)
        model = KNeighborsClassifier(8)
        cv = StratifiedKFold(3, shuffle=True, random_state=draw_seed(rng))
        chances, labels = np.empty(n_rows), y.to_numpy()
        for train, val in cv.split(X, y):
            chances[val] = chances_of(model, X.to_numpy(), labels, train, val)
        flags = chances >= EIGHTHS[:, None]
        scores = np.array([f1(labels, flagged) for flagged in flags])
        right = (flags == labels).sum(axis=1)
        is_told_apart = right[scores.argmax()] < right.max() or n_rows < 100
        # These are the rivals when the best threshold is put at either end of a list.
        extremes = [f1(labels, chances >= threshold) for threshold in (0, 1)]
        if np.sum(np.r_[scores, extremes] >= scores.max()) == 1 and is_told_apart:
            return model, X, y, cv, float(EIGHTHS[scores.argmax()])


@pytest.mark.points(6)
def test_has_the_best_f1_on_held_out_probabilities(
    answer: Answer, rng: np.random.Generator
) -> None:
    # A threshold just below the best eighth flags the same rows as it does, so the two tie.
    problems = []
    for n_rows, low_first in [(36, True), (90, False), (150, False)]:
        model, X, y, cv, best = with_a_clear_winner(rng, n_rows)
        thresholds = np.r_[best - 0.025, EIGHTHS].round(3).tolist()[:: 1 if low_first else -1]
        thresholds = rng.permutation(EIGHTHS).tolist() if n_rows == 150 else thresholds
        problems.append((model, X, y, cv, thresholds))
    problems += [(model, X, y, cv, ends) for ends in ([best, 0.999], [0.0, best])]

    def diagnose() -> Mistake | None:
        got, want = ([f(*p)[1] for p in problems] for f in (answer.shared, reference))
        if same(got, want, atol=1e-4):
            return NOT_THE_WINNER
        # The folds' thresholds can be merged in many ways, so only the F1 is compared.
        tops = np.array([best_of_each_fold(*p) for p in problems])
        is_by_fold = any(same(got, f(tops, axis=1), atol=1e-4) for f in (np.mean, np.max))
        return BEST_OF_EACH_FOLD if is_by_fold else None

    parts = ["threshold", "f1"]
    with or_named(diagnose):
        expect_reference(
            answer.shared, reference, problems, LOOKALIKES, read=as_pair, parts=parts, atol=1e-4
        )
