"""What came of an exercise's checks, and the share of its points that this earns."""

from dataclasses import dataclass, field
from typing import Literal

from overfit_utils.checking.feedback import LeaderboardEntry
from overfit_utils.checking.mistakes import Mistake


@dataclass
class CheckOutcome:
    """One check's verdict. A `fault` is an error in the check itself, never the student's."""

    name: str
    title: str
    points: float = 0.0
    gate: bool = False
    state: Literal["passed", "failed", "skipped", "fault"] = "skipped"
    seen: str = ""
    mistake: Mistake | None = None
    notes: list[str] = field(default_factory=list)
    figure: str | None = None  # a PNG, in base64
    leaderboard: list[LeaderboardEntry] = field(default_factory=list)
    trace: str = ""  # of a fault, for the instructor alone


@dataclass
class ExerciseOutcome:
    """The verdicts on one exercise, in the order that its checks ran."""

    attempted: bool = True
    summary: str = ""
    checks: list[CheckOutcome] = field(default_factory=list)

    @property
    def share(self) -> float:
        """The fraction of the points earned. A gate that does not pass leaves none."""
        total = sum(check.points for check in self.checks)
        if not total or any(check.gate and check.state != "passed" for check in self.checks):
            return 0.0
        return sum(check.points for check in self.checks if check.state == "passed") / total

    @property
    def passed(self) -> bool:
        """Whether there were checks, and all of them passed."""
        return bool(self.checks) and all(check.state == "passed" for check in self.checks)

    @property
    def mistakes(self) -> list[Mistake]:
        """The named mistakes, each once."""
        return list({c.mistake.name: c.mistake for c in self.checks if c.mistake}.values())

    @property
    def faults(self) -> list[CheckOutcome]:
        """The checks that themselves went wrong."""
        return [check for check in self.checks if check.state == "fault"]
