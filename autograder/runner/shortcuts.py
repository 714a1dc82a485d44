"""Spares scikit-learn two questions that it asks at every fit, and whose answers never change.

On small problems they are a tenth of an answer's time. No result depends on these shortcuts, and a
version of scikit-learn that does not ask goes without them.
"""

import functools
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator


@functools.cache
def take_shortcuts() -> None:
    if tables := sys.modules.get("narwhals.stable.v2.dependencies"):
        for name in {"is_into_dataframe", "is_into_series"} & set(vars(tables)):
            setattr(tables, name, _never_of_arrays(getattr(tables, name)))
    if isinstance(read := vars(BaseEstimator).get("_get_param_names"), classmethod):
        BaseEstimator._get_param_names = classmethod(_once_for_each_constructor(read.__func__))


def _never_of_arrays(is_a_table: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: type(value) is not np.ndarray and is_a_table(value)


def _once_for_each_constructor(read: Callable[[Any], list[str]]) -> Callable[[Any], list[str]]:
    known = functools.lru_cache(1024)(lambda kind, constructor: read(kind))
    return lambda kind: list(known(kind, kind.__init__))
