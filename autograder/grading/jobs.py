"""What a worker can be asked to do. Each job says what it gives back."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:  # only workers need to load these
    from autograder.grading.worker import Worker
    from autograder.result import Result
    from overfit_utils.checking.outcomes import ExerciseOutcome

T_co = TypeVar("T_co", covariant=True)


class Job(Protocol[T_co]):
    def run(self, worker: "Worker") -> T_co: ...


@dataclass(frozen=True)
class Submission:
    """Grade a file or folder."""

    label: str
    path: Path
    assignment: str | None = None  # None: recognise it from the content
    with_notebook: bool = False  # also make the graded notebook
    with_public: bool = False  # also run the public checks on their own data
    explain: str | None = None  # keep a log of the calls, for this exercise

    def run(self, worker: "Worker") -> "Result":
        from autograder.grading.submission import grade

        return grade(self, worker)


@dataclass(frozen=True)
class Regrade:
    """Grade a submission, running only what may have changed since it was last graded."""

    submission: Submission
    earlier: Path | None  # holds the last grading's `Graded.to_keep`. None: run everything
    grader: str  # the fingerprints of what grades it
    checks: dict[str, str] = field(hash=False)

    def run(self, worker: "Worker") -> "Graded":
        from autograder.grading.submission import regrade

        return regrade(self, worker)


@dataclass
class Graded:
    result: "Result"
    to_keep: bytes | None = None
    kept: list[str] = field(default_factory=list)  # the exercises that were not run again


@dataclass(frozen=True)
class Trial:
    """Grade one cell as the answer to one exercise, once for each seed."""

    assignment: str
    exercise: str
    source: str
    seeds: tuple[int, ...]
    hurried: bool = False  # for mutants, many of which never end
    with_figures: bool = False
    waive: tuple[str, ...] = ()

    def run(self, worker: "Worker") -> "list[ExerciseOutcome]":
        from autograder.grading.trials import try_answer

        return try_answer(self, worker)


@dataclass(frozen=True)
class Audit:
    """List an exercise's checks without running them, or raise an error if they are unsound."""

    exercise: str

    def run(self, worker: "Worker") -> "ExerciseOutcome":
        from autograder.grading.trials import audit

        return audit(self.exercise, worker)
