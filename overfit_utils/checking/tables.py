"""A DataFrame or a Series as plain data, which any version of pandas can read back."""

import sys
from dataclasses import dataclass, field
from typing import Any, Literal
from zoneinfo import ZoneInfo

import numpy as np

Scalar = None | bool | int | float | str
_WITH_GAPS = {"boolean", "string", "Float32", "Float64"}
_WITH_GAPS |= {f"{sign}Int{bits}" for sign in ("", "U") for bits in (8, 16, 32, 64)}
_TIMES = {
    f"{kind}64[{unit}]" for kind in ("datetime", "timedelta") for unit in ("s", "ms", "us", "ns")
}


class NotPlain(ValueError):
    """The table holds something other than numbers, text, categories and times."""


@dataclass
class Column:
    """A category's `values` are positions in its `levels`, and a time's are counts of its unit."""

    dtype: str
    values: list[Scalar]
    levels: list["Column"] = field(default_factory=list)  # one, for a category
    ordered: bool = False
    zone: str = ""


@dataclass
class Table:
    kind: Literal["DataFrame", "Series"]
    names: Column
    columns: list[Column]
    index_names: list[Scalar]
    index: list[Column]

    def restored(self) -> Any:
        """The pandas object that this stands for."""
        import pandas as pd

        levels = [_index(column) for column in self.index]
        index = levels[0] if len(levels) == 1 else pd.MultiIndex.from_arrays(levels)
        index = index.set_names(self.index_names)
        columns = [_series(column) for column in self.columns]
        if any(len(column) != len(index) for column in columns):
            raise ValueError("the columns and the index differ in length")
        if self.kind == "Series":
            (only,), (name,) = columns, self.names.values
            return only.set_axis(index).rename(name)
        frame = pd.DataFrame(dict(enumerate(columns)), index=range(len(index)))
        return frame.set_axis(index).set_axis(_index(self.names), axis=1)


def is_table(value: Any) -> bool:
    """Whether `value` is a DataFrame or a Series. It does not load pandas to find out."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame | pandas.Series)


def as_plain(value: Any) -> Any:
    """A `Table` for a DataFrame or a Series that can be one. Anything else is left as it is."""
    if not is_table(value):
        return value
    try:
        index = [_column(value.index.get_level_values(n)) for n in range(value.index.nlevels)]
        index_names = [_scalar(name) for name in value.index.names]
        if value.ndim == 1:
            name = Column("object", [_scalar(value.name)])
            return Table("Series", name, [_column(value)], index_names, index)
        columns = [_column(column) for _, column in value.items()]
        return Table("DataFrame", _column(value.columns), columns, index_names, index)
    except NotPlain:
        return value


def restored(value: Any) -> Any:
    """Undoes `as_plain`."""
    return value.restored() if isinstance(value, Table) else value


def _column(values: Any) -> Column:
    dtype, array = values.dtype, values.array
    if dtype.name == "category":
        return Column("category", array.codes.tolist(), [_column(dtype.categories)], dtype.ordered)
    if getattr(dtype, "tz", None):
        zone = getattr(dtype.tz, "key", None) or getattr(dtype.tz, "zone", "UTC")
        return Column(f"datetime64[{dtype.unit}]", array.asi8.tolist(), zone=zone)
    if dtype.name in _TIMES:
        return Column(dtype.name, array.asi8.tolist())
    if not _is_listed(dtype.name):
        raise NotPlain(dtype.name)
    if isinstance(dtype, np.dtype) and dtype.kind in "bif" and dtype.itemsize <= 8:
        return Column(dtype.name, values.tolist())  # each is plain already
    return Column(dtype.name, [_scalar(item) for item in values.tolist()])


def _scalar(item: Any) -> Scalar:
    item = item.item() if isinstance(item, np.generic) else item
    if item is None or item is sys.modules["pandas"].NA:
        return None
    if isinstance(item, str):
        return item.encode(errors="replace").decode()
    if type(item) in (bool, float) or (type(item) is int and abs(item) < 2**63):
        return item
    raise NotPlain(type(item).__name__)


def _is_listed(dtype: str) -> bool:
    is_number = dtype.removeprefix("u").rstrip("123468") in ("int", "float", "bool")
    return is_number or dtype in _WITH_GAPS or dtype in ("object", "str")


def _series(column: Column) -> Any:
    import pandas as pd

    dtype, values = column.dtype, column.values
    if dtype == "category":
        (levels,) = column.levels
        return pd.Series(pd.Categorical.from_codes(values, _index(levels), column.ordered))
    if dtype in _TIMES:
        times = pd.Series(np.array(values, dtype=np.int64).view(dtype))
        if column.zone:
            zone = ZoneInfo(column.zone).key  # pandas alone would also take a path to a file
            times = times.dt.tz_localize("UTC").dt.tz_convert(zone)
        return times
    if not _is_listed(dtype):
        raise NotPlain(dtype)
    if dtype == "str" and pd.Series([""]).dtype == object:  # before pandas 3, text has no dtype
        dtype = "object"
    return pd.Series(values, dtype=dtype)


def _index(column: Column) -> Any:
    import pandas as pd

    if column.dtype == "int64" and column.values == list(range(len(column.values))):
        return pd.RangeIndex(len(column.values))
    values = _series(column)
    return pd.Index(values, dtype=values.dtype)
