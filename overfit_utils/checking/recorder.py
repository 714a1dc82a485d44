"""An estimator that notes what it is fitted on and asked about, and reading those notes."""

from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import Any

import numpy as np

from overfit_utils.arrays import Array
from overfit_utils.checking.answer import Call
from overfit_utils.checking.host import record

_numbers = count()


@dataclass
class Fit:
    """One fit of a recording estimator, or of a clone or a copy of it."""

    X: Array
    y: Array
    params: dict[str, Any]
    asked: list[Array] = field(default_factory=list)  # the X of each later `predict`
    predicted: list[Array] = field(default_factory=list)
    scored: int = 0  # how often its own `score` was used


def recording(estimator: Any) -> Any:
    """`estimator`, unchanged in all else. Its class must be one that students can import."""
    kind: Any = type(estimator)
    estimator.__class__ = _recording_kind(kind)
    return estimator


def fits_in(call: Call) -> list[Fit]:
    """What the recording estimators did during `answer.observe(...)`, in order."""
    fits: dict[Any, Fit] = {}
    for entry in call.records:
        number = entry.get("fit") if isinstance(entry.get("fit"), int) else None
        if entry.get("event") == "fitted" and number is not None:
            fits[number] = Fit(np.asarray(entry["X"]), np.ravel(entry["y"]), entry["params"])
        elif entry.get("event") == "predicted" and number in fits:
            fits[number].asked.append(np.asarray(entry["X"]))
            fits[number].predicted.append(np.asarray(entry["y"]))
        elif entry.get("event") == "scored" and number in fits:
            fits[number].scored += 1
    return list(fits.values())


def rows_of(part: Array, whole: Array) -> list[int | None]:
    """Where each row of `part` is in `whole`, whose rows all differ. None marks a changed row."""

    def keys(rows: Array) -> list[bytes]:
        table = np.ascontiguousarray(rows, dtype=float)
        if not table.size:
            return [b""] * len(table)
        return table.ravel().view(f"V{table[:1].nbytes}").tolist()

    numbers = dict(zip(keys(whole), count()))
    return list(map(numbers.get, keys(part)))


@cache
def _recording_kind(kind: Any) -> Any:
    def fit(self: Any, X: Any, y: Any, *args: Any, **kwargs: Any) -> Any:
        fitted = kind.fit(self, X, y, *args, **kwargs)
        self._fit_number = next(_numbers)
        params = {k: v for k, v in self.get_params().items() if isinstance(v, int | float | str)}
        record("fitted", fit=self._fit_number, X=np.asarray(X), y=np.asarray(y), params=params)
        return fitted

    def predict(self: Any, X: Any, *args: Any, **kwargs: Any) -> Any:
        y = kind.predict(self, X, *args, **kwargs)
        record("predicted", fit=vars(self).get("_fit_number"), X=np.asarray(X), y=y)
        return y

    def score(self: Any, X: Any, y: Any, sample_weight: Any = None) -> Any:
        record("scored", fit=vars(self).get("_fit_number"))
        return kind.score(self, X, y, sample_weight)

    def __reduce__(self: Any) -> Any:
        return _blank, (kind,), vars(self)

    members = {"fit": fit, "predict": predict, "__reduce__": __reduce__, "recorded_kind": kind}
    members |= {"score": score} if hasattr(kind, "score") else {}
    return type(kind.__name__, (kind,), members)


def _blank(kind: Any) -> Any:
    return object.__new__(_recording_kind(kind))
