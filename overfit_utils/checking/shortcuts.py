"""Spares scikit-learn from asking the same two questions at every fit. No result changes.

On the checks' small problems, much of the time goes on whether an input is a table, and on
reading constructors' signatures. A version that asks in another way is left as it is.
"""

import contextlib
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np


@contextlib.contextmanager
def shortcuts() -> Iterator[None]:
    """Each question is put to the library once. Libraries that are not loaded stay unloaded."""
    estimator = getattr(sys.modules.get("sklearn.base"), "BaseEstimator", None)
    questions: list[tuple[Any, str, Any]] = [
        (sys.modules.get(module), name, _once_for_each_kind)
        for module in ("narwhals.dependencies", "narwhals.stable.v2.dependencies")
        for name in ("is_into_dataframe", "is_into_series")
    ]
    questions.append((estimator, "_get_param_names", _once_for_each_constructor))
    with contextlib.ExitStack() as undo:
        for owner, name, quicker in questions:
            if original := getattr(owner, "__dict__", {}).get(name):
                undo.callback(setattr, owner, name, original)
                setattr(owner, name, quicker(original))
        yield


@lru_cache(maxsize=8)
def _once_for_each_kind(is_table: Callable[..., bool]) -> Callable[..., bool]:
    known: dict[tuple[type, int], bool] = {}

    def quicker(*args: Any, **kwargs: Any) -> bool:
        if len(args) != 1 or kwargs or type(args[0]) not in _usual_kinds():
            return is_table(*args, **kwargs)
        if (kind := (type(args[0]), args[0].ndim)) not in known:
            known[kind] = is_table(*args)
        return known[kind]

    return quicker


def _usual_kinds() -> tuple[type, ...]:
    pandas = sys.modules.get("pandas")
    return (np.ndarray, pandas.DataFrame, pandas.Series) if pandas else (np.ndarray,)


@lru_cache(maxsize=8)
def _once_for_each_constructor(names_of: Any) -> Any:
    names: Any = lru_cache(maxsize=256)(lambda kind, constructor: names_of.__get__(None, kind)())
    return classmethod(lambda kind: list(names(kind, kind.__init__)))
