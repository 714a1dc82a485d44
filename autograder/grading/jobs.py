"""What a worker can be asked to do."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Submission:
    """Grade a file or folder, giving a `Result`."""

    label: str
    path: Path
    assignment: str | None = None  # None: recognise it from the content
    with_notebook: bool = False  # also make the graded notebook
    with_public: bool = False  # also run the public checks on their own data


@dataclass(frozen=True)
class Trial:
    """Grade one cell as the answer to one exercise, giving an `ExerciseOutcome` for each seed."""

    assignment: str
    exercise: str
    source: str
    seeds: tuple[int, ...]
    hurried: bool = False  # for mutants, many of which never end


@dataclass(frozen=True)
class Audit:
    """List what is wrong with an exercise's check files, as sentences."""

    exercise: str
