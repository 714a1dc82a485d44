"""Counts, lists of names and paths, as messages give them."""

from collections.abc import Sequence
from pathlib import Path

MOST_NAMED = 8


def counted(number: float, thing: str) -> str:
    return f"{number:g} {thing}{'s' * (number != 1)}"


def listed(labels: Sequence[str]) -> str:
    more = len(labels) - MOST_NAMED
    return ", ".join(labels[:MOST_NAMED]) + f" and {more} more" * (more > 0)


def near(path: Path) -> str:
    """From the current folder, if it lies within that."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
