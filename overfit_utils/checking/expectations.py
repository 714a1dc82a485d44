"""Reads an answer's result in any reasonable form, and says so plainly when it is in none."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking.answer import Answer, Call, Handle
from overfit_utils.checking.cases import Made, case_of
from overfit_utils.checking.mistakes import (
    CHANGES_INPUTS,
    MISSPELT,
    CheckFailed,
    Mistake,
    expect,
    fail,
)
from overfit_utils.checking.tables import is_table

# Squares and sums of anything smaller stay finite, so checks can do arithmetic on it.
LARGEST = 1e100


def describe(value: Any) -> str:
    """A few words on what `value` is, for a message."""
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if is_table(value):
        return f"a {type(value).__name__} of shape {value.shape}"
    if isinstance(value, list | dict):
        kind = "dict" if isinstance(value, dict) else "sequence"
        return f"a {kind} of {len(value)} item{'s' * (len(value) != 1)}"
    if isinstance(value, Handle):
        return f"an object of type {value.type_name}"
    if isinstance(value, float):
        return f"{value:.6g}"
    return repr(value)[:80]


def as_parts(value: Any, *names: str) -> list[Any]:
    """The several things that a function returns together."""
    expect(
        (isinstance(value, list) or isinstance(value, np.ndarray) and value.ndim > 0)
        and len(value) == len(names),
        f"Expected {len(names)} things back ({', '.join(names)}), but got {describe(value)}.",
    )
    return list(value)


def as_array(
    value: Any, name: str, shape: tuple[int | None, ...] | None = None, *, finite: bool = True
) -> Array:
    """`value` as an array of floats. In `shape`, None allows any length."""
    array = as_numbers(value)
    if array is None:
        fail(f"{name} should hold numbers, but it is {describe(value)}.")
    if shape is not None:
        wanted = ", ".join("any" if size is None else str(size) for size in shape)
        expect(
            array.ndim == len(shape)
            and all(want in (None, got) for want, got in zip(shape, array.shape, strict=True)),
            f"{name} should have shape ({wanted}), but it has shape {array.shape}.",
        )
    if finite:
        expect(np.all(np.abs(array) < LARGEST), f"{name} holds nan, inf or an enormous number.")
    return array


def as_vector(value: Any, name: str, length: int | None = None, *, finite: bool = True) -> Array:
    """`value` as a 1-D array of floats. A list, a row or a column will do."""
    array = as_array(value, name, finite=finite)
    expect(
        sum(size != 1 for size in array.shape) <= 1,
        f"{name} should be a flat sequence of numbers, but it has shape {array.shape}.",
    )
    expect(length in (None, array.size), f"{name} should have {length} values, not {array.size}.")
    return array.ravel()


def as_number(value: Any, name: str = "The result", *, finite: bool = True) -> float:
    """`value` as a float. An array of one number will do."""
    array = as_numbers(value)
    if array is None or array.size != 1:
        fail(f"{name} should be one number, but it is {describe(value)}.")
    return float(as_array(array, name, finite=finite).item())


def as_integer(value: Any, name: str = "The result") -> int:
    """`value` as an int. 3.0 will do."""
    number = as_number(value, name)
    expect(number.is_integer(), f"{name} should be a whole number, but it is {number:.6g}.")
    return int(number)


def as_choice(value: Any, choices: Sequence[str]) -> str:
    """`value` as one of the `choices`, whatever its case or the spaces and brackets round it."""
    typed = value.strip(" ().").lower() if isinstance(value, str) else None
    meant = [choice for choice in choices if choice.lower() == typed]
    offered = ", ".join(map(repr, choices))
    expect(meant, f"Your answer should be one of {offered}, not {describe(value)}.")
    return meant[0]


def as_verdict(value: Any, verdicts: Sequence[str]) -> str:
    """As `as_choice`, for a function's result. A near miss, such as "good_fit", is a slip."""

    def respelt(result: Any, args: Any = ()) -> Any:
        said = result.strip(" ().").lower() if isinstance(result, str) else ""
        near = [word for word in verdicts if said in word.lower() or word.lower() in said]
        near = near if len(near) == 1 else get_close_matches(said, verdicts, 1, 0.75)
        return near[0] if near and said != near[0].lower() else result

    if (meant := respelt(value)) is not value:
        fail(f"{value!r} should be {meant!r}.", MISSPELT, respelt)
    return as_choice(value, verdicts)


def as_model(value: Any, name: str = "The result") -> Handle:
    """`value` as an object that has a `predict` method."""
    if not isinstance(value, Handle) or value.get("predict") is None:
        fail(f"{name} should be a model with a `predict` method, but it is {describe(value)}.")
    return value


def predictions(model: Handle, X: Array) -> Array:
    """The model's prediction for each row of `X`."""
    return as_vector(model.call("predict", X), "What `predict` returns", len(X))


def is_close(got: Any, want: Any, *, rtol: float = 1e-6, atol: float = 1e-9) -> bool:
    """Whether two numbers or arrays have one shape and, up to rounding, the same values."""
    return np.shape(got) == np.shape(want) and bool(np.allclose(got, want, rtol=rtol, atol=atol))


def expect_close(
    got: Any,
    want: Any,
    seen: str,
    lookalikes: Mapping[Mistake, Any] | None = None,
    *,
    rtol: float = 1e-6,
    atol: float = 1e-9,
) -> None:
    """Fail unless `got` is close to `want`.

    `lookalikes` holds the value that each known mistake would give. One is named only when it
    alone explains `got`.
    """
    if is_close(got, want, rtol=rtol, atol=atol):
        return
    matches = [
        mistake
        for mistake, value in (lookalikes or {}).items()
        if is_close(got, value, rtol=rtol, atol=atol)
    ]
    failure = CheckFailed(seen, matches[0] if len(matches) == 1 else None)
    failure.differs = True
    raise failure


def expect_inputs_unchanged(answer: Answer, *args: Any) -> None:
    """Call `answer`, and fail if it changed one of the arrays, tables, lists or dicts handed in."""
    expect_inputs_kept(answer.shared.observe(*args, echo_args=True))


def expect_inputs_kept(call: Call) -> None:
    """The same for a call that has been made already, with `echo_args`."""
    made = call.made
    after = as_parts(call.args, *["argument"] * len(made.args))
    for position, (old, new) in enumerate(zip(made.args, after, strict=True), start=1):
        with showing(made):
            seen = f"Argument {position} of `{made.name}` was different after the call."
            expect(_unchanged(old, new), seen, CHANGES_INPUTS)


@contextmanager
def showing(made: Made) -> Iterator[None]:
    """A failure inside has this call as its case, and not whichever was made last."""
    try:
        yield
    except CheckFailed as failure:
        failure.case = case_of([made])
        raise


def _unchanged(old: Any, new: Any) -> bool:
    if is_table(old):
        return bool(old.equals(new))
    if isinstance(old, dict):
        return (
            isinstance(new, dict)
            and old.keys() == new.keys()
            and all(_unchanged(old[key], new[key]) for key in old)
        )
    if isinstance(old, list):
        return isinstance(new, list) and len(old) == len(new) and all(map(_unchanged, old, new))
    if isinstance(old, np.ndarray):
        return isinstance(new, np.ndarray) and np.array_equal(old, new)
    if isinstance(old, int | float | str):
        return isinstance(new, int | float | str) and old == new
    return True


def as_numbers(value: Any) -> Array | None:
    """`value` as an array of floats, or None if it is not one."""
    if is_table(value):
        dtypes = [value.dtype] if value.ndim == 1 else value.dtypes
        if all(dtype.kind in "biuf" for dtype in dtypes):  # NumPy makes objects of a mixture
            return value.astype(float).to_numpy(copy=True)
    try:
        array = np.asarray(value)
    except ValueError:  # rows of different lengths
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None
