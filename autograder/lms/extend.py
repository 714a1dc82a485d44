"""`overfit extend`."""

import re

from autograder.course import Course
from autograder.errors import CourseError
from autograder.tables import parse_time
from autograder.term.advice import advice
from autograder.term.deadlines import EVERY_ASSIGNMENT, Deadlines
from autograder.term.gradebook import open_gradebook
from autograder.term.people import People, Student
from autograder.term.standings import read_standings, settle
from autograder.terminal import say
from autograder.wording import counted

MOST_DAYS = 366


def extend(course: Course, assignment: str, typed: str, date: str, *, new: bool = False) -> None:
    """`date` is a time, a number of days such as +2d, or "none". `assignment` may be "all"."""
    is_standing = assignment == "all" and assignment not in course.names
    name = EVERY_ASSIGNMENT if is_standing else course.select([assignment])[0]
    settings, extension = course.settings, _read(course, date, is_standing)
    with open_gradebook(course) as book:
        people, due = People(book), Deadlines(book).of_class(name)
        adding = new and not people.matching(typed) and re.fullmatch(r"\w[\w@.+-]*", typed)
        student = Student(typed) if adding else people.find(typed)
        before = {s.assignment: s.penalty for s in read_standings(book, student=student.id)}
    if extension and not is_standing:
        if due is None:
            raise CourseError(f"{name} has no due date. Give it one under [due] in course.toml.")
        if (until := extension.get("until")) and not 0 <= (until - due).days <= MOST_DAYS:
            raise CourseError(
                f"{name} is due on {settings.shown(due)}, so {settings.shown(until)} is no "
                "extension of it. Is the date right?"
            )
    with open_gradebook(course, create=True) as book:
        if not book.select("student", id=student.id):
            book.insert("student", [{"id": student.id}])
        where = {"student_id": student.id, "assignment": name}
        book.delete("overfit_extension", **where)
        if extension:
            book.insert("overfit_extension", [where | extension | {"source": "instructor"}])
        elif cells := book.cells(name):
            own = {"assignment_id": cells.assignment_id, "student_id": student.id}
            book.update("submitted_assignment", own, extension=None)
        standings = settle(book, student=student.id)
        deadlines = Deadlines(book)
        if is_standing:
            days = counted(extension.get("days", 0), "more day")
            say(f"{student.label} has {days} for every assignment.")
        for each in course.names if is_standing else [name]:
            if own_due := deadlines.of_student(each, student.id):
                say(f"{each} is due on {settings.shown(own_due)} for {student.label}.")
        changed = [s for s in standings if s.penalty != before.get(s.assignment, 0)]
        for standing in changed:
            was = before[standing.assignment]
            say(f"The penalty in {standing.assignment} goes from {was:g} to {standing.penalty:g}.")
        lines = advice(book, changed).lines()
        say("\n".join(lines) or "No grade has changed, so there is nothing to run.")


def _read(course: Course, date: str, is_standing: bool) -> dict:
    if date.strip().casefold() == "none":
        return {}
    if more := re.fullmatch(r"(?i)\+?(\d+(?:\.\d+)?) ?(d|days?|h|hours?)", date.strip()):
        days = float(more[1]) / (24 if more[2].lower().startswith("h") else 1)
        if days > MOST_DAYS:
            raise CourseError(f"{date} is more than a year.")
        return {"days": days}
    if is_standing:
        raise CourseError("An allowance for every assignment is a length of time, such as +2d.")
    return {"until": course.settings.to_utc(parse_time(date, "DATE", end_of_day=True))}
