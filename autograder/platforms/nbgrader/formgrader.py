"""Makes the formgrader's tables show each student's standing, as every other view does."""

import contextlib
import functools
import statistics
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nbgrader.apps.api import NbGraderAPI
from nbgrader.utils import as_timezone

from autograder.course import Course
from autograder.errors import CourseError
from autograder.term.deadlines import Deadlines
from autograder.term.gradebook import Book, open_gradebook
from autograder.term.standings import Standing, read_standings, settle

Row = dict[str, Any]


def show_standings() -> None:
    """nbgrader has no hook for this, so its methods are wrapped."""
    _after(NbGraderAPI, "get_submissions", _submissions)
    _after(NbGraderAPI, "get_notebook_submissions", _submissions)
    _after(NbGraderAPI, "get_student_submissions", _one_students)
    _after(NbGraderAPI, "get_student_notebook_submissions", _one_students_notebook)
    _after(NbGraderAPI, "get_students", _students)
    _after(NbGraderAPI, "get_assignment", _assignment)
    if handlers := sys.modules.get("nbgrader.server_extensions.formgrader.apihandlers"):
        _after(handlers.GradeHandler, "put", _after_a_mark)
        _after(handlers.AssignmentHandler, "put", lambda book, *_: settle(book, []))


def _after(kind: Any, name: str, mend: Callable[..., Any]) -> None:
    original = getattr(kind, name)
    if getattr(original, "is_ours", False):  # the configuration is loaded for every request
        return

    @functools.wraps(original)
    def method(self: Any, *args: Any, **options: Any) -> Any:
        nested, self._overfit_inside = getattr(self, "_overfit_inside", False), True
        try:
            result = original(self, *args, **options)
        finally:
            self._overfit_inside = nested
        if not nested:
            # Another course on this server, or a typo in the settings, which each button names.
            with contextlib.suppress(CourseError, FileNotFoundError):
                course = Course(Path(self.coursedir.root))
                with open_gradebook(course, url=self.coursedir.db_url) as book:
                    mend(book, self, result, *args, *options.values())
        return result

    method.is_ours = True  # type: ignore[attr-defined]
    setattr(kind, name, method)


def _show(row: Row, standing: Standing | None) -> None:
    if standing is None or not row.get("id"):
        return
    if standing.status in ("not graded yet", "out of date"):
        row["autograded"] = False  # which it shows as "needs autograding"
    row["score"], row["max_score"] = standing.score or 0.0, standing.max_score
    row["needs_manual_grade"] = standing.status in ("needs marking", "unreadable")
    remark = f"late: {standing.penalty:g} points off" if standing.penalty else ""
    if remark := "excused" if standing.status == "excused" else remark:
        time = row.get("display_timestamp")
        row["display_timestamp"] = f"{time} ({remark})" if time else remark
        row["timestamp"] = row.get("timestamp") or ""  # or the page shows "None"


def _submissions(book: Book, _: Any, rows: list[Row], assignment: str, *rest: str) -> None:
    standings = {standing.student.id: standing for standing in read_standings(book, [assignment])}
    for row in rows:
        _show(row, standings.get(row["student"]))


def _one_students(book: Book, _: Any, rows: list[Row], student: str) -> None:
    standings = {each.assignment: each for each in read_standings(book, student=student)}
    for row in rows:
        _show(row, standings.get(row["name"]))


def _one_students_notebook(book: Book, api: Any, rows: list[Row], student: str, _: str) -> None:
    _one_students(book, api, rows, student)  # a notebook has its assignment's name


def _students(book: Book, _: Any, rows: list[Row]) -> None:
    scores: dict[str, float] = {}
    for standing in read_standings(book):
        scores[standing.student.id] = scores.get(standing.student.id, 0.0) + (standing.score or 0)
    for row in rows:
        row["score"] = scores.get(row["id"], 0.0)


def _assignment(book: Book, api: Any, row: Row | None, assignment: str, *_: Any) -> None:
    if row is None:
        return
    due = Deadlines(book).of_class(assignment)
    local = due and as_timezone(due, api.timezone)
    row["duedate"] = due and due.isoformat()
    row["display_duedate"] = local and local.strftime(api.timestamp_format)
    row["duedate_notimezone"] = local and local.replace(tzinfo=None).isoformat()
    if row["average_score"]:
        standings = read_standings(book, [assignment])
        scores = [each.score for each in standings if each.parts and each.score is not None]
        row["average_score"] = statistics.fmean(scores or [0.0])


def _after_a_mark(book: Book, _: Any, __: None, grade_id: str) -> None:
    """A penalty is never more than was earned, so a mark can change it."""
    for grade in book.select("grade", id=grade_id):
        (notebook,) = book.select("submitted_notebook", id=grade.notebook_id)
        (work,) = book.select("submitted_assignment", id=notebook.assignment_id)
        settle(book, [], work.student_id)
