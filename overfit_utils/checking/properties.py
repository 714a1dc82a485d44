"""What must hold of an answer, whichever way it was written."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from overfit_utils.checking.agreement import same
from overfit_utils.checking.answer import Answer
from overfit_utils.checking.cases import case_of
from overfit_utils.checking.diagnoses import Args
from overfit_utils.checking.expectations import expect_inputs_unchanged
from overfit_utils.checking.mistakes import (
    BROADCAST,
    IGNORES_INPUTS,
    SEED_IGNORED,
    CheckFailed,
    Mistake,
    expect,
)
from overfit_utils.checking.seeds import derive_seed

Change = Callable[..., Args]  # from one set of arguments to another
Read = Callable[[Any, Args], Any]  # from a result and its arguments to what is compared
Problem = Callable[[np.random.Generator], Args]
_ECHOED: list[Problem] = []  # those whose gate's call must serve `leaves_inputs_unchanged` too


def draw_seed(rng: np.random.Generator) -> int:
    """A seed to hand to an answer. Every library takes it, even with a loop's counter added."""
    return int(rng.integers(2**31 - 10**6))


def shared_problem(problem: Problem, seed: int) -> Args:
    """The one draw of `problem` that a file's checks have in common, for `answer.shared`."""
    return problem(np.random.default_rng(derive_seed(seed, "shared")))


def expect_unmoved(
    answer: Answer,
    args: Args,
    by: Change,
    seen: str,
    else_name: Mistake | None = None,
    *,
    read: Read | None = None,
    rtol: float = 1e-6,
    atol: float = 1e-9,
) -> None:
    """Fail, saying `seen`, if the result is another once the arguments are changed `by` that."""
    if not _is_unmoved(answer, args, by(*args), read, rtol, atol):
        _fail_with_both(answer, seen, else_name)


def expect_moved(
    answer: Answer,
    args: Args,
    by: Change,
    seen: str,
    else_name: Mistake | None = None,
    *,
    read: Read | None = None,
) -> None:
    """Fail, saying `seen`, if the result is the same once the arguments are changed `by` that."""
    if _is_unmoved(answer, args, by(*args), read, 1e-12, 0):
        _fail_with_both(answer, seen, else_name)


def expect_seed_decides(
    answer: Answer, args: Args, *, read: Read | None = None, position: int = -1, tries: int = 3
) -> None:
    """The seed at `position` must repeat the result, and some other seed must change it."""
    seen = "Two calls with the same seed gave different results."
    first, base = _result(answer.shared, args, read), answer.calls[-1]
    if not same(_result(answer, args, read), first, 1e-9, 1e-9):
        _fail_with_both(answer, seen, SEED_IGNORED)
    for step in range(1, tries + 1):
        other = list(args)
        other[position] += 1000 * step + 1
        if not same(_result(answer.shared, tuple(other), read), first, 1e-12, 0):
            return
    failure = CheckFailed("Different seeds gave the same result.", SEED_IGNORED)
    failure.case = case_of([base, answer.calls[-1]])
    raise failure


def expect_columns_allowed(answer: Answer, args: Args, positions: Sequence[int]) -> None:
    """Fail if it matters whether the arguments at `positions` are 1-D or columns."""
    for chosen in [*([at] for at in positions), positions][: 1 if len(positions) == 1 else None]:

        def as_columns(*flat: Any, chosen: Sequence[int] = chosen) -> Args:
            return tuple(arg[:, None] if at in chosen else arg for at, arg in enumerate(flat))

        seen = "The result changed when the same values came as a column."
        expect_unmoved(answer, args, as_columns, seen, BROADCAST)


def expect_tier(
    error: float,
    most: float,
    what: str,
    diagnose: Callable[[], Mistake | None] = lambda: None,
) -> None:
    """Fail unless `error`, which is `what`, is at most `most`. `diagnose` runs only if not."""
    if not error <= most:
        expect(False, f"{what} was {error:.3g}, and this check allows {most:.3g}.", diagnose())


def leaves_inputs_unchanged(problem: Problem) -> Callable[..., None]:
    """A whole check: `test_leaves_its_inputs_unchanged = leaves_inputs_unchanged(problem)`."""
    import pytest  # here, since reading grades loads this module and needs no pytest

    _ECHOED.append(problem)

    @pytest.mark.points(1)
    def check(answer: Answer, seed: int) -> None:
        expect_inputs_unchanged(answer, *shared_problem(problem, seed))

    return check


def depends_on_its_inputs(
    problem: Problem, read: Read | None = None, tries: int = 6
) -> Callable[..., None]:
    """A whole gate: different problems must not all give one result. `read` checks its form."""
    import pytest

    @pytest.mark.gate
    def check(answer: Answer, seed: int, rng: np.random.Generator) -> None:
        args = shared_problem(problem, seed)
        first = answer.shared.observe(*args, echo_args=problem in _ECHOED).value
        first = read(first, args) if read else first
        if all(same(_result(answer, problem(rng), read), first, 0, 0) for _ in range(tries)):
            _fail_with_both(
                answer, f"{tries + 1} different problems gave one result.", IGNORES_INPUTS
            )

    return check


def _result(answer: Answer, args: Args, read: Read | None) -> Any:
    return read(answer(*args), args) if read else answer(*args)


def _is_unmoved(
    answer: Answer, args: Args, changed: Args, read: Read | None, rtol: float, atol: float
) -> bool:
    before, after = _result(answer.shared, args, read), _result(answer, changed, read)
    return same(after, before, rtol, atol)


def _fail_with_both(answer: Answer, seen: str, mistake: Mistake | None) -> None:
    failure = CheckFailed(seen, mistake)
    failure.case = case_of(answer.calls[-2:])
    raise failure
