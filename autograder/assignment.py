"""An assignment, as its notebook describes it."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from autograder.errors import CourseError

Cell = dict[str, Any]
GRADE_PREFIX = "check_"
SLOW_TAG = "slow"
HEADING = re.compile(r"^#+ +((?:Exercise|Question)\b.*?)(?: \([\d.]+ points?\))? *$", re.MULTILINE)


@dataclass(frozen=True)
class Task:
    """An auto-graded exercise or a written question."""

    name: str
    title: str
    points: float
    source: str  # of its answer cell


@dataclass(frozen=True)
class Assignment:
    name: str
    notebook: dict[str, Any]
    exercises: dict[str, Task]
    questions: dict[str, Task]

    @classmethod
    def read(cls, path: Path) -> Self:
        """From a source or a released notebook."""
        try:
            notebook = json.loads(path.read_bytes())
            for cell in notebook["cells"]:
                cell["source"] = "".join(cell["source"])
        except (ValueError, KeyError, TypeError) as error:
            raise CourseError(f"{path} is not a readable notebook: {error}.") from None
        cells = notebook["cells"]
        points = {grade_id(cell): float(_nbgrader(cell).get("points", 0)) for cell in cells}
        exercises, questions, title = {}, {}, ""
        for cell in cells:
            if cell["cell_type"] == "markdown":
                title = (HEADING.findall(cell["source"]) or [title])[-1]
            name = grade_id(cell)
            if is_exercise(cell):
                worth = points.get(GRADE_PREFIX + name, 0.0)
                exercises[name], title = Task(name, title or name, worth, cell["source"]), ""
            elif is_answer(cell):
                questions[name], title = Task(name, title or name, points[name], cell["source"]), ""
        return cls(path.stem, notebook, exercises, questions)

    @property
    def cells(self) -> list[Cell]:
        return self.notebook["cells"]


def grade_id(cell: Cell) -> str:
    """The cell's name in nbgrader's gradebook, or "" for none."""
    return _nbgrader(cell).get("grade_id", "")


def is_answer(cell: Cell) -> bool:
    """Whether the student writes in this cell."""
    return bool(_nbgrader(cell).get("solution"))


def is_graded(cell: Cell) -> bool:
    """Whether the gradebook keeps a score for this cell."""
    return bool(_nbgrader(cell).get("grade"))


def is_exercise(cell: Cell) -> bool:
    """Whether this is the answer cell of an auto-graded exercise."""
    return is_answer(cell) and not is_graded(cell)


def definition_of(name: str) -> re.Pattern[str]:
    """Matches a line that starts to define the function `name`."""
    return re.compile(rf"^[ \t]*(?:def +{name}\b|{name} *=)", re.MULTILINE)


def without_markers(source: str) -> str:
    """An answer cell's source, with its solution but not the lines that mark it."""
    return re.sub(r"(?m)^.*(BEGIN|END) SOLUTION.*\n?", "", source)


def _nbgrader(cell: Cell) -> dict[str, Any]:
    return cell.get("metadata", {}).get("nbgrader", {})
