"""The answer bank: right and wrong answers that the checks must tell apart.

There is a folder for each assignment and a file for each exercise. The answers are synthetic and
model-labelled. Each is graded as a student's cell would be, under the exercise's name, together
with whatever it uses from the rest of its file.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

F = TypeVar("F")


def right(function: F) -> F:
    """Label an answer that must get full marks."""
    return function


def wrong(
    mistake: str, *, also: Sequence[str] = (), earns_nothing: bool = False
) -> Callable[[F], F]:
    """Label an answer that must lose marks and be named as `mistake`.

    `also` lists other names that are true of it; any further name is a wrong diagnosis.
    """
    return lambda function: function
