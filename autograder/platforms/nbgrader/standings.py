"""Reads where each student stands from the gradebook, for the export and the report."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory
from traitlets.config import PyFileConfigLoader

from autograder.assignment import GRADE_PREFIX
from autograder.course import Course
from autograder.errors import CourseError
from autograder.grading.fingerprint import submission_fingerprint
from autograder.platforms.nbgrader.gradebook import set_due_date, set_late_penalty
from autograder.platforms.nbgrader.records import Record


@dataclass
class Standing:
    assignment: str
    student_id: str
    last_name: str | None
    first_name: str | None
    email: str | None
    max_score: float
    duedate: datetime | None
    timestamp: datetime | None = None
    late_submission_penalty: float = 0.0
    scores: dict[str, float | None] = field(default_factory=dict)
    to_mark: list[str] = field(default_factory=list)
    entry: dict[str, Any] | None = None  # the grader's result
    status: str = "not submitted"

    @property
    def raw_score(self) -> float | None:
        if self.status == "not graded yet":
            return None
        return round(math.fsum(score or 0.0 for score in self.scores.values()), 2)

    @property
    def score(self) -> float | None:
        return self.raw_score and round(self.raw_score - self.late_submission_penalty, 2)


def load_config(course: Course) -> Any:
    """The course's nbgrader configuration, with whatever the instructor added to it."""
    return PyFileConfigLoader("nbgrader_config.py", str(course.root)).load_config()


@contextlib.contextmanager
def open_gradebook(course: Course, *, create: bool = False) -> Iterator[Gradebook]:
    url = CourseDirectory(config=load_config(course)).db_url
    if not create and url.startswith("sqlite:///") and not Path(url[len("sqlite:///") :]).exists():
        raise CourseError("There is no gradebook yet. Run `nbgrader autograde ASSIGNMENT` first.")
    with Gradebook(url, course.settings.id) as book:
        yield book


def read_standings(book: Gradebook, course: Course, names: Sequence[str] | None) -> list[Standing]:
    """Every student's standing in the assignments that the gradebook has, or in those named."""
    folders = CourseDirectory(config=load_config(course))
    standings = []
    for name in names or sorted(assignment.name for assignment in book.assignments):
        try:
            assignment = book.find_assignment(name)
        except MissingEntry:
            raise CourseError(f"Nothing is graded yet. Run `nbgrader autograde {name}`.") from None
        set_due_date(book, course.settings, name)
        submissions = {submission.student_id: submission for submission in assignment.submissions}
        for student in sorted(book.students, key=lambda student: student.id):
            person = student.id, student.last_name, student.first_name, student.email
            standing = Standing(name, *person, assignment.max_score, assignment.duedate)
            graded, submitted = (
                Path(folders.format_path(step, student.id, name))
                for step in (folders.autograded_directory, folders.submitted_directory)
            )
            record = Record.read(graded)
            if submitted.exists() and (
                not record or record.submission != submission_fingerprint(submitted)
            ):
                standing.status = "not graded yet"  # any score is for earlier work
            elif student.id in submissions:
                _fill(standing, submissions[student.id], record, course)
            standings.append(standing)
    book.db.commit()
    return standings


def _fill(standing: Standing, submission: Any, record: Record | None, course: Course) -> None:
    set_late_penalty(submission, course.settings.late)
    standing.timestamp, standing.duedate = submission.timestamp, submission.duedate
    standing.entry = record.entry if record else None
    released = course.released.get(standing.assignment)
    standing.scores = dict.fromkeys([*released.exercises, *released.questions] if released else [])
    for notebook in submission.notebooks:
        standing.late_submission_penalty += notebook.late_submission_penalty or 0.0
        for grade in notebook.grades:
            part = grade.name.removeprefix(GRADE_PREFIX)
            given = grade.manual_score is not None or grade.auto_score is not None
            standing.scores[part] = grade.score if given else None
            if grade.needs_manual_grade:
                standing.to_mark.append(part)
    unreadable = record and record.entry["error"] and not record.has_faults
    standing.status = (
        "unreadable" if unreadable else "needs marking" if standing.to_mark else "graded"
    )
