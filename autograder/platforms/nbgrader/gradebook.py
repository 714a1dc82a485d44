"""Writes to nbgrader's gradebook. Manual scores and comments are never changed."""

import math
from datetime import datetime
from typing import Any

from nbgrader.api import Gradebook, MissingEntry, SubmittedAssignment
from nbgrader.preprocessors import SaveCells

from autograder.assignment import GRADE_PREFIX, grade_id
from autograder.errors import CourseError
from autograder.platforms.nbgrader.records import Record
from autograder.settings import LatePolicy, Settings

DAY = 24 * 60 * 60


def register(book: Gradebook, settings: Settings, name: str, notebook: Any) -> None:
    """Make the gradebook agree with a released notebook and with the due date."""
    book.update_or_create_assignment(name)
    set_due_date(book, settings, name)
    book.db.commit()
    cells = {
        grade_id(cell): cell.metadata.nbgrader.checksum for cell in notebook.cells if grade_id(cell)
    }
    try:
        known = book.find_notebook(name, name)
    except MissingEntry:
        pass
    else:
        checksums = {cell.name: cell.checksum for cell in known.source_cells}
        if checksums == cells:  # they cover the points too
            return
        if (changed := checksums.keys() ^ cells.keys()) and known.num_submissions:
            raise CourseError(
                f"{name} has graded submissions, so it cannot gain or lose a cell, and these "
                f"differ: {', '.join(sorted(changed))}. Undo that, or copy the assignment under a "
                "new name. Checks, points and text can still change."
            )
    names = {"assignment": name, "notebook": name, "db_url": book.engine.url}
    SaveCells().preprocess(notebook, {"nbgrader": names})
    book.db.expire_all()


def set_due_date(book: Gradebook, settings: Settings, name: str) -> None:
    """A date in course.toml wins. Without one, a date set in the formgrader stays."""
    if due := settings.due_date(name):
        book.find_assignment(name).duedate = due


def record_scores(
    book: Gradebook,
    student: str,
    timestamp: datetime | None,
    record: Record,
    previous: Record | None,
    late: LatePolicy,
) -> None:
    """Enter all of one submission's scores, in one transaction."""
    name = record.entry["assignment"]
    try:
        submission = book.find_submission(name, student)
    except MissingEntry:
        with book.db.no_autoflush:  # or SQLAlchemy warns about nbgrader's half-built rows
            submission = book.add_submission(name, student)
    submission.timestamp = timestamp
    (notebook,) = submission.notebooks
    resubmitted = previous is not None and previous.submission != record.submission
    for grade in notebook.grades:
        if grade.name in record.written:
            answer = record.written[grade.name]
            grade.auto_score = None if answer else 0
            changed = resubmitted and previous and previous.written.get(grade.name) != answer
        else:
            exercise = record.entry["exercises"][grade.name.removeprefix(GRADE_PREFIX)]
            grade.auto_score = None if exercise["faults"] else exercise["score"]
            changed = resubmitted
        if grade.manual_score is None:
            grade.needs_manual_grade = grade.auto_score is None
        elif changed:  # the mark was given for other work
            grade.needs_manual_grade = True
    for comment in notebook.comments:
        comment.auto_comment = "No response." if record.written.get(comment.name) == "" else None
    set_late_penalty(submission, late)
    book.db.commit()


def set_late_penalty(submission: SubmittedAssignment, late: LatePolicy) -> None:
    """A share of the assignment's points for each day begun, and never more than was earned."""
    seconds = submission.total_seconds_late - 60 * late.grace_minutes
    for notebook in submission.notebooks:
        penalty = None
        if seconds > 0:
            full = math.ceil(seconds / DAY) * late.percent_per_day / 100 * notebook.max_score
            penalty = round(min(full, sum(grade.score for grade in notebook.grades)), 2)
        notebook.late_submission_penalty = penalty
