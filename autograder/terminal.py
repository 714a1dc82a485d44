"""Tables, messages and progress bars. Nothing that is shown is read as markup or a control code."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from rich import box
from rich.console import Console
from rich.table import Column, Table

T = TypeVar("T")


def say(text: str, *, error: bool = False, bold: bool = False) -> None:
    style = "red" if error else "bold" if bold else None
    _console(error).print(_harmless(text), soft_wrap=True, style=style)


def show_table(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    numeric = [any(isinstance(row[i], int | float) for row in rows) for i in range(len(headers))]
    columns = (
        Column(header, justify="right" if number else "left", overflow="fold")
        for header, number in zip(headers, numeric, strict=True)
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for row in rows:
        table.add_row(*map(_in_a_table, row))
    console = _console(error=False)
    if not console.is_terminal:
        console.width = 140
    console.print(table)


def track(steps: Iterable[T], total: int, description: str, *, from_total: int = 0) -> Iterable[T]:
    """`steps`, with a progress bar if somebody is watching and there are `from_total` of them."""
    console = _console(error=True)
    if not console.is_terminal or total < from_total:
        return steps
    from rich import progress  # slow to import

    return progress.track(steps, description, total, console=console, transient=True)


def _in_a_table(value: object) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    return "" if value is None else _harmless(str(value))


def _console(error: bool) -> Console:
    return Console(stderr=error, markup=False, highlight=False, emoji=False)


def _harmless(text: str) -> str:
    return re.sub("[\0-\b\v-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)
