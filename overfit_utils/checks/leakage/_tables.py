"""What the exercises on tables have in common."""

from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
import pandas as pd
import pytest

from overfit_utils.checking import (
    Answer,
    AnswerError,
    CheckFailed,
    Mistake,
    as_parts,
    fail,
    same,
    shared_problem,
)
from overfit_utils.checking.cases import case_of
from overfit_utils.checking.mistakes import REORDERED
from overfit_utils.checking.properties import Problem, Read
from overfit_utils.checking.tables import is_table
from overfit_utils.checks.leakage._mistakes import INDEX_MATTERS


def days(numbers: Any) -> pd.Series:
    """The dates that lie so many days after 25 February 2024."""
    return pd.Series(pd.Timestamp("2024-02-25") + pd.to_timedelta(np.asarray(numbers), "D"))


def fail_as_cause(answer: Answer, seen: str, mistake: Mistake) -> NoReturn:
    """Fail, showing the last two calls, for a mistake that also explains other wrong results."""
    failure = CheckFailed(seen, mistake)
    failure.case, failure.differs = case_of(answer.calls[-2:]), True
    raise failure


def passes(check: Callable[..., None], *args: Any) -> bool:
    """Whether a check for leaks finds none. Only then may a wrong result be put down to a slip."""
    try:
        check(*args)
    except CheckFailed:
        return False
    return True


def train_and_test(result: Any, names: tuple[str, str], lengths: list[int]) -> list[Any]:
    """The two parts of a result, whose lengths show whether they have changed places."""
    parts = as_parts(result, *names)
    found = [len(p) for p in parts if is_table(p) or isinstance(p, list) or np.ndim(p)]
    if found == lengths[::-1] != lengths:
        fail(f"`{names[1]}` came first, and `{names[0]}` second.", REORDERED, lambda v, _: v[::-1])
    return parts


def index_has_no_say(
    problem: Problem, read: Read, mistake: Mistake = INDEX_MATTERS
) -> Callable[..., None]:
    """A whole check: the result is the same when the tables' rows carry other labels."""

    @pytest.mark.points(1)
    def check(answer: Answer, seed: int, rng: np.random.Generator) -> None:
        args = shared_problem(problem, seed)
        labels = rng.permutation(max(len(arg) for arg in args if is_table(arg))) * 2 + 1
        relabelled = tuple(a.set_axis(labels[: len(a)]) if is_table(a) else a for a in args)
        before = read(answer.shared(*args), args)
        try:
            if same(read(answer(*relabelled), relabelled), before):
                return
            changed = answer.calls[-2:]
            if not all(same(read(answer(*args), args), before) for _ in range(8)):
                return  # it varies by itself, which other checks judge
            seen = "The result changed when nothing but the index did."
        except CheckFailed as error:
            what = "it failed" if isinstance(error, AnswerError) else "its result was unusable"
            seen = f"With an index other than 0, 1, 2, ..., {what}. {error}"
            changed = answer.calls[-1:]
        failure = CheckFailed(seen, mistake)
        failure.case = case_of(changed)
        raise failure

    return check
