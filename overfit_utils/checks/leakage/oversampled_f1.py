"""Public checks and hints for `oversampled_f1`."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score, f1_score, precision_score, recall_score
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier

from overfit_utils.checking import (
    Answer,
    Mistake,
    depends_on_its_inputs,
    draw_seed,
    expect,
    leaves_inputs_unchanged,
    recording,
    shared_problem,
)
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checking.mistakes import SEED_IGNORED
from overfit_utils.checks._mistakes import PARTS_SWAPPED
from overfit_utils.checks.leakage import _mistakes as named
from overfit_utils.checks.leakage._rounds import (
    ONE_SPLIT,
    Score,
    expect_mean_score,
    f1,
    scores,
    watch_rounds,
)
from overfit_utils.checks.leakage._tables import index_has_no_say

HINTS = [
    "Where can the copies of one fraud end up, when the folds are cut after copying?",
    "A scikit-learn pipeline cannot add rows, so write the loop: "
    "`for train, val in cv.split(X, y)`. Pick rows with `.iloc`.",
    "In each round, oversample the training rows, fit, and score on the validation rows as they "
    "are.",
]

COPIES_CROSS = Mistake(
    "oversampled-before-split",
    "The model is tested on rows that it has learnt by heart. That happens if you copy before you "
    "split, draw the copies from all the rows, or fit on the whole table. Each fit should get its "
    "own fold's training rows, and copies of those alone.",
    "Resampling is part of fitting, and belongs inside the folds.",
    "concept",
)
VALIDATION_COPIED = Mistake(
    "validation-rows-oversampled",
    "Precision depends on how rare the class is, so it looks far better among copies. Validation "
    "rows must keep the mix that the model will meet.",
    "Never resample the rows that judge the model.",
    "concept",
)
NOT_OVERSAMPLED = Mistake(
    "oversampling-left-out",
    "That has no leak, but it measures another method. Are copies made at all, and are the "
    "oversampled training rows the ones that reach `fit`?",
    "Mend a leak by moving the step, not by removing it.",
    "concept",
)
HALF_F1 = Mistake(
    "f1-halved",
    "That is exactly half of the mean F1. If you work it out by hand, might the 2 be missing from "
    "`2 * precision * recall / (precision + recall)`?",
    "F1 is the harmonic mean of precision and recall.",
    "slip",
)
NOT_LEVEL = Mistake(
    "classes-not-level",
    "Each model should learn from all of its training rows, with copies until the two classes are "
    "equal in number. `oversample` does just that.",
    "What oversampling to balance means.",
    "slip",
)
OTHER_SCORES: dict[Mistake, list[Score]] = {
    named.ACCURACY_FOR_F1: [accuracy_score],
    HALF_F1: [lambda y, predicted: f1_score(y, predicted) / 2],
    named.OTHER_SCORE: [
        precision_score,
        recall_score,
        partial(f1_score, average="macro"),
        partial(f1_score, average="weighted"),
        partial(f1_score, pos_label=0),
    ],
}


def payments(rng: np.random.Generator, n_rows: int = 60, k: int = 3) -> Args:
    y = pd.Series(rng.permutation(np.arange(n_rows) < n_rows // 4).astype(int))
    rank = (y + rng.normal(0, 0.6, n_rows)).rank().astype(int)
    cv = StratifiedKFold(k, shuffle=True, random_state=int(rng.integers(100, 1000)))
    model = recording(KNeighborsClassifier(5))
    return model, pd.DataFrame({"amount": rank**2}), y, cv, draw_seed(rng)


def expect_oversampled_inside(answer: Answer, args: Args, *, and_scored: bool = True) -> None:
    got, rounds = watch_rounds(answer, args)
    y, folds = args[2].to_numpy(), list(args[3].split(*args[1:3]))
    for one in rounds:
        has_copies = len(set(one.train)) < len(one.train)
        shared = set(one.train) & set(one.val)
        mistake = COPIES_CROSS if shared < set(one.val) else named.SCORED_ON_FITTED_ROWS
        expect(not shared, f"{len(shared)} validation rows were also training rows.", mistake)
        seen = "Some validation rows were scored more than once."
        expect(len(set(one.val)) == len(one.val), seen, VALIDATION_COPIED)
        expect(has_copies, "A model was fitted with no copied row at all.", NOT_OVERSAMPLED)
    used, given = {frozenset(one.val) for one in rounds}, {frozenset(val) for _, val in folds}
    seen = "The validation rows were not those of the folds of `cv`."
    expect(used != {frozenset(train) for train, _ in folds}, seen, PARTS_SWAPPED)
    expect(not used < given, f"Only {len(used)} of the folds had a turn.", named.NOT_EVERY_FOLD)
    expect(used == given, seen, ONE_SPLIT if len(used) == 1 else named.OTHER_FOLDS)
    for one in rounds:
        is_whole = len(set(one.train)) + len(one.val) == len(y)
        seen = f"A model got {len(one.train)} rows, and {y[one.train].sum()} were of class 1."
        expect(is_whole and y[one.train].mean() == 0.5, seen, NOT_LEVEL)
    if and_scored:
        expect_mean_score(got, rounds, y, f1, OTHER_SCORES)


test_returns_a_number_that_depends_on_the_rows = depends_on_its_inputs(payments, scores)


@pytest.mark.points(3)
def test_copies_training_rows_only(answer: Answer, seed: int) -> None:
    """Fits each fold of `cv` on its own training rows, oversampled"""
    expect_oversampled_inside(answer.shared, shared_problem(payments, seed), and_scored=False)


@pytest.mark.points(3)
def test_is_the_mean_f1_of_the_folds(answer: Answer, rng: np.random.Generator) -> None:
    expect_oversampled_inside(answer, payments(rng, 160))


@pytest.mark.points(1)
def test_the_seed_decides_the_copies(answer: Answer, seed: int) -> None:
    *args, given = shared_problem(payments, seed)
    first, again, other = (
        sorted(watch_rounds(asked, (*args, given + step))[1][0].train)
        for asked, step in [(answer.shared, 0), (answer, 0), (answer, 1000)]
    )
    if len(set(first)) < len(first):
        expect(first == again, "Two calls with one seed copied other rows.", SEED_IGNORED)
        expect(first != other, "Two calls with different seeds copied the same rows.", SEED_IGNORED)


test_takes_any_index = index_has_no_say(payments, scores)
test_leaves_its_inputs_unchanged = leaves_inputs_unchanged(payments)
