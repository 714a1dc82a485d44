"""Turns whatever an answer returns into plain data, which is all that a check ever sees."""

import sys
from collections.abc import Iterator, Mapping, Sequence, Set, ValuesView
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from overfit_utils.checking.tables import Table, as_plain

MAX_DEPTH = 16
MAX_ITEMS = 100_000
ARRAY_KINDS = "biufU"


@dataclass(frozen=True)
class Reference:
    """Stands for an object, such as a fitted model, that stays on the student's side."""

    number: int
    type_name: str


def to_plain(value: Any, kept: list[Any], depth: int = 0, tables: bool = False) -> Any:
    """`value` as numbers, text, arrays, lists and dicts. Anything else is added to `kept`.

    With `tables`, a DataFrame or a Series keeps its labels and types, and is otherwise an array.
    """
    if depth > MAX_DEPTH:
        raise ValueError(f"the result is nested more than {MAX_DEPTH} levels deep")
    if value is None or type(value) in (bool, float):  # most values are, and the rest is slow
        return value
    if type(value) is int and abs(value) < 2**63:
        return value
    if tables and isinstance(table := as_plain(value), Table):
        return table
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(
        value,
        pandas.DataFrame | pandas.Series | pandas.Index | pandas.api.extensions.ExtensionArray,
    ):
        value = value.to_numpy()
    if isinstance(value, np.ndarray | np.generic):
        array = np.array(value)
        if array.dtype.kind == "f":
            array = array.astype(float)
        if array.ndim and array.dtype.kind in ARRAY_KINDS:
            return array
        value = array.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return int(value) if abs(value) < 2**63 else float(value)
    if isinstance(value, float):
        return float(value)
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, Mapping):
        return {_plain_key(k): to_plain(item, kept, depth + 1, tables) for k, item in value.items()}
    if isinstance(value, Sequence | Set | Iterator | ValuesView):
        items = list(islice(value, MAX_ITEMS + 1))
        if len(items) > MAX_ITEMS:
            raise ValueError(f"the result has more than {MAX_ITEMS:,} items")
        return [to_plain(item, kept, depth + 1, tables) for item in items]
    kept.append(value)
    return Reference(len(kept) - 1, type(value).__name__)


def _plain_key(key: Any) -> Any:
    plain = to_plain(key, [])
    return plain if plain is None or isinstance(plain, int | float | str) else repr(key)
