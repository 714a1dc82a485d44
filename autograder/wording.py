"""Counts, lists of names, suggestions and paths, as messages give them."""

import difflib
from collections.abc import Iterable, Sequence
from pathlib import Path

MOST_NAMED = 8


def counted(number: float, thing: str) -> str:
    return f"{number:g} {thing}{'s' * (number != 1)}"


def listed(labels: Sequence[str]) -> str:
    more = len(labels) - MOST_NAMED
    return ", ".join(labels[:MOST_NAMED]) + f" and {more} more" * (more > 0)


def did_you_mean(typed: str, known: Iterable[str], otherwise: str) -> str:
    closest = difflib.get_close_matches(typed, known, n=1)
    return f"Did you mean {closest[0]}?" if closest else otherwise


def near(path: Path) -> str:
    """From the current folder, if it lies within that."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
