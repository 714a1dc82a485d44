"""The class lists that an LMS gives: Canvas's gradebook, Moodle's worksheet, or a plain CSV."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from autograder.errors import CourseError
from autograder.lms.identity import Person
from autograder.settings import Settings
from autograder.tables import Row, Table, parse_time, read_table

_ID = "student id", "id", "username", "login id", "login"
_EMAIL = "email", "email address", "e mail"
_TIME = "last modified (submission)", "timestamp", "submitted at"
_NEEDS = (
    "to be Canvas's gradebook export, Moodle's grading worksheet, or a CSV with a column called "
    "id, email or student. If Moodle is in another language, add &lang=en to the page's address, "
    "and download the worksheet again"
)


@dataclass
class Line:
    person: Person
    row: Row
    time: datetime | None = None  # of handing in, in UTC
    # The rest is what Moodle says.
    submitted: bool | None = None
    draft: bool = False
    late: bool | None = None
    extension: datetime | None = None
    locked: bool = False


@dataclass
class Sheet:
    lms: Literal["Canvas", "Moodle", ""]
    table: Table
    lines: list[Line]

    @property
    def has_teams(self) -> bool:
        return self.lms == "Moodle" and self.table.column("group") is not None


def read_sheet(path: Path, settings: Settings) -> Sheet:
    names = [*_ID, *_EMAIL, "student", "identifier", "canvas user id"]
    table = read_table(path, names, needs=_NEEDS)
    has = {
        name for name in ("identifier", "status", "id", "section") if table.column(name) is not None
    }
    if has >= {"identifier", "status"}:
        sheet = Sheet("Moodle", table, _moodle(table, settings))
    elif has >= {"id", "section"} and table.column("student", "lastname") is not None:
        sheet = Sheet("Canvas", table, _canvas(table))
    else:
        sheet = Sheet("", table, _plain(table, settings))
    if not sheet.lines:
        raise CourseError(f"{path} lists no students.")
    return sheet


def _canvas(table: Table) -> list[Line]:
    number, login, sis, whole, last, first = map(
        table.column, ["id", "sis login id", "sis user id", "student", "lastname", "firstname"]
    )
    lines = []
    for row in table.rows:
        family, _, given = (
            row[whole].partition(", ") if whole is not None else (row[last], "", row[first])
        )
        # The rows of points and of posting policies have no id. Canvas adds a student of its own.
        is_students = row[number] or (family and "Points Possible" not in family)
        if is_students and (family, given) != ("Student", "Test"):
            person = Person(row.where, family, given, canvas=_number(row[number], row))
            person.login, person.sis = row[login], row[sis]
            person.email = row[login] if "@" in row[login] else ""
            lines.append(Line(person, row))
    return lines


def _moodle(table: Table, settings: Settings) -> list[Line]:
    number, name, status, group, due, changeable = map(
        table.column,
        ["identifier", "full name", "status", "group", "due date", "grade can be changed"],
    )
    email, time = table.column(*_EMAIL), table.column(*_TIME)
    if time is None:
        raise CourseError(f"{table.path} lacks Moodle's column Last modified (submission).")
    dates = {row.index: _time(row[due], row, settings) for row in table.rows}
    usual = Counter(dates.values()).most_common(1)[0][0] if dates else None
    lines = []
    for row in table.rows:
        participant = _number(re.sub(r"(?i)^participant ", "", row[number]), row)
        person = Person(
            row.where, row[name], email=_email(row[email], row), participant=participant
        )
        person.group = row[group] or None
        state, *remarks = re.split(" [-–—] ", row[status].casefold())
        if not state.startswith(("submitted", "draft", "no submission", "reopened", "no attempt")):
            raise CourseError(f"{row.where}: {row[status]!r} is not a status that Moodle gives.")
        until = re.search(r"(?i)extension granted until: (.*)", row[status])
        extensions = [_time(until[1], row, settings)] if until else []
        if usual and (own := dates[row.index]) and own > usual:  # an override
            extensions.append(own)
        lines.append(
            Line(
                person,
                row,
                _time(row[time], row, settings),
                submitted=state.startswith("submitted"),
                draft=state.startswith("draft"),
                late=any(remark.endswith(" late") for remark in remarks),
                extension=max(filter(None, extensions), default=None),
                locked=row[changeable].casefold() == "no",
            )
        )
    return lines


def _plain(table: Table, settings: Settings) -> list[Line]:
    canvas = table.column("canvas user id", "lms user id")
    own_id, email, time = table.column(*_ID), table.column(*_EMAIL), table.column(*_TIME)
    first = table.column("first name", "firstname", "given name")
    last = table.column("last name", "lastname", "surname", "family name")
    name, group = table.column("name", "full name"), table.column("group", "group name", "team")
    if own_id is None and email is None and canvas is None:
        own_id = table.column("student", "identifier")
    elif name is None:
        name = table.column("student")
    lines = []
    for row in table.rows:
        family, _, given = row[name].partition(", ")
        person = Person(row.where, row[last] or family, row[first] or given)
        person.id = re.sub(r"^Participant ", "", row[own_id])
        if re.fullmatch(r"\d+([., ]\d{3})+|\d+[.,]0+|[\d.,]+E\+\d+|\W+", person.id):
            _number(person.id, row)
        person.email = _email(row[email], row)
        person.canvas = row[canvas] and _number(row[canvas], row)
        person.group = None if group is None else row[group]
        if not (person.id or person.email or person.canvas):
            raise CourseError(f"{row.where} has neither an id nor an email.")
        lines.append(Line(person, row, _time(row[time], row, settings)))
    return lines


def _number(text: str, row: Row) -> str:
    if not text:
        raise CourseError(f"{row.where} has no student's number. Is it a row that was added?")
    if not re.fullmatch(r"[0-9]+", text):
        raise CourseError(
            f"{row.where}: {text!r} is not a student's id or number. A spreadsheet may have "
            "changed it, so give the file as it was downloaded."
        )
    return str(int(text))


def _email(text: str, row: Row) -> str:
    if text and not re.fullmatch(r"[^@\s]+@[^@\s]+", text):
        raise CourseError(f"{row.where}: {text!r} is not an email address.")
    return text


def _time(text: str, row: Row, settings: Settings) -> datetime | None:
    return None if text in ("", "-") else settings.to_utc(parse_time(text, row.where))
