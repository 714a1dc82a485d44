"""When each student handed in. A wrong time is a wrong late penalty, so none is guessed."""

import csv
import re
from datetime import datetime, timedelta
from pathlib import Path

import dateutil.parser

from autograder.errors import CourseError
from autograder.lms.download import Student
from autograder.settings import Settings

# Canvas and Moodle stamp every file with the time of the download.
ONE_DOWNLOAD = timedelta(minutes=30)
_WHO = ["identifier", "student", "student_id", "id"]
_WHEN = ["last modified (submission)", "timestamp", "submitted_at"]


def submission_times(
    students: list[Student], settings: Settings, assignment: str, sheet: Path | None
) -> tuple[dict[str, datetime], set[str], list[str]]:
    """The times in UTC by student id, whose are from the sheet, and what to tell the instructor."""
    if sheet:
        listed = _read_sheet(sheet, settings)
        times = {s.id: t for s in students if (t := listed.get(s.id) or listed.get(s.number))}
    else:
        times = {s.id: settings.to_utc(max(f.modified for f in s.files.values())) for s in students}
        if max(times.values()) - min(times.values()) < ONE_DOWNLOAD:
            times = {}
    exact, notes = set(times if sheet else []), []
    due = settings.due_date(assignment)
    for student in students:
        if due and student.late is False and student.id in times and not sheet:
            times[student.id] = min(times[student.id], due)  # Canvas knows of extensions
        elif student.late and student.id not in times:
            if due:
                times[student.id] = due + timedelta(hours=23, minutes=59)  # outlasts any grace
            counted = "it counts as one day late" if due else "course.toml has no due date"
            notes.append(f"{student.id}: Canvas says late but not by how much; {counted}.")
    if unknown := [s.id for s in students if s.id not in times and s.late is None]:
        who = "anyone" if len(unknown) == len(students) else ", ".join(unknown)
        notes.append(f"No submission time is known for {who}, so no late penalty applies.")
    return times, exact, notes + ["Give the exact times with --times."] * bool(notes and not sheet)


def _read_sheet(path: Path, settings: Settings) -> dict[str, datetime]:
    """Moodle's grading worksheet, or any CSV with the columns `student` and `timestamp`."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines(keepends=True)
    except UnicodeDecodeError:
        raise CourseError(f'{path} is not UTF-8. Save it as "CSV UTF-8".') from None
    for delimiter in ",;\t":
        rows = enumerate(csv.reader(lines, delimiter=delimiter), 1)
        for _, row in rows:  # a title may stand above the header
            header = [cell.strip().lower() for cell in row]
            who, when = (
                next((header.index(n) for n in ns if n in header), -1) for ns in (_WHO, _WHEN)
            )
            if min(who, when) >= 0:
                return {
                    cells[who].strip().removeprefix("Participant ").removeprefix("Group "): (
                        settings.to_utc(_parse_time(cells[when].strip(), f"{path}, line {line}"))
                    )
                    for line, cells in rows
                    if len(cells) > max(who, when) and cells[when].strip() not in ("", "-")
                }
    raise CourseError(
        f"{path} needs the columns student and timestamp, or to be Moodle's worksheet."
    )


def _parse_time(text: str, where: str) -> datetime:
    advice = "Write it like 2027-02-01 23:59."
    try:
        first = dateutil.parser.parse(text, default=datetime(2001, 1, 1))
        # Whatever the text leaves open comes out differently under other assumptions.
        dayfirst = not re.match(r"\d{4}", text)
        second = dateutil.parser.parse(text, default=datetime(2002, 2, 2, 2), dayfirst=dayfirst)
    except (ValueError, OverflowError):
        raise CourseError(f"{where}: {text!r} is not a time. {advice}") from None
    zone_ignored = first.tzinfo is None and re.search(r"\b(?![AP]M)[A-Z]{3,4}$", text)
    if first != second or zone_ignored:
        raise CourseError(f"{where}: {text!r} can be read in more than one way. {advice}")
    return first
