"""`nbgrader export`: nbgrader's own columns, then a status and a column for each exercise."""

import csv
import io
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin

from autograder.course import Course
from autograder.platforms.nbgrader.standings import Standing, read_standings
from autograder.storage import write_whole

_COLUMNS = "assignment duedate timestamp student_id last_name first_name email raw_score"
_COLUMNS += " late_submission_penalty score max_score status"


class ExportByExercise(ExportPlugin):
    def export(self, gradebook: Gradebook) -> None:
        course = Course(Path(self.config.CourseDirectory.root))
        names = course.select(map(str, self.assignment)) if self.assignment else None
        rows = read_standings(gradebook, course, names)
        students = set(map(str, self.student))
        target = Path(self.to or "grades.csv")
        write_csv([row for row in rows if not students or row.student_id in students], target)
        self.log.info("Exported grades to %s", target)


def write_csv(standings: list[Standing], path: Path) -> None:
    """A row for each student and assignment. A score that is still to be given is left empty."""
    columns = _COLUMNS.split()
    parts = list(dict.fromkeys(name for standing in standings for name in standing.scores))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns + parts)
    for standing in standings:
        values = [getattr(standing, column) for column in columns]
        writer.writerow(map(_as_text, values + [standing.scores.get(part) for part in parts]))
    write_whole(path, text.getvalue().encode("utf-8-sig"))  # Excel needs the mark to read accents


def _as_text(value: Any) -> Any:
    """Keep a spreadsheet from running a name as a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value
