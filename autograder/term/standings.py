"""Each student's standing in each assignment. Every view of a grade shows what this gives."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Literal

from autograder.assignment import Task
from autograder.course import SETTINGS_FILE
from autograder.grading.fingerprint import submission_fingerprint
from autograder.result import Result
from autograder.term.deadlines import Deadlines, Lateness, lateness
from autograder.term.gradebook import Book, Rows
from autograder.term.people import People, Student
from autograder.term.receipts import TIMESTAMP, Receipt, read_time
from autograder.term.records import Record
from autograder.term.superseded import accepted_checks
from autograder.term.zeros import has_zero
from autograder.terminal import track

Status = Literal[
    "graded",
    "needs marking",
    "unreadable",
    "not submitted",
    "not graded yet",  # the work is new, or has changed
    "out of date",  # the checks or the points have changed
    "excused",
    "anonymous",  # any work of theirs is under a name that the LMS hides
]
_SCORED = ("graded", "needs marking", "not submitted")
MANY = 300  # students, whose work takes long enough to read for a progress bar


@dataclass
class Part:
    """An exercise or a written question."""

    title: str
    max_score: float
    is_written: bool
    automatic: float | None
    by_hand: float | None
    extra_credit: float
    comment: str
    to_mark: bool  # with `by_hand`, a mark that needs another look

    @property
    def score(self) -> float | None:
        """None while it is still to be given."""
        score = self.automatic if self.by_hand is None else self.by_hand
        return None if score is None else round(score + self.extra_credit, 2)


@dataclass
class Standing:
    assignment: str
    student: Student
    max_score: float
    duedate: datetime | None  # their own, in UTC
    timestamp: datetime | None = None
    status: Status = "not submitted"
    parts: dict[str, Part] = field(default_factory=dict)
    result: Result | None = None
    penalty: float = 0.0
    penalty_reason: str = ""  # for the student. Slip days have one too.
    doubts: list[str] = field(default_factory=list)  # for the instructor, about the time

    @property
    def raw_score(self) -> float | None:
        """The marks so far, before the penalty. None where there is no figure to give."""
        if self.status not in _SCORED:
            return None
        return round(math.fsum(part.score or 0.0 for part in self.parts.values()), 2)

    @property
    def score(self) -> float | None:
        return self.raw_score and round(self.raw_score - self.penalty, 2)

    @property
    def to_mark(self) -> list[str]:
        return [name for name, part in self.parts.items() if part.to_mark]

    @property
    def is_still_open(self) -> bool:
        """Whether they have handed in nothing, and still have time to."""
        now = datetime.now(UTC).replace(tzinfo=None)
        return self.status == "not submitted" and self.duedate is not None and now < self.duedate

    @property
    def is_final(self) -> bool:
        return self.status in ("graded", "excused", "not submitted") and not self.is_still_open


def read_standings(
    book: Book, names: Sequence[str] | None = None, student: str | None = None
) -> list[Standing]:
    """By assignment and student: in those named, or in all that are entered or have work."""
    term = _Term(book, student)
    return [standing for name in names or term.begun for standing in term.standings(name)]


def settle(
    book: Book, names: Collection[str] | None = None, student: str | None = None
) -> list[Standing]:
    """Store the dates, times and penalties in nbgrader's own columns, and commit everything.

    Returns the standings in those named, or in all. Slip days and settings can move a penalty in
    any other assignment too, so there it reads the work of those whom that could concern.
    """
    Deadlines(book).store(book)
    term, standings = _Term(book, student), []
    for name in term.begun:
        wanted = names is None or name in names
        for standing in term.standings(name, only_unsettled=not wanted):
            standings += [standing] * wanted
            if rows := term.rows[name].get(standing.student.id):
                if rows.timestamp != standing.timestamp and standing.status != "not graded yet":
                    book.update(
                        "submitted_assignment", {"id": rows.id}, timestamp=standing.timestamp
                    )
                if rows.penalty != (penalty := standing.penalty or None):
                    where = {"id": rows.notebook_id}
                    book.update("submitted_notebook", where, late_submission_penalty=penalty)
    book.commit()
    return standings


class _Term:
    """Slip days tie a student's assignments together, so the times of all are always read."""

    def __init__(self, book: Book, student: str | None) -> None:
        self._book, self._course, self._only = book, book.course, student
        self._settings, self._deadlines = book.course.settings, Deadlines(book)
        self._people = People(book)
        everyone = sorted(self._people.students.items())
        self._students = [each for name, each in everyone if student in (None, name)]
        entered = {row.name: book.cells(row.name) for row in book.select("assignment")}
        self._cells = {name: cells for name, cells in entered.items() if cells}
        self.begun = sorted({*self._cells, *(n for n, f in self._people.folders.items() if f)})
        self.rows: dict[str, dict[str, Rows]] = {name: {} for name in self.begun}
        for name, cells in self._cells.items():
            self.rows[name] = book.submissions(cells, student, with_marks=False)
        self._excused = {
            (name, self._people.find(str(typed), f"{SETTINGS_FILE}, [excused]: ").id)
            for name, students in self._settings.excused.items()
            for typed in students
        }

    def standings(self, name: str, *, only_unsettled: bool = False) -> Iterator[Standing]:
        students = [s for s in self._students if not only_unsettled or self._may_move(name, s)]
        if not students:
            return
        cells, released = self._cells.get(name), self._course.released.get(name)
        tasks = released.tasks if released else {}
        points = {n: task.points for n, task in tasks.items()} or (cells.points if cells else {})
        everyones = self._book.submissions(cells, self._only) if cells else {}
        checks = accepted_checks(self._course, name) if released and everyones else None
        has_anonymous = any(
            each.is_anonymous and name in each.receipts for each in self._people.students.values()
        )
        for student in track(students, len(students), f"Reading {name}", from_total=MANY):
            if student.is_anonymous and name not in student.receipts:
                continue
            rows, folder = everyones.get(student.id), self._folder(name, student)
            standing = Standing(name, student, math.fsum(points.values()), self._due(name, student))
            standing.timestamp, late = self._times.get((name, student.id), (None, Lateness()))
            graded = self._book.places.folder("autograded", student.id, name)
            record = Record.read(graded)
            if (name, student.id) in self._excused:
                standing.status = "excused"
            elif folder and not (rows and record and _is_graded(folder, rows, record)):
                standing.status = "not graded yet"
            elif rows and cells:
                if cells.points != points or (record and not record.is_by(checks, points)):
                    standing.status = "out of date"
                else:
                    _fill(standing, rows, record, tasks, points, graded)
                    standing.penalty, standing.penalty_reason = late.penalty(
                        self._settings, standing.max_score, standing.raw_score or 0.0
                    )
            elif has_anonymous:
                standing.status = "anonymous"
            standing.doubts = late.doubts
            yield standing

    @cached_property
    def _times(self) -> dict[tuple[str, str], tuple[datetime | None, Lateness]]:
        """Slip days are spent in the order of the due dates."""
        in_order = sorted(self.begun, key=lambda n: self._deadlines.of_class(n) or datetime.max)
        times = {}
        for student in self._students:
            left = self._settings.late.slip_days
            for name in in_order:
                rows, folder = self.rows[name].get(student.id), self._folder(name, student)
                if not (rows or folder) or (name, student.id) in self._excused:
                    continue
                time, unreadable = rows.timestamp if rows else None, None
                try:
                    time = read_time(folder, self._settings.timezone) if folder else time
                except ValueError as error:
                    time, unreadable = (
                        None,
                        f"{TIMESTAMP} holds {str(error)!r}, which is not a time",
                    )
                receipt = student.receipts.get(name, Receipt())
                late = lateness(self._settings, self._due(name, student), time, receipt)
                late.doubts = (
                    [f"{unreadable}, so there is no penalty"] if unreadable else late.doubts
                )
                late.use_slip_days(left)
                left -= late.slip_days
                times[name, student.id] = time, late
        return times

    def _may_move(self, name: str, student: Student) -> bool:
        """Whether the time or the penalty that is stored could be out of date."""
        if not (rows := self.rows[name].get(student.id)):
            return False
        time, late = self._times.get((name, student.id), (None, Lateness()))
        return rows.timestamp != time or rows.penalty is not None or late.days > 0

    def _folder(self, name: str, student: Student) -> Path | None:
        return self._people.folders.get(name, {}).get(student.id)

    def _due(self, name: str, student: Student) -> datetime | None:
        rows = self.rows.get(name, {}).get(student.id)
        return self._deadlines.of_student(name, student.id, rows.extension if rows else None)


def _is_graded(folder: Path, rows: Rows, record: Record) -> bool:
    """A run that was killed may have entered scores whose record it never wrote."""
    entered = {name: grade.auto_score for name, grade in rows.grades.items()}
    recorded = {name: exercise.score for name, exercise in record.entry.exercises.items()}
    recorded |= {name: None if answer else 0 for name, answer in record.written.items()}
    return entered == recorded and record.is_of(submission_fingerprint(folder))


def _fill(
    standing: Standing,
    rows: Rows,
    record: Record | None,
    tasks: dict[str, Task],
    points: dict[str, float],
    graded: Path,
) -> None:
    standing.result = record.entry if record else None
    for name in [*record.entry.exercises, *record.written] if record else sorted(rows.grades):
        grade, comment = rows.grades[name], rows.comments.get(name)
        standing.parts[name] = Part(
            title=tasks[name].title if name in tasks else name,
            max_score=points[name],
            is_written=bool(record and name in record.written),
            automatic=grade.auto_score,
            by_hand=grade.manual_score,
            extra_credit=grade.extra_credit or 0.0,
            comment=(comment and comment.manual_comment) or "",
            to_mark=grade.needs_manual_grade or (grade.manual_score or 0) > points[name],
        )
    by_hand = any(part.by_hand is not None and not part.to_mark for part in standing.parts.values())
    if record and record.entry.refusal and not (by_hand or has_zero(graded, record)):
        standing.status = "unreadable"
        for part in standing.parts.values():
            part.automatic = None  # the gradebook's 0 stands only once somebody has looked
    else:
        standing.status = "needs marking" if standing.to_mark else "graded"
