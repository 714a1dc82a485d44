"""The one result of grading a submission, which every platform's adapter reads."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

from autograder.assignment import Assignment
from overfit_utils.checking.outcomes import ExerciseOutcome
from overfit_utils.checking.render import as_text

Status = Literal["passed", "partial", "failed", "not_attempted"]


@dataclass
class ExerciseResult:
    title: str
    max_score: float
    outcome: ExerciseOutcome
    public: ExerciseOutcome | None = None  # on the notebook's own data, so safe to show at once

    @property
    def score(self) -> float:
        if self.outcome.passed:
            return self.max_score
        # Rounding must not hide a failed check.
        return max(0.0, min(round(self.outcome.share * self.max_score, 2), self.max_score - 0.01))

    @property
    def status(self) -> Status:
        if not self.outcome.attempted:
            return "not_attempted"
        return "passed" if self.outcome.passed else "partial" if self.score else "failed"

    def to_json(self) -> dict[str, Any]:
        return {
            "score": self.score,
            "max_score": self.max_score,
            "status": self.status,
            "mistakes": [mistake.name for mistake in self.outcome.mistakes],
            "feedback": as_text(self.outcome, failures_only=True) or "All checks pass.",
            "reteach": {mistake.name: mistake.reteach for mistake in self.outcome.mistakes},
            "faults": [check.trace for check in self.outcome.faults],
        }


@dataclass
class WrittenAnswer:
    title: str
    max_score: float
    text: str = ""  # empty when unanswered


@dataclass
class Result:
    submission: str
    assignment: str | None = None
    exercises: dict[str, ExerciseResult] = field(default_factory=dict)
    written: dict[str, WrittenAnswer] = field(default_factory=dict)
    repairs: list[str] = field(default_factory=list)
    refusal: str | None = None  # why nothing could be graded
    notebook: str | None = None  # the graded notebook's JSON, where the job asked for it

    @classmethod
    def refused(cls, submission: str, assignment: Assignment | None, reason: str) -> Self:
        """The result for a submission in which nothing could be graded."""
        if assignment is None:
            return cls(submission, refusal=reason)
        nothing = ExerciseOutcome(False, "Not graded: the submission could not be read.")
        return cls(
            submission,
            assignment.name,
            {
                n: ExerciseResult(t.title, t.points, nothing)
                for n, t in assignment.exercises.items()
            },
            {n: WrittenAnswer(t.title, t.points) for n, t in assignment.questions.items()},
            refusal=reason,
        )

    @property
    def score(self) -> float:
        return round(sum(exercise.score for exercise in self.exercises.values()), 2)

    @property
    def max_score(self) -> float:
        return round(sum(exercise.max_score for exercise in self.exercises.values()), 2)

    @property
    def faulty(self) -> list[str]:
        """The exercises whose score is not final, because a check itself went wrong."""
        return [name for name, exercise in self.exercises.items() if exercise.outcome.faults]

    @property
    def error(self) -> str | None:
        if self.faulty:
            return (
                f"A check of {', '.join(self.faulty)} could not finish, so this score is not "
                "final. The fault is in the course, not in the submission."
            )
        return self.refusal

    def to_json(self) -> dict[str, Any]:
        """An entry of `overfit grade --json`."""
        return {
            "submission": self.submission,
            "assignment": self.assignment,
            "score": self.score,
            "max_score": self.max_score,
            "error": self.error,
            "repairs": self.repairs,
            "exercises": {name: exercise.to_json() for name, exercise in self.exercises.items()},
        }
