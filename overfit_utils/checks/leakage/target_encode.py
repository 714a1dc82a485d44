"""Public checks and hints for `target_encode`."""

from typing import Any

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import KFold

from overfit_utils.checking import (
    Answer,
    Mistake,
    as_vector,
    depends_on_its_inputs,
    expect_agrees,
    leaves_inputs_unchanged,
    same,
    shared_problem,
)
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checks.leakage._tables import fail_as_cause, index_has_no_say, train_and_test

HINTS = [
    "Write a helper that learns the codes from some rows and applies them to others. You will call "
    "it once for each fold, and once more for the test rows.",
    '`y.groupby(levels).agg(["sum", "count"])` has what the formula needs. `other.map(codes)` '
    "looks each level up, and leaves NaN where there is none.",
    "Start from `np.empty(len(y))`, and fill in each fold's validation positions in turn.",
]

OWN_LABEL = Mistake(
    "code-holds-own-label",
    "For a rare level the code then all but is the label. The model learns to trust it, and on new "
    "rows it fails. Is a training row's code computed from all the rows, or from its own fold, or "
    "written to another row's place?",
    "Cross-fitting: a row's code must come from other folds.",
    "concept",
)
PRIOR_OF_ALL = Mistake(
    "overall-mean-from-all-folds",
    "The overall mean is learnt from labels too, so in each round it must come from that round's "
    "training rows, both in the formula and for a level that they lack. Yours lets each row's own "
    "label back in.",
    "Everything in a cross-fitted code comes from the other folds.",
    "concept",
)


def streets(rng: np.random.Generator) -> Args:
    levels = pd.Series(["elm", "oak", "elm", "oak", "elm", "oak", "oak", "elm", "elm"])
    y = pd.Series(rng.integers(10, 99, 9).astype(float))
    return levels, y, pd.Series(["oak", "elm"]), KFold(3), 2


def as_codes(result: Any, args: Args) -> tuple[pd.Series, ...]:
    train, test = train_and_test(
        result, ("train_codes", "test_codes"), [len(args[0]), len(args[2])]
    )
    if isinstance(train, pd.Series) and set(train.index) == set(args[0].index):
        train = train.loc[args[0].index]
    return (
        pd.Series(as_vector(train, "`train_codes`", len(args[0]), finite=False)),
        pd.Series(as_vector(test, "`test_codes`", len(args[2]), finite=False)),
    )


test_returns_a_code_for_each_row = depends_on_its_inputs(streets, as_codes)


@pytest.mark.points(3)
def test_no_code_depends_on_its_own_rows_label(answer: Answer, seed: int) -> None:
    levels, y, *rest = args = shared_problem(streets, seed)
    before = as_codes(answer.shared(*args), args)[0]
    if not same(as_codes(answer(*args), args)[0], before):
        return  # it varies by itself, which other checks judge
    # The overall mean stays as it was, so that a leak through that alone is told apart.
    after = as_codes(answer(levels, y + [100, -100, 0, 0, 0, 0, 0, 0, 0], *rest), args)[0]
    if after[0] > before[0] + 1e-6:
        fail_as_cause(answer, "Raising the label of row 0 raised its own code.", OWN_LABEL)
    for names in (levels, levels.mask(levels.index == 0, "ash")):  # then alone in its level
        own = [
            as_codes(answer.shared(names, y + more * (y.index == 0), *rest), args)[0][:1]
            for more in (0, 90)
        ]
        if not same(*own):
            seen = "The label of row 0 changed its own code, by way of the overall mean."
            fail_as_cause(answer, seen, PRIOR_OF_ALL)


@pytest.mark.points(3)
def test_matches_a_worked_example(answer: Answer) -> None:
    levels, y = pd.Series(["elm", "oak", "elm", "elm"]), pd.Series([10, 30, 40, 80])
    args = levels, y, pd.Series(["oak", "ash", "elm"]), KFold(2), 2
    want = [60, 60, 50 / 3, 50 / 3], [110 / 3, 40, 42]
    expect_agrees(answer, [(args, want)], read=as_codes, parts=["train_codes", "test_codes"])


test_takes_any_index = index_has_no_say(streets, as_codes)
test_leaves_its_inputs_unchanged = leaves_inputs_unchanged(streets)
