"""What marking needs to know of the gradebook, as plain data."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

ROUNDING = 0.0101  # what rescaling a score to other points, and rounding it, can move it by


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """The gradebook's mark for one student's answer to one question."""

    row: str  # the gradebook's id for it, which is another in a gradebook made afresh
    answer: str  # its digest, or "" for a blank
    points: float
    score: float | None = None
    comment: str = ""
    waiting: bool = False  # nbgrader's `needs_manual_grade`

    @property
    def in_doubt(self) -> bool:
        """Whether it has a score, and yet waits for a person."""
        return self.waiting and self.score is not None

    def has_score_of(self, other: "Entry") -> bool:
        """Whether the two scores are the same, but for a change in the question's points."""
        if self.score is None or other.score is None:
            return self.score is other.score
        if self.points == other.points or not other.points:
            return abs(self.score - other.score) < 0.0051
        return abs(self.score - other.score * self.points / other.points) < ROUNDING


@dataclass
class Script:
    """One student's graded work."""

    student: str
    name: str
    notebook: Path
    entries: dict[str, Entry]  # by question
