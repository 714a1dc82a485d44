"""The one result of grading a submission: what platforms show, and what is stored and reported."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

from autograder.assignment import Assignment
from overfit_utils.checking.outcomes import ExerciseOutcome
from overfit_utils.checking.render import as_text

Status = Literal["passed", "partial", "failed", "not_attempted"]
OUT_OF_TIME = "was still running at the limit"
_STORED = "score max_score status mistakes feedback reteach faults"
_STORED_IF_ANY = "missing_libraries timed_out check_errors"


@dataclass
class ExerciseResult:
    """Made from an outcome, or read back from `to_json`, which keeps all but the outcomes."""

    title: str = ""
    max_score: float = 0.0
    outcome: ExerciseOutcome = field(default_factory=ExerciseOutcome)
    public: ExerciseOutcome | None = None  # on the notebook's own data, so safe to show at once
    score: float | None = None  # None while a fault in a check leaves it open
    status: Status | None = None
    mistakes: list[str] = field(default_factory=list)
    feedback: str = ""
    reteach: dict[str, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    missing_libraries: list[str] = field(default_factory=list)
    timed_out: bool = False
    check_errors: list[str] = field(default_factory=list)  # those that leave the score as it is

    def __post_init__(self) -> None:
        if self.status is None:
            self._judge(self.outcome)
        if self.faults:
            self.score = None

    def _judge(self, outcome: ExerciseOutcome) -> None:
        # Rounding must not hide a failed check.
        self.score = max(0.0, min(round(outcome.share * self.max_score, 2), self.max_score - 0.01))
        if outcome.passed:
            self.score, self.status = self.max_score, "passed"
        else:
            failed: Status = "failed" if outcome.attempted else "not_attempted"
            self.status = "partial" if self.score else failed
        self.reteach = {mistake.name: mistake.reteach for mistake in outcome.mistakes}
        self.mistakes = list(self.reteach)
        self.feedback = as_text(outcome, failures_only=True) or "All checks pass."
        self.faults = [check.trace for check in outcome.faults]
        self.check_errors = [trace for trace in outcome.traces if trace not in self.faults]
        self.missing_libraries = outcome.missing_libraries
        self.timed_out = not outcome.passed and OUT_OF_TIME in self.feedback

    @property
    def standing(self) -> str:
        score = "not final, out" if self.score is None else f"{self.score:g}"
        return f"{score} of {self.max_score:g}"

    def to_json(self) -> dict[str, Any]:
        notable = [name for name in _STORED_IF_ANY.split() if getattr(self, name)]
        return {name: getattr(self, name) for name in _STORED.split() + notable}


@dataclass
class WrittenAnswer:
    title: str
    max_score: float
    text: str = ""  # as it was typed, and empty when unanswered
    html: str = ""  # safe to show, with its pictures
    digest: str = ""  # changes with the text or a picture


@dataclass
class Result:
    submission: str
    assignment: str | None = None
    exercises: dict[str, ExerciseResult] = field(default_factory=dict)
    written: dict[str, WrittenAnswer] = field(default_factory=dict)
    repairs: list[str] = field(default_factory=list)
    guesses: dict[str, str] = field(default_factory=dict)  # the letter, by prediction
    error: str | None = None  # why nothing could be graded, or why the score is not final
    notebook: str | None = None  # the graded notebook's JSON, where the job asked for it

    @classmethod
    def refused(cls, submission: str, assignment: Assignment | None, error: str) -> Self:
        """The result for a submission in which nothing could be graded."""
        if assignment is None:
            return cls(submission, error=error)
        outcome = ExerciseOutcome(False, "Not graded: the submission could not be read.")
        return cls(
            submission,
            assignment.name,
            {
                n: ExerciseResult(t.title, t.points, outcome)
                for n, t in assignment.exercises.items()
            },
            {n: WrittenAnswer(t.title, t.points) for n, t in assignment.questions.items()},
            error=error,
        )

    @property
    def score(self) -> float | None:
        """None while a fault in a check leaves it open."""
        total = sum(exercise.score or 0 for exercise in self.exercises.values())
        return None if self.faulty else round(total, 2)

    @property
    def max_score(self) -> float:
        return round(sum(exercise.max_score for exercise in self.exercises.values()), 2)

    @property
    def faulty(self) -> list[str]:
        """The exercises whose score is not final, because a check itself went wrong."""
        return [name for name, exercise in self.exercises.items() if exercise.faults]

    @property
    def refusal(self) -> str | None:
        """Why nothing could be graded."""
        return None if self.faulty else self.error

    @property
    def attention(self) -> list[str]:
        """What the instructor should know of a score that stands. Classmates' lines are equal."""
        lines = []
        for name, exercise in self.exercises.items():
            lines += [
                f"Lost marks for want of `{library}`. If that is a library, and not a file of "
                "their own, install it, add it to `libraries` in course.toml, and grade again"
                for library in exercise.missing_libraries
            ]
            lines += [f"Ran out of time in {name}"] * exercise.timed_out
            lines += [
                f"A check of {name} raised an error that costs no marks, "
                f"`{trace.strip().splitlines()[-1][:200]}`"
                for trace in exercise.check_errors
            ]
        return list(dict.fromkeys(lines))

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
        } | ({"guesses": self.guesses} if self.guesses else {})


def needing_attention(attention: dict[str, list[str]]) -> dict[str, list[str]]:
    """For each thing that the instructor should know, the students whom it concerns."""
    found: dict[str, list[str]] = {}
    for student, lines in sorted(attention.items()):
        for line in lines:
            found.setdefault(line, []).append(student)
    return found
