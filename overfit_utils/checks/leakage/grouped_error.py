"""Public checks and hints for `grouped_error`."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mean_squared_error, r2_score
from sklearn.neighbors import KNeighborsRegressor

from overfit_utils.checking import (
    Answer,
    Mistake,
    depends_on_its_inputs,
    expect,
    leaves_inputs_unchanged,
    recording,
)
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checking.mistakes import ERRORS_CANCEL, OTHER_MEASURE, R2_FOR_ERROR, SUMMED
from overfit_utils.checks._mistakes import PARTS_SWAPPED
from overfit_utils.checks.leakage._mistakes import (
    NOT_EVERY_FOLD,
    OTHER_FOLDS,
    SCORED_ON_FITTED_ROWS,
)
from overfit_utils.checks.leakage._rounds import (
    ONE_SPLIT,
    Score,
    expect_mean_score,
    scores,
    watch_rounds,
)
from overfit_utils.checks.leakage._tables import index_has_no_say

HINTS = [
    "`GroupKFold(k)` is the splitter. It learns each row's group only when it is asked to split.",
    "`cross_val_score` has an argument `groups`, which it hands on to the splitter. An ordinary "
    "`KFold` ignores it.",
]

GROUP_CUT = Mistake(
    "group-spans-folds",
    "The model can recognise the group, and recall its labels. `KFold` and a plain `cv=k` ignore "
    "`groups`. If your splitter is made for groups, does it get these `groups`, and does each fit "
    "get its training rows alone?",
    "Hold out what will be new in use: whole groups.",
    "concept",
)
TURNS_UNEQUAL = Mistake(
    "groups-not-validated-once",
    "The groups are kept whole, but each should be validated exactly once, by a model fitted on "
    "all the other folds. Independent random splits do not ensure that.",
    "GroupKFold against GroupShuffleSplit.",
    "slip",
)
OTHER_ERRORS: dict[Mistake, list[Score]] = {
    OTHER_MEASURE: [
        mean_squared_error,
        lambda y, p: mean_squared_error(y, p) ** 0.5,
        lambda y, p: float(np.median(abs(y - p))),
    ],
    R2_FOR_ERROR: [r2_score, lambda y, p: 1 - r2_score(y, p)],
    ERRORS_CANCEL: [lambda y, p: np.mean(y - p), lambda y, p: abs(np.mean(y - p))],
    SUMMED: [lambda y, p: abs(y - p).sum()],
}


def firms(rng: np.random.Generator, n_groups: int = 6, k: int = 3) -> Args:
    group = rng.permutation(np.repeat(np.arange(n_groups), 2 + np.arange(n_groups) % 3))
    X = pd.DataFrame({"size": group * 100 + rng.permutation(len(group))})
    y = pd.Series(rng.integers(0, 90, n_groups)[group] + rng.normal(0, 3, len(group)).round(1))
    names = pd.Series([chr(ord("a") + number) for number in group])
    return recording(KNeighborsRegressor(2)), X, y, names, k


def expect_grouped(answer: Answer, args: Args) -> None:
    got, rounds = watch_rounds(answer, args)
    y, groups, k = args[2].to_numpy(), args[3].to_numpy(), args[4]
    for one in rounds:
        seen = "A model was scored on rows that it had been fitted on."
        expect(not np.isin(one.val, one.train).any(), seen, SCORED_ON_FITTED_ROWS)
        both = sorted(set(groups[one.train]) & set(groups[one.val]))
        expect(not both, f"In one round, the groups {both} had rows on both sides.", GROUP_CUT)
    seen = f"`k` was {k}, and the number of rounds was {len(rounds)}."
    if len(rounds) == 1:  # a fold of the right size suggests a `return` inside the loop
        is_a_fold = abs(len(rounds[0].val) - len(y) / k) <= 1
        expect(False, seen, NOT_EVERY_FOLD if is_a_fold else ONE_SPLIT)
    expect(len(rounds) == k, seen, OTHER_FOLDS)
    validated = sorted(np.concatenate([one.val for one in rounds]))
    fitted, every_row = sorted(np.concatenate([one.train for one in rounds])), list(range(len(y)))
    mistake = PARTS_SWAPPED if fitted == every_row else TURNS_UNEQUAL
    expect(validated == every_row, "Not every row was validated once.", mistake)
    are_whole = all(len(one.train) + len(one.val) == len(y) for one in rounds)
    expect(are_whole, "A model was not fitted on all the other folds.", TURNS_UNEQUAL)
    expect_mean_score(got, rounds, y, lambda y, p: np.mean(abs(y - p)), OTHER_ERRORS, may_pool=True)


test_returns_a_number_that_depends_on_the_rows = depends_on_its_inputs(firms, scores)


@pytest.mark.points(3)
def test_is_the_mae_on_folds_of_whole_groups(answer: Answer, rng: np.random.Generator) -> None:
    expect_grouped(answer, firms(rng))


test_takes_any_index = index_has_no_say(firms, scores)
test_leaves_its_inputs_unchanged = leaves_inputs_unchanged(firms)
